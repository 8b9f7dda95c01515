import { sentenceOf } from "../../base/errors.ts";
import { say, typedAs } from "../../base/message.ts";
import { exists } from "../../base/storage/files.ts";
import type { Context } from "../../settings/context.ts";
import { Workers } from "../../settings/workers.ts";
import { findSource, type Source } from "../sources/registry.ts";
import { readIndex } from "../sources/store.ts";
import { heldGitLock } from "../sync/git.ts";
import { compareStamps, doubtfulUntil, EMPTY_STAMP, stampOf } from "../sync/stamp.ts";
import { type Check, lastCheck, saveCheck } from "./freshness.ts";
import type { ImportName } from "./jobs.ts";
import type { Timings } from "./timings.ts";

/** A browser in use writes all the time, so waiting for its files to rest needs a limit. */
const LONGEST_BROWSER_WAIT_MS = 10_000;
/** An input that failed and has not changed is not read again by every query. */
const RETRY_AFTER_MS = 10_000;
const BUSY_RECHECK_MS = 1000;
/** Every answer names the pending files, and one Git checkout can change thousands of them. */
const MOST_PENDING_FILES_NAMED = 20;

/** A check, with the time in milliseconds at which the source is worth another. */
export type ScheduledCheck = Check & { dueAt?: number };

/** Compares a live source with its input, imports a change that has settled, and records the state. */
export async function checkSource(
  context: Context,
  source: Source,
  timings: Timings,
): Promise<ScheduledCheck> {
  const { database } = context.locations;
  const now = context.now();
  let check: ScheduledCheck;
  try {
    check = inspect(source, lastCheck(database, source), now, timings);
  } catch (error) {
    check = { state: "error", checked_at: now.toISOString(), error: sentenceOf(error) };
  }
  if (check.dueAt === undefined || check.dueAt > now.getTime()) {
    saveCheck(database, source, check);
    return check;
  }
  return await context.resources.use(Imports, context).join(context, source, check);
}

/** Lets the checks that find one change share one import. */
class Imports {
  readonly #running = new Map<string, Promise<ScheduledCheck>>();

  join(context: Context, source: Source, pending: ScheduledCheck): Promise<ScheduledCheck> {
    const key = JSON.stringify([source.source_id, pending.stamp]);
    // An import rejects only when its own caller cancels, which must not fail the others.
    const shared = this.#running.get(key)?.catch(() => this.join(context, source, pending));
    return shared ?? this.#running.getOrInsert(
      key,
      importChange(context, source, pending).finally(() => this.#running.delete(key)),
    );
  }
}

async function importChange(
  context: Context,
  source: Source,
  pending: ScheduledCheck,
): Promise<ScheduledCheck> {
  let check: ScheduledCheck;
  try {
    const job = pending.state === "current" ? "rereadLiveSource" : "syncLiveSource";
    if (await runImport(context, job, source.source_id) === "done") {
      const synced = readIndex(context, (index) => findSource(index, source.source_id));
      return { state: "current", checked_at: (synced ?? source).synced_at };
    }
    check = { ...pending, dueAt: context.now().getTime() + BUSY_RECHECK_MS };
  } catch (error) {
    context.signal.throwIfAborted();
    const checked_at = context.now().toISOString();
    check = { state: "error", checked_at, stamp: pending.stamp, error: sentenceOf(error) };
  }
  saveCheck(context.locations.database, source, check);
  return check;
}

/** An import soon gives up on a locked index, and the query then answers from the last sync. */
async function runImport(context: Context, name: ImportName, sourceId: string): Promise<unknown> {
  const workers = context.resources.find(Workers);
  if (workers) return await workers.run(context, { kind: "import", name, argument: sourceId });
  return await (await import("./jobs.ts")).IMPORTS[name](context, sourceId);
}

function inspect(source: Source, last: Check, now: Date, timings: Timings): ScheduledCheck {
  const { input_path: path, input_kind: kind } = source;
  const checked_at = now.toISOString(), time = now.getTime();
  const lock = kind === "browser" ? undefined : heldGitLock(path);
  if (lock) {
    return { state: "pending", checked_at, pending_files: [lock], dueAt: time + BUSY_RECHECK_MS };
  }

  const stamp = stampOf(path, kind);
  // A browser writes no file until it has a bookmark, so its profile alone is enough.
  if (stamp === source.stamp && exists(path)) {
    // A browser never puts a file's time back. File times follow the system's clock, not `now`.
    const rereadAt = kind === "browser" ? undefined : doubtfulUntil({ ...source, stamp });
    return { state: "current", checked_at, dueAt: rereadAt && time + rereadAt - Date.now() };
  }
  if (stamp === EMPTY_STAMP) {
    const lack = exists(path) ? "holds none of its files" : "does not exist";
    return {
      state: "unavailable",
      checked_at,
      error: say`${path} ${lack}. Restore it, or sync its new path with the same
          ${typedAs("source_id", "--source-id")}.`,
    };
  }
  const same = stamp === last.stamp;
  if (same && last.state === "error") {
    if (time - Date.parse(last.checked_at) < RETRY_AFTER_MS) return last;
    return { state: "pending", checked_at, stamp, dueAt: time };
  }

  const { files, lost } = compareStamps(source.stamp ?? EMPTY_STAMP, stamp);
  const changedAt = Math.min(time, same ? last.changedAt ?? time : time);
  const pendingSince = last.pendingSince ?? time;
  const deletes = lost && kind === "directory" && source.completeness === "complete";
  const dueAt = Math.min(
    changedAt + 1000 * (deletes ? timings.deletion_grace_seconds : timings.debounce_seconds),
    kind === "browser" ? pendingSince + LONGEST_BROWSER_WAIT_MS : Infinity,
  );
  return {
    state: "pending",
    checked_at,
    pending_files: files.slice(0, MOST_PENDING_FILES_NAMED),
    stamp,
    changedAt,
    pendingSince,
    dueAt,
  };
}
