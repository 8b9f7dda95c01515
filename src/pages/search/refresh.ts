import { messageOf } from "../../base/errors.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { groupDigits } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import type { Collection, SavedText } from "../store/collections.ts";
import { readBody } from "../store/texts.ts";
import { searchable } from "./query.ts";
import { BlockWriter, purgeRemoved } from "./text_index/write.ts";

const PROGRESS_STEP = 100;

/** Brings the index up to date with the collections, and gives the faults that it met. */
export async function refreshIndex(
  context: Context,
  index: Database,
  collections: Collection[],
): Promise<string[]> {
  const versions = new Map(
    index.all<{ directory: string; version: string | null }>("SELECT * FROM collections")
      .map(({ directory, version }) => [directory, version]),
  );
  const faults: string[] = [];
  for (const collection of collections) {
    const { directory, version } = collection;
    if (version === null || versions.get(directory) !== version) {
      faults.push(...await refreshCollection(context, index, collection));
    }
    versions.delete(directory);
  }
  for (const gone of versions.keys()) {
    index.run("DELETE FROM collections WHERE directory = ?", gone);
  }
  readmitMended(index);
  purgeRemoved(index);
  return faults;
}

/** Leaves a body out of every search, until its file matches its hash again. */
export function markDamaged(index: Database, document: number, path: string): void {
  index.run(
    "UPDATE occurrences SET document = NULL WHERE document = ? AND path = ?",
    document,
    path,
  );
}

async function refreshCollection(
  context: Context,
  index: Database,
  collection: Collection,
): Promise<string[]> {
  const { directory, version } = collection;
  const faults: string[] = [];
  const entries = attempt(() => collection.entries(), faults) ?? new Map<string, never>();
  const known = new Set(
    index.column<string>("SELECT name FROM entries WHERE collection = ?", directory),
  );
  const added = [...entries].filter(([name]) => !known.has(name));

  // A block at a time, so that other processes get a turn and a killed one loses little work.
  for (let done = 0; done < added.length;) {
    index.write(() => {
      setVersion(index, collection, null);
      const writer = new BlockWriter(index);
      while (done < added.length && !writer.isFull) {
        if (done % PROGRESS_STEP === 0) {
          context.progress(
            `Indexing saved pages: ${groupDigits(done)} of ${groupDigits(added.length)}`,
          );
        }
        const [name, load] = added[done++]!;
        const texts = attempt(load, faults);
        if (texts) addEntry(index, writer, { directory, name, texts });
      }
      writer.save();
    });
    await new Promise((resume) => setTimeout(resume));
    context.signal.throwIfAborted();
  }

  index.write(() => {
    for (const name of known.difference(entries)) {
      index.run("DELETE FROM entries WHERE collection = ? AND name = ?", directory, name);
    }
    // Counted, since another process may have worked from an older or a newer listing meanwhile.
    const count = index.value("SELECT count(*) FROM entries WHERE collection = ?", directory);
    setVersion(index, collection, count === entries.size && faults.length === 0 ? version : null);
  });
  return faults;
}

function setVersion(index: Database, collection: Collection, version: string | null): void {
  index.run(
    `INSERT INTO collections VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET version = excluded.version WHERE version IS NOT excluded.version`,
    collection.directory,
    collection.researchId,
    version,
  );
}

function addEntry(
  index: Database,
  writer: BlockWriter,
  { directory, name, texts }: { directory: string; name: string; texts: SavedText[] },
): void {
  const entry = index.run("INSERT OR IGNORE INTO entries VALUES (NULL, ?, ?)", directory, name);
  if (entry.changes === 0) return;
  for (const { sha256, path, url, title, retrieved_at } of texts) {
    const body = readBody(path, sha256);
    index.run(
      "INSERT INTO occurrences VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
      entry.lastRowId,
      body === undefined ? null : documentOf(index, writer, sha256, body),
      ...[sha256, path, url, fold(url), title, retrieved_at],
    );
  }
}

function documentOf(index: Database, writer: BlockWriter, sha256: string, body: string): number {
  const known = index.value<number>("SELECT id FROM documents WHERE sha256 = ?", sha256);
  if (known !== undefined) return known;
  const id = index.run("INSERT INTO documents (sha256) VALUES (?)", sha256).lastRowId;
  writer.add(id, searchable(body));
  return id;
}

function readmitMended(index: Database): void {
  const damaged = index.all<{ id: number; path: string; sha256: string }>(
    "SELECT id, path, sha256 FROM occurrences WHERE document IS NULL",
  );
  for (const { id, path, sha256 } of damaged) {
    const body = readBody(path, sha256);
    if (body === undefined) continue;
    index.write(() => {
      const writer = new BlockWriter(index);
      const document = documentOf(index, writer, sha256, body);
      index.run("UPDATE occurrences SET document = ? WHERE id = ?", document, id);
      writer.save();
    });
  }
}

/** One capture or task that cannot be read hides no other. */
function attempt<Value>(read: () => Value, faults: string[]): Value | undefined {
  try {
    return read();
  } catch (error) {
    faults.push(messageOf(error));
  }
}
