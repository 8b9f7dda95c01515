import type { Database, SqlValue } from "../../../base/storage/sqlite.ts";

const COLUMNS = 12;
const ROWS_PER_STATEMENT = 100;
const ONE_ROW = `(${Array(COLUMNS).fill("?").join(", ")})`;
const INSERT_ONE = `INSERT INTO items VALUES ${ONE_ROW}`;
// Any error ends the whole transaction. OR FAIL spares SQLite a journal to undo the one statement.
const INSERT_MANY = `INSERT OR FAIL INTO items VALUES ${
  Array(ROWS_PER_STATEMENT).fill(ONE_ROW).join(", ")
}`;

/** Gathers new rows of `items`, since running a statement costs more than the row that it adds. */
export class ItemInserts {
  readonly #index: Database;
  #values: SqlValue[] = [];

  constructor(index: Database) {
    this.#index = index;
  }

  add(...row: SqlValue[]): void {
    if (this.#values.push(...row) < COLUMNS * ROWS_PER_STATEMENT) return;
    this.#index.run(INSERT_MANY, ...this.#values);
    this.#values = [];
  }

  flush(): void {
    while (this.#values.length > 0) this.#index.run(INSERT_ONE, ...this.#values.splice(0, COLUMNS));
  }
}
