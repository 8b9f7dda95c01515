import { join } from "node:path";
import { messageOf, UserError } from "../../base/errors.ts";
import { exists, removeTree } from "../../base/storage/files.ts";
import { Database, isDamaged } from "../../base/storage/sqlite.ts";
import type { Context } from "../../settings/context.ts";
import { loadSettings } from "../../settings/settings.ts";
import { assertStorable } from "../../settings/storage_rule.ts";
import { catchUpWithArchive, readmitMended } from "./catch_up.ts";
import { MIGRATIONS } from "./schema.ts";

// Another process may be indexing a whole archive, in several writes with little room between.
const BUSY_MS = 120_000;

/** What a search could not cover. */
export interface IndexGaps {
  /** The captures and tasks that could not be read, each as a sentence. */
  faults: string[];
  /** Tasks that are registered, but whose folder is gone. */
  missing_tasks: number;
}

export function indexPath({ locations }: Context): string {
  return join(locations.data, "raw-library.sqlite3");
}

/** Opens the index as it is, or makes an empty one. */
export function openIndex(path: string, busyMs = BUSY_MS): Database {
  if (path !== ":memory:" && !exists(path)) assertStorable(path, "The archive's search index");
  using opened = new DisposableStack();
  const index = opened.use(new Database(path, { migrations: MIGRATIONS, busyMs, shrinks: true }));
  // What a power cut takes from a cache is indexed again, so no write need wait for the disk.
  index.exec("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON");
  opened.move();
  return index;
}

/**
 * Runs `work` on an index that is up to date with the archive. `faults` says what could not be
 * indexed. A damaged index is built anew and `work` runs again. Where none can be written, one in
 * memory serves this call. While nothing is saved, no file is made unless `create` asks for it.
 */
export async function withPageIndex<Result>(
  context: Context,
  work: (index: Database, faults: string[]) => Result | Promise<Result>,
  { create = false } = {},
): Promise<Result> {
  const path = indexPath(context);
  const archive = loadSettings(context).archive.directory;
  const runOn = async (path: string, ...troubles: string[]): Promise<Result> => {
    using index = openIndex(path);
    const faults = await catchUpWithArchive(context, index, archive);
    readmitMended(index);
    return await work(index, [...troubles, ...faults]);
  };
  if (!create && !isAnythingSaved(context, archive)) return await runOn(":memory:");
  try {
    return await runOn(path).catch((error) => {
      if (!isBeyondUse(error)) throw error;
      for (const suffix of ["-wal", "-shm", ""]) removeTree(path + suffix);
      return runOn(path);
    });
  } catch (error) {
    if (error instanceof UserError || context.signal.aborted) throw error;
    return await runOn(":memory:", `${path} could not be used: ${messageOf(error)}`);
  }
}

export function isAnythingSaved(context: Context, archive: string): boolean {
  return [indexPath(context), join(archive, "sources"), join(archive, "pages")].some(exists);
}

/** SQLite notices a broken page, but not a changed byte within a value. */
function isBeyondUse(error: unknown): boolean {
  return isDamaged(error) || error instanceof SyntaxError || /no such table/.test(messageOf(error));
}
