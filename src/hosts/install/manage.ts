import { messageOf, UsageError, UserError } from "../../base/errors.ts";
import { identifier, validate } from "../../base/schema.ts";
import { realPath } from "../../base/storage/files.ts";
import type { Context } from "../../settings/context.ts";
import type { Host, Scope, Target } from "../known/host.ts";
import { HostCli, MissingHost } from "../known/host_cli.ts";
import { HOSTS, titlesWith } from "../known/mod.ts";
import { install, type Job, type Outcome, uninstall, update, verify } from "./actions.ts";
import { Installation } from "./installation.ts";

const ACTIONS = { install, update, verify, uninstall };

export type Action = keyof typeof ACTIONS;

export interface Request {
  action: Action;
  hosts: Host[];
  dryRun: boolean;
  scope?: Scope;
  profile?: string;
}

export interface HostReport extends Target, Outcome {
  host: string;
  title: string;
  directory: string;
}

export interface Report {
  action: Action;
  dry_run: boolean;
  hosts: HostReport[];
  /** Every failure, in one line. */
  error?: string;
}

/** The hosts to act on when none is named: those present for `install`, else those installed in. */
export async function findHosts(context: Context, action: Action): Promise<string[]> {
  const names = HOSTS.map(({ name }) => name);
  const present = await Promise.all(
    names.map(async (name) =>
      action === "install"
        ? await new HostCli(name, context).isPresent()
        : new Installation(context.locations.data, name).targets().length > 0
    ),
  );
  const found = names.filter((_name, at) => present[at]);
  if (found.length > 0 || action === "uninstall") return found;
  throw new UserError(
    action === "install"
      ? `None of ${names.join(", ")} is on PATH. For another client, such as Cursor, see ` +
        "`bookmark-research mcp-config --help`."
      : `By the records in ${context.locations.data}, it is installed in no host. Run ` +
        "`bookmark-research install`, or name a host.",
  );
}

/** Runs one action on each host in turn. One host's failure does not stop the others. */
export async function manageHosts(context: Context, request: Request): Promise<Report> {
  assertOptionsApply(request);
  const hosts: HostReport[] = [];
  for (const host of new Set(request.hosts)) {
    const { name, title } = host;
    const installation = new Installation(context.locations.data, name);
    for (const target of chooseTargets(host, installation, request)) {
      const cli = new HostCli(name, context, target.project);
      const job = { host, target, cli, installation, dryRun: request.dryRun };
      const outcome = await attempt(request.action, job);
      hosts.push({ host: name, title, ...target, directory: installation.directory, ...outcome });
    }
  }
  const failures = hosts.filter(({ error }) => error).map((one) => `${one.title}: ${one.error}`);
  const error = failures.join(" ") || undefined;
  return { action: request.action, dry_run: request.dryRun, hosts, error };
}

async function attempt(action: Action, job: Job): Promise<Outcome> {
  try {
    using _lock = job.dryRun || action === "verify" ? null : await job.installation.lock();
    return await ACTIONS[action](job);
  } catch (error) {
    if (error instanceof MissingHost) {
      if (job.installation.has(job.target)) return { status: "failed", error: hostIsGone(job) };
      if (action === "uninstall") return { status: "not_installed" };
    }
    return { status: "failed", error: messageOf(error) };
  }
}

/**
 * The package is not deleted, because the host may only be missing from PATH and would break
 * without it.
 */
function hostIsGone({ host, installation }: Job): string {
  return `\`${host.name}\` is not on PATH. Put it back and try again. If you have removed ` +
    `${host.title} for good, delete ${installation.directory} and ${installation.record}.`;
}

/** The scope or profile asked for. Without one, all but `install` mean every one installed in. */
function chooseTargets(host: Host, installation: Installation, request: Request): Target[] {
  const named = host.scopes ? request.scope : host.defaultProfile && request.profile;
  const known = installation.targets();
  if (!named && request.action !== "install" && known.length > 0) return known;
  if (host.defaultProfile) return [{ profile: request.profile ?? host.defaultProfile }];
  if (!host.scopes) return [{}];
  const { scope = "user" } = request;
  return [scope === "user" ? { scope } : { scope, project: realPath(Deno.cwd()) }];
}

function assertOptionsApply({ hosts, scope, profile }: Request): void {
  if (scope !== undefined) {
    const scoped = hosts.filter(({ scopes }) => scopes);
    if (scoped.length === 0) throw new UsageError(`--scope is only for ${titlesWith("scopes")}.`);
    const lacking = scoped.find(({ scopes }) => !scopes!.includes(scope));
    if (lacking) throw new UsageError(`${lacking.title} has no ${scope} scope.`);
  }
  if (profile === undefined) return;
  if (!hosts.some((host) => host.defaultProfile)) {
    throw new UsageError(`--profile is only for ${titlesWith("defaultProfile")}.`);
  }
  validate(identifier(), profile, "Invalid --profile");
}
