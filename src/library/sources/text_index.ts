/** What search knows of each bookmark. It is written in the same transaction as the items. */
import {
  eraseRemoved,
  type TextTable,
  textTableSchema,
  TextTableWriter,
} from "../../base/search/text_index.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { otherSpellings } from "./other_spellings.ts";

export interface Searchable {
  title: string;
  url: string;
  note?: string | null;
  tags: readonly string[];
  folderPath: readonly string[];
}

/** The columns of terms, each with what a match in it is worth. `spellings` are of the title. */
export const COLUMN_WEIGHTS = { title: 4, spellings: 3, tags: 2, note: 1, folder: 1, url: 1 };

export const ITEM_TERMS: TextTable = {
  name: "item_terms",
  columns: Object.keys(COLUMN_WEIGHTS),
  keepsTerms: true,
};

export const TEXT_INDEX_SCHEMA = `${textTableSchema(ITEM_TERMS)}
CREATE TABLE item_texts (
  id INTEGER PRIMARY KEY,
  text TEXT NOT NULL                   -- the folded fields, title first, for literal search
);
`;

const FIELD_BREAK = "\x1f";
// deno-lint-ignore no-control-regex
const RESERVED = /[\0\x1f]/g;

/** A `data:` or `javascript:` URL can be a megabyte of noise. Only its start becomes terms. */
const MAX_URL_LENGTH = 2000;
const MAX_PENDING_BOOKMARKS = 20_000;

/** Folds a field, or something to seek in one. No match can span a {@link FIELD_BREAK}. */
export function foldField(text: string): string {
  return text && fold(text).replace(RESERVED, "\ufffd");
}

/**
 * Keeps the index in step with a sync. Changes are gathered and written together, because FTS5
 * writes a new segment whenever a row is out of order or a statement on `items` comes between.
 */
export class TextIndexWriter {
  readonly #index: Database;
  readonly #added = new Map<number, Searchable>();
  readonly #removed = new Set<number>();

  constructor(index: Database) {
    this.#index = index;
  }

  add(row: number, bookmark: Searchable): void {
    if (this.#added.set(row, bookmark).size >= MAX_PENDING_BOOKMARKS) this.flush();
  }

  remove(row: number): void {
    if (!this.#added.delete(row)) this.#removed.add(row);
  }

  /** Writes what is pending. Call it before the transaction ends. */
  flush(): void {
    const terms = new TextTableWriter(this.#index, ITEM_TERMS);
    for (const row of Float64Array.from(this.#removed).sort()) {
      terms.remove(row);
      this.#index.run("DELETE FROM item_texts WHERE id = ?", row);
    }
    for (const row of Float64Array.from(this.#added.keys()).sort()) {
      const bookmark = this.#added.get(row)!;
      const title = foldField(bookmark.title), url = foldField(bookmark.url);
      const note = foldField(bookmark.note ?? ""), tags = bookmark.tags.map(foldField);
      const folder = foldField(bookmark.folderPath.join(" / "));
      terms.add(row, [
        title,
        otherSpellings(bookmark.title),
        tags.join(" "),
        note,
        folder,
        readableUrl(url),
      ]);
      const text = [title, url, folder, note, ...tags].join(FIELD_BREAK);
      this.#index.run("INSERT INTO item_texts VALUES (?, ?)", row, text);
    }
    terms.flush();
    this.#added.clear();
    this.#removed.clear();
  }
}

/** Takes out of the file what is left of every bookmark that was ever removed. */
export function eraseRemovedBookmarks(index: Database): void {
  eraseRemoved(index, ITEM_TERMS);
}

/** The start of a URL, followed by its percent-encoded parts as the address bar shows them. */
function readableUrl(wholeUrl: string): string {
  const url = wholeUrl.slice(0, MAX_URL_LENGTH);
  if (!url.includes("%")) return url;
  const encoded = url.split(/[/?&=#]/).filter((part) => part.includes("%"));
  return `${url} ${fold(new URLSearchParams(`text=${encoded.join(" ")}`).get("text")!)}`;
}
