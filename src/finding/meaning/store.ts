/** Which model a library uses, and the vectors that it has made. It can be deleted at any time. */
import { join } from "node:path";
import { sha256 } from "../../base/hash.ts";
import { removeTree } from "../../base/storage/files.ts";
import { Database } from "../../base/storage/sqlite.ts";
import type { Context } from "../../settings/context.ts";
import { usualIndex } from "../../settings/locations.ts";
import type { ModelFolder } from "./model_folder.ts";
import type { Vector } from "./vectors.ts";

const MIGRATIONS = [`
  CREATE TABLE chosen (id TEXT NOT NULL, folder TEXT NOT NULL, stamp TEXT NOT NULL, is_own INTEGER);

  -- IDs rise and are never used again, so a reader can ask for what is new.
  CREATE TABLE vectors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    model TEXT NOT NULL,
    text_hash TEXT NOT NULL,
    vector BLOB NOT NULL,
    UNIQUE (model, text_hash)
  );
`];

export interface ChosenModel extends ModelFolder {
  /** The user named its folder, so it is not ours to download. */
  is_own: boolean;
}

/** Finding by meaning is on while this file exists. A library named by `--db` has its own. */
export function storePath({ locations: { data, database } }: Context): string {
  const isUsual = database === usualIndex(data);
  return join(
    data,
    "stores",
    `vectors${isUsual ? "" : `-${sha256(database).slice(0, 12)}`}.sqlite3`,
  );
}

export function removeStore(context: Context): void {
  for (const suffix of ["-wal", "-shm", ""]) removeTree(storePath(context) + suffix);
}

export class VectorStore implements Disposable {
  readonly #database: Database;

  constructor(path: string) {
    this.#database = new Database(path, { migrations: MIGRATIONS });
    // A vector tells something of its text, so that of a removed bookmark must not linger.
    this.#database.exec("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON");
  }

  get model(): ChosenModel | undefined {
    const row = this.#database.get<ChosenModel>("SELECT * FROM chosen");
    return row && { ...row, is_own: Boolean(row.is_own) };
  }

  /** Also drops the vectors of any other model. */
  choose({ id, folder, stamp, is_own }: ChosenModel): void {
    this.#database.write(() => {
      this.#database.run("DELETE FROM chosen");
      this.#database.run("INSERT INTO chosen VALUES (?, ?, ?, ?)", id, folder, stamp, +is_own);
      this.#database.run("DELETE FROM vectors WHERE model <> ?", id);
    });
  }

  /** Fails as any query would on meeting a damaged page. */
  assertUndamaged(): void {
    const finding = this.#database.value<string>("PRAGMA quick_check(1)");
    if (finding !== "ok") throw new Error(`The database is corrupt: ${finding}`);
  }

  /** A model's vectors that were added after the one with the ID `after`, oldest first. */
  *since(model: string, after: number): Iterable<{ id: number; hash: string; vector: Vector }> {
    type Row = { id: number; text_hash: string; vector: Uint8Array };
    const rows = this.#database
      .prepare("SELECT id, text_hash, vector FROM vectors WHERE id > ? AND +model = ? ORDER BY id")
      .iterate(after, model) as Iterable<Row>;
    for (const { id, text_hash, vector } of rows) {
      yield {
        id,
        hash: text_hash,
        vector: new Int8Array(vector.buffer, vector.byteOffset, vector.length),
      };
    }
  }

  add(model: string, hashes: string[], vectors: Vector[]): void {
    this.#database.write(() =>
      hashes.forEach((hash, at) =>
        this.#database.run(
          "INSERT OR IGNORE INTO vectors (model, text_hash, vector) VALUES (?, ?, ?)",
          ...[model, hash, vectors[at]!],
        )
      )
    );
  }

  keepOnly(hashes: string[]): void {
    this.#database.run(
      "DELETE FROM vectors WHERE text_hash NOT IN (SELECT value FROM json_each(?))",
      JSON.stringify(hashes),
    );
  }

  [Symbol.dispose](): void {
    this.#database[Symbol.dispose]();
  }
}
