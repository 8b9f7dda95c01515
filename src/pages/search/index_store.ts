import { messageOf, UserError } from "../../base/errors.ts";
import { exists, removeTree } from "../../base/storage/files.ts";
import { join } from "../../base/storage/path.ts";
import { Database, isDamaged } from "../../base/storage/sqlite.ts";
import type { Context } from "../../settings/context.ts";
import { assertStorable } from "../../settings/storage_rule.ts";
import { TEXT_INDEX_SCHEMA } from "./text_index/blocks.ts";

// Another process may be indexing a whole archive, in several writes with little room between.
const BUSY_MS = 120_000;

export const MIGRATIONS = [`
  CREATE TABLE collections (directory TEXT PRIMARY KEY, research_id TEXT, version TEXT);

  -- A capture of the archive, or a source of a task.
  CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    collection TEXT NOT NULL REFERENCES collections ON DELETE CASCADE,
    name TEXT NOT NULL,
    UNIQUE (collection, name)
  );

  -- A distinct text. Only its index is kept here; IDs rise, so the highest is the newest.
  CREATE TABLE documents (id INTEGER PRIMARY KEY AUTOINCREMENT, sha256 TEXT NOT NULL UNIQUE);
  ${TEXT_INDEX_SCHEMA}

  -- A text as saved for one URL. Its document is NULL while the file fails its hash.
  CREATE TABLE occurrences (
    id INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    document INTEGER,
    sha256 TEXT NOT NULL,
    path TEXT NOT NULL,
    url TEXT NOT NULL,
    folded_url TEXT NOT NULL,
    title TEXT,
    retrieved_at TEXT NOT NULL
  );
  CREATE INDEX occurrences_by_entry ON occurrences (entry);
  CREATE INDEX occurrences_by_document ON occurrences (document, folded_url);

  CREATE TRIGGER occurrence_deleted AFTER DELETE ON occurrences BEGIN
    DELETE FROM documents WHERE id = old.document
      AND NOT EXISTS (SELECT 1 FROM occurrences WHERE document = old.document);
  END;
  CREATE TRIGGER occurrence_damaged AFTER UPDATE OF document ON occurrences BEGIN
    DELETE FROM documents WHERE id = old.document
      AND NOT EXISTS (SELECT 1 FROM occurrences WHERE document = old.document);
  END;
  CREATE TRIGGER document_deleted AFTER DELETE ON documents BEGIN
    INSERT INTO removed VALUES (old.id);
  END;
`];

export function indexPath({ locations }: Context): string {
  return join(locations.data, "raw-library.sqlite3");
}

/**
 * Runs `work` on the search index. That is only a cache: a damaged one is built anew, and where
 * none can be written, one in memory serves this call, and `work` is told why.
 */
export async function withIndex<Result>(
  context: Context,
  anythingSaved: boolean,
  work: (index: Database, trouble?: string) => Promise<Result>,
): Promise<Result> {
  const path = indexPath(context);
  const runOn = async (path: string, trouble?: string): Promise<Result> => {
    using index = new Database(path, { migrations: MIGRATIONS, busyMs: BUSY_MS });
    return await work(index, trouble);
  };
  if (!exists(path)) {
    if (!anythingSaved) return await runOn(":memory:");
    assertStorable(path, "The archive's search index");
  }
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

/** SQLite notices a broken page, but not a changed byte within a value. */
function isBeyondUse(error: unknown): boolean {
  return isDamaged(error) || error instanceof SyntaxError || /no such table/.test(messageOf(error));
}
