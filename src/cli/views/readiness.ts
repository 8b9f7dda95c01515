import type { CheckStatus } from "../../services/readiness/check.ts";
import type { HostIntegration } from "../../services/readiness/host_integrations.ts";
import type { Check, Readiness } from "../../services/readiness/readiness.ts";
import type { Values } from "../command/command.ts";
import { blocks, indent, lines, type Style, table } from "../terminal/style.ts";
import { details, paragraph } from "./parts/prose.ts";

const FINDINGS: Record<CheckStatus, [words: string, colour: "green" | "yellow" | "red" | "dim"]> = {
  unchecked: ["not checked", "dim"],
  disabled: ["off", "dim"],
  missing_credentials: ["needs a key", "yellow"],
  catalog_reachable: ["answers; search and reading untested", "green"],
  http_unchecked: ["untested; it has no free check", "dim"],
  retrieval_verified: ["works", "green"],
  model_access_verified: ["the key can see the model", "green"],
  task_mcp_access_verified: ["the key is accepted", "green"],
  failed: ["failed", "red"],
};

export function readinessView(readiness: Readiness, style: Style, args: Values): string {
  const { checks, network_checked, cache_error, host_integrations } = readiness;
  const isCached = checks.some(({ cached }) => cached);
  const isUnchecked = checks.some(({ status }) => status === "unchecked");
  return blocks(
    checksTable(readiness, style),
    Boolean(args.host ?? args.observed_tools) && integrationsView(host_integrations, style),
    lines(
      !network_checked && (isCached || isUnchecked) &&
        style.dim("The network was not asked this time. --refresh asks it."),
      cache_error && style.yellow(paragraph(cache_error, style)),
    ),
  );
}

/** What was found of each provider and service, then the advice for those that need any. */
export function checksTable({ checks }: Readiness, style: Style): string {
  const rows = checks.map((check) => [
    nameOf(check),
    findingOf(check, style),
    check.credential_configured ? check.credential_env : "",
  ]);
  return blocks(
    table(style, ["Provider", "Finding", "Key in use"], rows),
    details(style, checks.map((check) => [nameOf(check), adviceOn(check)])),
  );
}

function nameOf({ id }: Check): string {
  return id.replace(/^retrieval:/, "").replace(/^service:(.*)/, "$1 research");
}

function findingOf({ status, operations, cached }: Check, style: Style): string {
  const [words, colour] = FINDINGS[status];
  const verified = Object.keys(operations).filter((name) => operations[name] === "verified");
  const scope = verified.length > 0 ? `: ${verified.join(" and ")}` : "";
  return style[colour](words + scope) + (cached ? style.dim(" (cached)") : "");
}

/**
 * The advice for a person. An error already ends with its cure, and `next_step` is not used because
 * it is worded for an agent.
 */
function adviceOn({ error, status, operations, credential_env }: Check): string | false {
  if (error) return error;
  const enterKey = `Enter ${credential_env} with \`bookmark-research setup\`.`;
  if (status === "missing_credentials") return enterKey;
  return operations.search === "missing_credentials" && `Its search needs a key. ${enterKey}`;
}

function integrationsView(integrations: HostIntegration[], style: Style): string {
  const findings = {
    observed: style.green("present"),
    not_observed: style.dim("not among the tools named"),
    needs_host_session: style.dim("unknown without --tool"),
  };
  return lines(
    style.bold("Optional, in the host"),
    ...integrations.map(({ id, status, steps }) =>
      lines(`${id}  ${findings[status]}`, indent(lines(...steps)))
    ),
  );
}
