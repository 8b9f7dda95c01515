import { UserError } from "../../base/errors.ts";
import { awaitLock } from "../../base/storage/lock.ts";
import { Database } from "../../base/storage/sqlite.ts";
import type { Context } from "../../settings/context.ts";
import { assertFileChoosable, assertStorable } from "../../settings/storage_rule.ts";
import { snapshotRoot } from "../snapshots/store.ts";
import { MIGRATIONS } from "../sources/schema.ts";
import { readIndex, withRepairAdvice, writeLockPath } from "../sources/store.ts";

/** Something that passes by itself: another sync, a Git operation, a file being saved. */
export class BusyError extends UserError {}

/** A very large import holds the lock for longer than the ten seconds that other writes wait. */
const USUAL_WAIT_MS = 300_000;
const NOTICEABLE_WAIT_MS = 500;

/** Takes the lock that lets one process at a time change the index and its snapshots. */
export async function lockLibrary(context: Context, waitMs = USUAL_WAIT_MS): Promise<Disposable> {
  const { database } = context.locations;
  assertFileChoosable(context.locations, {
    purpose: "index",
    path: database,
    subject: "The index",
  });
  assertStorable(snapshotRoot(database), "The snapshot folder");
  const path = writeLockPath(database);
  let announced = false;
  const held = await awaitLock(path, waitMs, (waitedMs) => {
    context.signal.throwIfAborted();
    if (announced || waitedMs < NOTICEABLE_WAIT_MS) return;
    context.progress("Waiting for another sync to finish");
    announced = true;
  });
  if (held) return announceRelease(held, path);
  throw new BusyError(`Another process is still syncing into ${database}. Try again after it.`);
}

/** Watchers in other processes learn from the lock file's time that the sources may have changed. */
function announceRelease(held: Disposable, path: string): Disposable {
  return {
    [Symbol.dispose](): void {
      using _held = held;
      Deno.utimeSync(path, new Date(), new Date());
    },
  };
}

/** Opens the index for writing, and creates it if need be. The caller holds the lock. */
export function openForWriting(path: string): Database {
  const index = new Database(path, { migrations: MIGRATIONS });
  index.exec(`
    PRAGMA cache_size = -65536;  -- KiB
    PRAGMA secure_delete = ON;   -- a deleted bookmark does not linger in the file
  `);
  return index;
}

/** Runs `work` with the lock held and a writing connection open. */
export async function withWriter<Result>(
  context: Context,
  work: (index: Database) => Result | Promise<Result>,
  waitMs?: number,
): Promise<Result> {
  using _lock = await lockLibrary(context, waitMs);
  try {
    using index = openForWriting(context.locations.database);
    const result = await work(index);
    emptyJournal(index);
    // With a reader open, closing the writer leaves the journal's files in place. SQLite needs them
    // to open the index in a folder that is read-only.
    readIndex(context, () => {});
    return result;
  } catch (error) {
    throw withRepairAdvice(error, context.locations.database);
  }
}

/** Closing empties the journal only if no reader is open, and a server always has one open. */
export function emptyJournal(index: Database): void {
  try {
    index.exec("PRAGMA busy_timeout = 250; PRAGMA wal_checkpoint(TRUNCATE)");
  } catch {
    // The disk is full. What was committed is safe in the journal.
  }
}
