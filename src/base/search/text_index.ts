/** An FTS5 table that is fed by `termsOf`, with a plain list of its words beside it. */
import type { Database } from "../storage/sqlite.ts";
import { isUnspaced, termsOf } from "../text/terms.ts";

export interface TextTable {
  name: string;
  columns: readonly string[];
  /**
   * Whether each row's terms can be read back. A table without them is much smaller, but its BM25
   * statistics go on counting the rows that were removed.
   */
  keepsTerms: boolean;
}

/** How much FTS5 gathers in memory before it writes a segment. Its own 1 MB makes imports slow. */
const PENDING_BYTES = 32 << 20;

/** The script that creates the table `name` and its list of words, `name_words`. */
export function textTableSchema({ name, columns, keepsTerms }: TextTable): string {
  // Text arrives as terms with spaces between them, and the `ascii` tokenizer splits it only there.
  return `
CREATE VIRTUAL TABLE ${name} USING fts5(
  ${columns.join(", ")}, tokenize = "ascii tokenchars '+#'"
  ${keepsTerms ? "" : ", content = '', contentless_delete = 1"}
);
INSERT INTO ${name} (${name}, rank) VALUES ('hashsize', ${PENDING_BYTES});
CREATE TABLE ${name}_words (word TEXT PRIMARY KEY) WITHOUT ROWID;
`;
}

/** Changes a text table inside a transaction. Call `flush` before that ends. */
export class TextTableWriter {
  readonly #database: Database;
  readonly #name: string;
  readonly #insert: string;
  readonly #newTerms = new Set<string>();

  constructor(database: Database, { name, columns }: TextTable) {
    this.#database = database;
    this.#name = name;
    this.#insert = `INSERT INTO ${name} (rowid, ${columns.join(", ")})
      VALUES (?${", ?".repeat(columns.length)})`;
  }

  /** Takes one folded text for each column. FTS5 is quickest when rows come in rising order. */
  add(row: number, folded: string[]): void {
    this.addTerms(row, folded.map(termsOf));
  }

  /** Takes the terms of each column, for a caller that has split its text already. */
  addTerms(row: number, termsByColumn: string[][]): void {
    const columns = termsByColumn.map((terms) => {
      for (const term of terms) if (!isUnspaced(term)) this.#newTerms.add(term);
      return terms.join(" ");
    });
    this.#database.run(this.#insert, row, ...columns);
  }

  /** The row stops matching at once. Its words stay in the file until `eraseRemoved`. */
  remove(row: number): void {
    this.#database.run(`DELETE FROM ${this.#name} WHERE rowid = ?`, row);
  }

  flush(): void {
    if (this.#newTerms.size === 0) return;
    this.#database.run(
      `INSERT OR IGNORE INTO ${this.#name}_words SELECT value FROM json_each(?) ORDER BY value`,
      JSON.stringify([...this.#newTerms]),
    );
    this.#newTerms.clear();
  }
}

/**
 * Rewrites the whole table without what removed rows left in it. With `PRAGMA secure_delete` on, no
 * byte of their words is then in the file.
 */
export function eraseRemoved(database: Database, { name }: TextTable): void {
  // A list that is filled anew cannot keep a removed word in the unused part of a page.
  database.exec(`
    INSERT INTO ${name} (${name}) VALUES ('optimize');
    CREATE TEMP TABLE kept_words AS SELECT word FROM ${name}_words
      WHERE EXISTS (SELECT 1 FROM ${name} WHERE ${name} MATCH '"' || word || '"');
    DELETE FROM ${name}_words;
    INSERT INTO ${name}_words SELECT word FROM kept_words;
    DROP TABLE kept_words;
  `);
}
