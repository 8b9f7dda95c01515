/** Files that a task knows by their hash: its inventory, and the output of external runs. */
import { isAbsolute, relative, resolve, sep } from "node:path";
import { UserError } from "../../base/errors.ts";
import { sha256 } from "../../base/hash.ts";
import { exists, isWithin, realPath, statOf } from "../../base/storage/files.ts";
import { isClosedToAgent } from "../../settings/agent_guard.ts";
import type { Context } from "../../settings/context.ts";
import { assertStorable } from "../../settings/storage_rule.ts";
import type { HashedFile } from "./model.ts";
import { INVENTORY_FILE, STATE_FILE } from "./store/schema.ts";
import type { Task } from "./task.ts";

/** Room for the inventory of a million bookmarks. */
const MAX_MIB = 512;
const DATABASE = /\.sqlite3(-wal|-shm|-journal)?$/i;
/** These change with the task, so their hashes would block every finish. */
const OWN_REPORT = /^(report\.(md|html)|sources\.json)$/i;

/**
 * An agent may not name a hidden file, because whoever sees a file's hash can test guesses at a
 * secret in it.
 */
export function assertMayHash(context: Context, task: Task, given: string): void {
  const path = artifactPath(task, given);
  if (isWithin(task.directory, path) || !isClosedToAgent(context, path)) return;
  throw artifactRefusal(task, given, "is hidden or lies in a hidden folder");
}

/** Hashes the file that an agent names as an external run's output. */
export function hashArtifact(task: Task, given: string): HashedFile {
  const path = artifactPath(task, given);
  const objection = objectionTo(task, path);
  if (objection) throw artifactRefusal(task, path, objection);
  assertStorable(path, "artifact_path");
  const isInside = isWithin(task.directory, path);
  const stored = isInside ? relative(task.directory, path).replaceAll(sep, "/") : path;
  if (OWN_REPORT.test(stored)) {
    throw new UserError(`artifact_path names the task's own ${stored}. Name the run's output.`);
  }
  return { path: stored, sha256: sha256(Deno.readFileSync(path)) };
}

export function inventoryFile(task: Task): HashedFile {
  return { path: INVENTORY_FILE, sha256: task.plan.inventory_sha256 };
}

/**
 * Whether a file still has its hash. The path is checked before it is read, since it may lead
 * elsewhere by now, or the task may be a stranger's.
 */
export function isIntact(task: Task, file: HashedFile): boolean {
  try {
    const path = realPath(resolve(task.directory, file.path));
    return !objectionTo(task, path) && sha256(Deno.readFileSync(path)) === file.sha256;
  } catch (error) {
    const { FilesystemLoop, PermissionDenied } = Deno.errors;
    if (error instanceof FilesystemLoop || error instanceof PermissionDenied) return false;
    throw error;
  }
}

function artifactPath(task: Task, given: string): string {
  return realPath(isAbsolute(given) ? given : task.path(given));
}

function artifactRefusal(task: Task, path: string, objection: string): UserError {
  return new UserError(
    `artifact_path (${path}) ${objection}. ` +
      `Save the run's output first, for example in ${task.path("work")}.`,
  );
}

function objectionTo(task: Task, path: string): string | undefined {
  const file = statOf(path);
  // The kernel's endless files pass for regular ones, but have no size.
  if (!file?.isFile || file.size === 0 || file.size > MAX_MIB * 2 ** 20) {
    return `must be an existing file that is not empty and holds at most ${MAX_MIB} MiB`;
  }
  // Closing a second handle on a database would release the locks that SQLite holds on it.
  const state = Deno.statSync(task.path(STATE_FILE));
  const isState = Boolean(file.ino) && file.ino === state.ino && file.dev === state.dev;
  const isDatabase = isState || DATABASE.test(path) || exists(`${path}-wal`);
  return isDatabase ? "is a database, which may be in use" : undefined;
}
