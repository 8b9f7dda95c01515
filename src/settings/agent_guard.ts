import { sep } from "node:path";
import { UserError } from "../base/errors.ts";
import { isWithin, realPath } from "../base/storage/files.ts";
import { shellQuote } from "../base/text/strings.ts";
import type { Context } from "./context.ts";
import type { DirectorySection, Settings } from "./schema.ts";

/**
 * Keeps an agent from writing into a hidden folder, where tools keep keys, hooks and instructions.
 * `command` is what the user can run in a terminal instead.
 */
export function assertAgentMayWrite(context: Context, directory: string, command: string): void {
  if (!isClosedToAgent(context, directory)) return;
  throw refusal(`use ${directory}, which lies in a hidden folder`, command);
}

/** Whether an agent is calling, and the path is hidden or leads into a hidden folder. */
export function isClosedToAgent(context: Context, path: string): boolean {
  if (!context.guarded) return false;
  const { data, home } = context.locations;
  const real = realPath(path);
  const ours = realPath(data);
  // The data folder or the home folder may itself lie in a hidden folder, so only the part of the
  // path below them is checked.
  const trusted = [ours, home && realPath(home)].find((root) => root && isWithin(root, real)) ?? "";
  return real.slice(trusted.length).split(sep).some((name) => name.startsWith("."));
}

/** Refuses the changes of settings that could cost money, give URLs away or reach more hosts. */
export function assertAgentMayChange(
  context: Context,
  before: Settings,
  after: Settings,
  moved: DirectorySection[],
): void {
  if (after.professional_research.enabled && !before.professional_research.enabled) {
    throw refusal("turn paid research on", setCommand("professional_research.enabled=true"));
  }
  if (before.privacy.never_send.some((host) => !after.privacy.never_send.includes(host))) {
    const hosts = JSON.stringify(after.privacy.never_send);
    throw refusal("shorten privacy.never_send", setCommand(`privacy.never_send=${hosts}`));
  }
  for (const name of ["enabled", "wayback"] as const) {
    if (after.direct[name] && !before.direct[name]) {
      throw refusal(`turn direct.${name} on`, setCommand(`direct.${name}=true`));
    }
  }
  // A host that joins the list can be read, and one that leaves it can be named to a provider.
  const allowed = new Set(after.direct.allow_hosts);
  if (allowed.symmetricDifference(new Set(before.direct.allow_hosts)).size > 0) {
    const hosts = JSON.stringify(after.direct.allow_hosts);
    throw refusal("change direct.allow_hosts", setCommand(`direct.allow_hosts=${hosts}`));
  }
  for (const section of moved) {
    const { directory } = after[section];
    assertAgentMayWrite(context, directory, setCommand(`${section}.directory=${directory}`));
  }
}

function setCommand(assignment: string): string {
  return `bookmark-research config set ${shellQuote(assignment)}`;
}

function refusal(action: string, command: string): UserError {
  return new UserError(`An agent may not ${action}. The user can, in a terminal: ${command}`);
}
