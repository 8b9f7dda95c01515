import { UserError } from "../../base/errors.ts";
import { statOf } from "../../base/storage/files.ts";
import { join } from "../../base/storage/path.ts";
import { Database, isDamaged } from "../../base/storage/sqlite.ts";
import type { Context } from "../../settings/context.ts";
import { MIGRATIONS } from "./schema.ts";

/**
 * Runs `work` against one consistent state of the index. Where there is no index yet it sees an
 * empty one, and nothing is created.
 *
 * @example
 * const sources = readIndex(context, listSources);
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

/** Turns SQLite's report of a damaged file into an error that names the cure. */
export function withRepairAdvice(error: unknown, path: string): unknown {
  if (error instanceof UserError || !isDamaged(error)) return error;
  return new UserError(
    `The index ${path} is damaged. \`bookmark-research doctor --repair\` rebuilds it from the ` +
      "snapshots; no bookmark is lost.",
    { cause: error },
  );
}

/** The process's read-only connection. It follows the file when a sync or a repair makes a new one. */
class IndexReader implements Disposable {
  readonly #path: string;
  #open?: { index: Database; identity: string };
  #empty?: Database;

  constructor({ locations }: Context) {
    this.#path = locations.database;
  }

  connection(): Database {
    const file = statOf(this.#path);
    const identity = `${file?.ino} ${file?.birthtime?.getTime()}`;
    if (this.#open?.identity === identity && !this.#open.index.isFrozen) return this.#open.index;
    this.#close();
    if (file?.isDirectory) {
      throw new UserError(`${this.#path} is a folder. The index is a file, such as index.sqlite3.`);
    }
    if (file) {
      const index = new Database(this.#path, { migrations: MIGRATIONS, readOnly: true });
      // Version 0 is a file whose first sync has only just begun.
      if (index.formatVersion > 0) return (this.#open = { index, identity }).index;
      index[Symbol.dispose]();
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
