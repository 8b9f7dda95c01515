import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";

/** What search sees of a bookmark. */
export interface Searchable {
  title: string;
  url: string;
  note?: string | null;
  tags: readonly string[];
  folderPath: readonly string[];
}

/** A bookmark's folded text, field by field. */
export type Fields = [title: string, url: string, folder: string, note: string, ...tags: string[]];

export const FIELD_BREAK = "\x1f";
const ROW_BREAK = "\x1e";
// deno-lint-ignore no-control-regex
const RESERVED = /[\0\x1e\x1f]/g;

/** SQLite takes longer over a row than over its bytes, so neighbours share one. */
const ROWS_PER_BLOCK = 32;

/** Folds a field, or something to seek in one. No match can span a {@link FIELD_BREAK}. */
export function foldField(text: string): string {
  return text && fold(text).replace(RESERVED, "\ufffd");
}

export function fieldsOf({ title, url, folderPath, note, tags }: Searchable): Fields {
  return [title, url, folderPath.join(" / "), note ?? "", ...tags].map(foldField) as Fields;
}

export function splitFields(text: string): Fields {
  return text.split(FIELD_BREAK) as Fields;
}

/** The folded text of each bookmark, by its row. Good for one transaction. */
export class Texts {
  readonly #index: Database;
  readonly #changed = new Map<number, string[]>();
  #lastRead?: { block: number; texts: string[] };

  constructor(index: Database) {
    this.#index = index;
  }

  /** A bookmark's fields, parted by {@link FIELD_BREAK}. Empty if the row is no bookmark. */
  get(row: number): string {
    return this.#block(Math.floor(row / ROWS_PER_BLOCK))[row % ROWS_PER_BLOCK]!;
  }

  /** Every row whose text holds `folded`, found by reading them all. */
  scan(folded: string): number[] {
    const rows: number[] = [];
    const stored = this.#index.prepare("SELECT block, texts FROM search_texts ORDER BY block");
    for (const { block, texts } of stored.iterate() as Iterable<{ block: number; texts: string }>) {
      if (!texts.includes(folded)) continue;
      texts.split(ROW_BREAK).forEach((text, place) => {
        if (text && text.includes(folded)) rows.push(block * ROWS_PER_BLOCK + place);
      });
    }
    return rows;
  }

  set(row: number, text: string): void {
    const block = Math.floor(row / ROWS_PER_BLOCK);
    const texts = this.#block(block);
    texts[row % ROWS_PER_BLOCK] = text;
    this.#changed.set(block, texts);
  }

  save(): void {
    for (const [block, texts] of this.#changed) {
      if (texts.some(Boolean)) {
        this.#index.run("REPLACE INTO search_texts VALUES (?, ?)", block, texts.join(ROW_BREAK));
      } else this.#index.run("DELETE FROM search_texts WHERE block = ?", block);
    }
    this.#changed.clear();
  }

  #block(block: number): string[] {
    if (this.#lastRead?.block !== block) {
      const texts = this.#changed.get(block) ??
        this.#index.value<string>("SELECT texts FROM search_texts WHERE block = ?", block)
          ?.split(ROW_BREAK) ??
        Array<string>(ROWS_PER_BLOCK).fill("");
      this.#lastRead = { block, texts };
    }
    return this.#lastRead.texts;
  }
}
