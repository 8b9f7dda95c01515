import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { statOf } from "../../base/storage/files.ts";
import { Database, isDamaged, isUnwritable } from "../../base/storage/sqlite.ts";
import type { Context } from "../../settings/context.ts";
import { MIGRATIONS } from "./schema.ts";

/** Another process may be migrating a very large index, or syncing into it. */
const MIGRATION_WAIT_MS = 300_000;

/**
 * Runs `work` against one consistent state of the index. Where there is no index yet it sees an
 * empty one, and nothing is created. An index in an older format is migrated first.
 */
export function readIndex<Result>(context: Context, work: (index: Database) => Result): Result {
  try {
    const index = context.resources.use(IndexReader, context).connection();
    return index.read(() => work(index));
  } catch (error) {
    throw withRepairAdvice(error, context.locations.database);
  }
}

/**
 * The file whose lock a process holds while it changes the index or its snapshots. Watchers follow
 * it, so it has a folder of its own, away from any database.
 */
export function writeLockPath(database: string): string {
  return join(`${database}.writer`, "lock");
}

/** Reads every page, and fails as any query would on meeting a damaged one. */
export function assertUndamaged(index: Database): void {
  const finding = index.value<string>("PRAGMA integrity_check(1)");
  if (finding !== "ok") throw new Error(`The database is corrupt: ${finding}`);
}

/**
 * Checks the index on a new connection. On one that has searched before, FTS5 checks against what
 * it remembers of the index, and takes another process's sync for damage.
 */
export function assertIndexUndamaged(context: Context): void {
  try {
    using reader = new IndexReader(context);
    assertUndamaged(reader.connection());
  } catch (error) {
    throw withRepairAdvice(error, context.locations.database);
  }
}

/** Turns SQLite's report of a damaged file into an error that names the cure. */
export function withRepairAdvice(error: unknown, path: string): unknown {
  if (error instanceof UserError || !isDamaged(error)) return error;
  return new UserError(
    `The index ${path} is damaged. \`bookmark-research doctor --repair\` rebuilds it from the ` +
      "snapshots; no bookmark is lost.",
    { cause: error },
  );
}

/** Opens the index in today's format. Gives nothing if its first sync has only just begun. */
function openForReading(path: string): Database | undefined {
  const open = (): Database => new Database(path, { migrations: MIGRATIONS, readOnly: true });
  const index = open();
  if (index.formatVersion === MIGRATIONS.length) return index;
  using older = index;
  if (older.formatVersion === 0) return undefined;
  try {
    using writer = new Database(path, { migrations: MIGRATIONS, busyMs: MIGRATION_WAIT_MS });
    writer.exec("PRAGMA busy_timeout = 250");
    writer.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    return open();
  } catch (error) {
    if (!isUnwritable(error)) throw error;
    // The disk is read-only or full, so each process migrates a copy of its own.
    return new Database(":memory:", { migrations: MIGRATIONS, copyOf: older });
  }
}

/** The process's read-only connection. It follows the file when a sync or a repair makes a new one. */
class IndexReader implements Disposable {
  readonly #path: string;
  /** `stamp` is set for a copy in memory, which is good until the file is written. */
  #open?: { index: Database; identity: string; stamp?: string };
  #empty?: Database;

  constructor({ locations }: Context) {
    this.#path = locations.database;
  }

  connection(): Database {
    const file = statOf(this.#path);
    const identity = `${file?.ino} ${file?.birthtime?.getTime()}`;
    const stamp = [file, statOf(`${this.#path}-wal`)]
      .map((stat) => `${stat?.size} ${stat?.mtime?.getTime()}`).join();
    const open = this.#open;
    if (open?.identity === identity && (open.stamp ?? stamp) === stamp) return open.index;
    this.#close();
    if (file?.isDirectory) {
      throw new UserError(`${this.#path} is a folder. The index is a file, such as index.sqlite3.`);
    }
    if (file) {
      const index = openForReading(this.#path);
      if (index) {
        const isCopy = index.isFrozen || index.path !== this.#path;
        return (this.#open = { index, identity, stamp: isCopy ? stamp : undefined }).index;
      }
    }
    return this.#empty ??= new Database(":memory:", { migrations: MIGRATIONS });
  }

  #close(): void {
    this.#open?.index[Symbol.dispose]();
    this.#open = undefined;
  }

  [Symbol.dispose](): void {
    this.#close();
    this.#empty?.[Symbol.dispose]();
  }
}
