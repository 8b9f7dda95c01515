import type { Database } from "../storage/sqlite.ts";
import { formTest, rootOf } from "./word_forms.ts";
import type { TextTable } from "./text_index.ts";

/**
 * The words of a text table, for what FTS5 cannot look up. Unspaced terms are not among them, and a
 * word may be listed although its last row has been removed.
 */
export class Vocabulary {
  readonly #database: Database;
  readonly #select: string;

  constructor(database: Database, { name }: TextTable) {
    this.#database = database;
    // One text is far quicker to hand over than many rows.
    this.#select = `SELECT group_concat(word, ' ') FROM ${name}_words WHERE`;
  }

  /** Those of some words that are listed. */
  among(words: string[]): string[] {
    return this.#where("word IN (SELECT value FROM json_each(?))", JSON.stringify(words));
  }

  startingWith(start: string): string[] {
    return this.#where("word >= ?1 AND word < ?1 || char(0x10ffff)", start);
  }

  /** The words that hold `part` anywhere. This reads the whole list. */
  holding(part: string): string[] {
    return this.#where("instr(word, ?)", part);
  }

  /** The other forms of a word, such as `parse` and `parsed` for `parsing`. */
  formsOf(word: string): string[] {
    const root = rootOf(word);
    return root === undefined ? [] : this.startingWith(root).filter(formTest(word));
  }

  #where(condition: string, ...parameters: string[]): string[] {
    return this.#database.value<string | null>(`${this.#select} ${condition}`, ...parameters)
      ?.split(" ") ?? [];
  }
}
