import type { Database } from "../storage/sqlite.ts";
import { formTest, rootOf, unstemmedForms } from "./word_forms.ts";
import type { TextTable } from "./text_index.ts";

/** Each table's words, one to a line. A server searches these far faster than SQLite reads rows. */
const wholeLists = new WeakMap<Database, Map<string, { version: string; words: string }>>();

/**
 * The words of a text table, for what FTS5 cannot look up. Unspaced terms are not among them, and a
 * word may be listed although its last row has been removed.
 */
export class Vocabulary {
  readonly #database: Database;
  readonly #table: string;

  constructor(database: Database, { name }: TextTable) {
    this.#database = database;
    this.#table = `${name}_words`;
  }

  /** Those of some words that are listed. */
  among(words: string[]): string[] {
    return this.#where("word IN (SELECT value FROM json_each(?))", JSON.stringify(words));
  }

  startingWith(start: string): string[] {
    return this.#where("word >= ?1 AND word < ?1 || char(0x10ffff)", start);
  }

  /** The words that hold `part` anywhere. */
  holding(part: string): string[] {
    const words = this.#wholeList(), found: string[] = [];
    for (let at = words.indexOf(part); at >= 0 && at < words.length;) {
      const end = words.indexOf("\n", at);
      found.push(words.slice(words.lastIndexOf("\n", at - 1) + 1, end));
      at = words.indexOf(part, end + 1);
    }
    return found;
  }

  /** The words that fit one of some GLOB patterns. No word has a wildcard in it. */
  fitting(patterns: string[]): string[] {
    return this.#where(patterns.map(() => "word GLOB ?").join(" OR "), ...patterns);
  }

  /** The other forms of a word, such as `parse` and `parsed` for `parsing`. */
  formsOf(word: string, language?: "german"): string[] {
    const root = rootOf(word, language);
    const stemmed = root === undefined ? [] : this.startingWith(root);
    const others = unstemmedForms(word);
    return [
      ...stemmed.filter(formTest(word, language)),
      ...others.length ? this.among(others) : [],
    ];
  }

  /** The word itself, if it is listed, and its other forms. */
  withForms(word: string): string[] {
    return [...this.among([word]), ...this.formsOf(word)];
  }

  #where(condition: string, ...parameters: string[]): string[] {
    return this.#lines(condition, ...parameters).split("\n").slice(0, -1);
  }

  /** One text is far quicker to hand over than many rows. */
  #lines(condition: string, ...parameters: string[]): string {
    return this.#database.value(
      `SELECT coalesce(group_concat(word, char(10)) || char(10), '')
       FROM ${this.#table} WHERE ${condition}`,
      ...parameters,
    )!;
  }

  #wholeList(): string {
    const version = this.#database
      .value<string>("SELECT data_version || ' ' || total_changes() FROM pragma_data_version")!;
    const lists = wholeLists.getOrInsert(this.#database, new Map());
    if (lists.get(this.#table)?.version !== version) {
      lists.set(this.#table, { version, words: this.#lines("TRUE") });
    }
    return lists.get(this.#table)!.words;
  }
}
