import type { Database } from "../../base/storage/sqlite.ts";
import { scanTerms } from "./old_terms.ts";
import { Inverter } from "./inverter.ts";
import { posting } from "./postings.ts";
import { GONE, updateShelves } from "./shelves.ts";
import {
  FIELD_BREAK,
  type Fields,
  fieldsOf,
  type Searchable,
  splitFields,
  Texts,
} from "./texts.ts";
import { combine, markersOf, weighFields } from "./weights.ts";

/**
 * An inverted index in plain tables. Terms that start alike share a shelf, which makes few rows
 * to write, one read for a word with all its forms, and a short scan for the inside of words.
 */
export const TEXT_INDEX_SCHEMA = `
CREATE TABLE search_texts (
  block INTEGER PRIMARY KEY,
  texts TEXT NOT NULL                  -- the folded fields of a run of items
);

CREATE TABLE search_terms (
  prefix TEXT PRIMARY KEY,
  terms TEXT NOT NULL                  -- separated by spaces
);

CREATE TABLE search_postings (         -- apart from the terms, so that a scan of those reads little
  prefix TEXT PRIMARY KEY,
  postings BLOB NOT NULL               -- a packed list for each term
);
`;

/** Bounds the memory that a very large import takes. */
const MAX_PENDING_BOOKMARKS = 250_000;

/**
 * Keeps the index in step with a sync, inside its transaction.
 *
 * @example
 * const writer = new TextIndexWriter(index);
 * writer.remove(row);
 * writer.add(row, renamed);
 * writer.flush();
 */
export class TextIndexWriter {
  readonly #index: Database;
  readonly #texts: Texts;
  readonly #added = new Set<number>();
  /** The old text of removed rows. Most come back with a small change, and only that is filed. */
  readonly #removed = new Map<number, string>();
  #changes = new Inverter();

  constructor(index: Database) {
    this.#index = index;
    this.#texts = new Texts(index);
  }

  add(row: number, bookmark: Searchable): void {
    if (this.#added.size >= MAX_PENDING_BOOKMARKS) this.flush();
    const fields = fieldsOf(bookmark);
    const before = this.#removed.get(row);
    this.#texts.set(row, fields.join(FIELD_BREAK));
    this.#added.add(row);
    this.#removed.delete(row);
    if (before) this.#fileDifference(row, splitFields(before), fields);
    else this.#eachTerm(fields, (term, weight) => this.#changes.add(term, posting(row, weight)));
  }

  /** Takes a bookmark out. A row that is not in the index, such as a folder's, is ignored. */
  remove(row: number): void {
    if (this.#added.has(row) || this.#removed.size >= MAX_PENDING_BOOKMARKS) this.flush();
    const text = this.#texts.get(row);
    if (!text) return;
    this.#texts.set(row, "");
    this.#removed.set(row, text);
  }

  /** Writes what is pending. Call it before the transaction ends. */
  flush(): void {
    for (const [row, text] of this.#removed) {
      this.#eachTerm(splitFields(text), (term) => this.#changes.add(term, posting(row, GONE)));
    }
    this.#texts.save();
    updateShelves(this.#index, this.#changes.invert());
    this.#changes = new Inverter();
    this.#added.clear();
    this.#removed.clear();
  }

  #fileDifference(row: number, oldFields: Fields, newFields: Fields): void {
    const before = this.#weights(oldFields), after = this.#weights(newFields);
    for (const term of new Set([...before.keys(), ...after.keys()])) {
      const weight = after.get(term) ?? GONE;
      if (weight !== before.get(term)) this.#changes.add(term, posting(row, weight));
    }
  }

  #weights(fields: Fields): Map<number, number> {
    const weights = new Map<number, number>();
    this.#eachTerm(fields, (term, weight) => {
      weights.set(term, combine(weights.get(term) ?? 0, weight));
    });
    return weights;
  }

  #eachTerm(fields: Fields, visit: (termNumber: number, weight: number) => void): void {
    weighFields(fields, (field, weightAmong) => {
      const found: number[] = [];
      scanTerms(field, (text, start, end) => found.push(this.#changes.number(text, start, end)));
      const weight = weightAmong(found.length);
      for (const term of found) visit(term, weight);
    });
    for (const term of markersOf(fields)) visit(this.#changes.number(term, 0, term.length), 1);
  }
}
