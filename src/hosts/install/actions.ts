import { UserError } from "../../base/errors.ts";
import { PROGRAM_NAME } from "../../base/program.ts";
import { exists, realPath } from "../../base/storage/files.ts";
import type { Check, Host, Registration, Step, Target } from "../known/host.ts";
import { check } from "../known/host.ts";
import { HostCli } from "../known/host_cli.ts";
import { buildPackage } from "../package/build.ts";
import { differingFiles } from "../package/files.ts";
import type { Installation } from "./installation.ts";

/** One action's subject: a host, and one scope or profile in it. */
export interface Job {
  host: Host;
  target: Target;
  cli: HostCli;
  installation: Installation;
  dryRun: boolean;
}

export interface Outcome {
  status: "installed" | "updated" | "uninstalled" | "not_installed" | "verified" | "failed";
  /** The host's commands that were run or, in a dry run, would be. */
  commands?: string[];
  /** The files of the package that were, or would be, written anew. */
  changed_files?: string[];
  checks?: Check[];
  error?: string;
}

/** Installs, or updates what is installed. A failure leaves the host and the package as they were. */
export async function install(job: Job): Promise<Outcome> {
  const { host, target, installation, dryRun } = job;
  const files = buildPackage(host, installation.directory);
  const changed_files = differingFiles(installation.directory, files).sort();
  if (dryRun) return { ...await register(job), changed_files };

  installation.assertNotInUse();
  // The target is recorded first, so that `uninstall` finds whatever an interrupted run leaves
  // behind.
  const known = installation.has(target);
  installation.remember(target);
  try {
    return { ...await installation.replace(files, () => register(job)), changed_files };
  } catch (error) {
    if (!known) installation.forget(target);
    throw error;
  }
}

export async function update(job: Job): Promise<Outcome> {
  if (job.installation.has(job.target) || (await inspect(job)).installed) return await install(job);
  throw new UserError(notInstalled(job));
}

export async function uninstall(job: Job): Promise<Outcome> {
  const { host, target, installation, dryRun } = job;
  const { directory } = installation;
  if (!dryRun && installation.others(target).length === 0) installation.assertNotInUse();
  // A host cannot list, and so cannot remove, a package whose folder is gone. Our record of it may
  // have gone too, with the whole data folder.
  const lost = !dryRun && !exists(directory);
  const outcome = lost
    ? await installation.replace(buildPackage(host, directory), () => unregister(job))
    : await unregister(job);
  if (!dryRun) installation.forget(target);
  return outcome;
}

export async function verify(job: Job): Promise<Outcome> {
  const { host, target, cli, installation } = job;
  const { directory } = installation;
  const cure = `Run \`${PROGRAM_NAME} update ${host.name}\`.`;
  if (installation.has(target) && !exists(directory)) {
    throw new UserError(`Its package, ${directory}, is gone. ${cure}`);
  }
  const { installed, disabled } = await inspect(job);
  if (!installed) throw new UserError(notInstalled(job));
  const files = buildPackage(host, directory);
  const differing = differingFiles(directory, files);
  const checks = [
    check("it is registered and enabled", !disabled, `It is switched off in ${host.title}.`),
    check(
      "its files match this program",
      differing.length === 0,
      `Missing or different: ${differing.slice(0, 3).join(", ")}` +
        `${differing.length > 3 ? " and more" : ""}. ${cure}`,
    ),
    ...await host.check(cli, target, directory, files),
  ];
  const error = checks.find(({ passed }) => !passed)?.problem;
  return { status: error ? "failed" : "verified", checks, error };
}

async function register(job: Job): Promise<Outcome> {
  const { host, target, cli, installation } = job;
  const { installed, source } = await inspect(job);
  if (installed) {
    return { status: "updated", commands: await run(job, host.refresh?.(target) ?? []) };
  }
  const steps = stepsOf(job);
  try {
    return { status: "installed", commands: await run(job, steps.map(({ add }) => add)) };
  } catch (error) {
    // A marketplace that was there before, and not for another scope, stays.
    const stays = source !== undefined && installation.others(target).length === 0;
    await sparingOthers(job, async () => {
      // Undoing a step that never ran fails, harmlessly.
      for (const args of removals(steps.slice(stays ? 1 : 0))) await cli.text(args).catch(() => {});
    });
    throw error;
  }
}

async function unregister(job: Job): Promise<Outcome> {
  const { host, cli, target, installation } = job;
  const { installed, source } = await host.inspect(cli, target);
  if (isAnothers(job, source)) {
    // The user has put a package of their own in the place of ours. Only our folder is left to go.
    if (installation.has(target)) return { status: "not_installed" };
    throw leftAlone(job, source!);
  }
  // The user may have removed the plugin in the host, and left our marketplace there.
  const leftOver = source !== undefined && installation.has(target);
  const commands = removals(installed ? stepsOf(job) : leftOver ? stepsOf(job).slice(0, -1) : []);
  if (commands.length === 0) return { status: "not_installed" };
  return { status: "uninstalled", commands: await sparingOthers(job, () => run(job, commands)) };
}

/**
 * Removing a marketplace makes Claude Code drop its plugin from every other project too. This
 * installs it there again.
 */
async function sparingOthers<Result>(job: Job, remove: () => Promise<Result>): Promise<Result> {
  const installed: Job[] = [];
  for (const target of job.installation.others(job.target)) {
    const other = {
      ...job,
      target,
      cli: new HostCli(job.host.name, job.cli.context, target.project),
    };
    if (await isInstalled(other)) installed.push(other);
  }
  const result = await remove();
  for (const other of installed) {
    if (!await isInstalled(other)) await run(other, stepsOf(other).map(({ add }) => add));
  }
  return result;
}

async function isInstalled({ host, cli, target }: Job): Promise<boolean> {
  return (await host.inspect(cli, target)).installed;
}

function stepsOf({ host, installation, target }: Job): Step[] {
  return host.steps(installation.directory, target);
}

function removals(steps: Step[]): string[][] {
  return steps.map(({ remove }) => remove).toReversed();
}

/** What the host says of our name. Refuses to go on if the name belongs to another folder. */
async function inspect(job: Job): Promise<Registration> {
  const registration = await job.host.inspect(job.cli, job.target);
  if (isAnothers(job, registration.source)) throw leftAlone(job, registration.source!);
  return registration;
}

function isAnothers({ installation }: Job, source: string | undefined): boolean {
  return source !== undefined && realPath(source) !== realPath(installation.directory);
}

function leftAlone({ host, target, cli }: Job, source: string): UserError {
  const cure = removals(host.steps(source, target)).map((args) => cli.show(args));
  return new UserError(
    `${host.title} loads ${PROGRAM_NAME} from ${source}, which this program did not install, so ` +
      `it was left alone. To replace it, first run: ${cure.join("; ")}`,
  );
}

async function run({ cli, dryRun }: Job, commands: string[][]): Promise<string[]> {
  for (const args of dryRun ? [] : commands) await cli.text(args);
  return commands.map((args) => cli.show(args));
}

function notInstalled({ host, target: { scope, project, profile } }: Job): string {
  const flag = profile ? ` --profile ${profile}` : project ? ` --scope ${scope}` : "";
  const command = `\`${PROGRAM_NAME} install ${host.name}${flag}\``;
  return `It is not installed in ${host.title}. Run ${command}${project ? ` in ${project}` : ""}.`;
}
