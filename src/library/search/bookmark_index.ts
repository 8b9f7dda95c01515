import { atStart, inColumn, type Match, sequence } from "../../base/search/match.ts";
import { Vocabulary } from "../../base/search/vocabulary.ts";
import type { Database, SqlValue } from "../../base/storage/sqlite.ts";
import { COLUMN_WEIGHTS, ITEM_TERMS } from "../sources/text_index.ts";
import { columnOf, type Scope } from "./scope.ts";

const MATCHING = `item_terms(?) CROSS JOIN items item ON item.id = item_terms.rowid`;
const BM25 = `bm25(item_terms, ${Object.values(COLUMN_WEIGHTS).join(", ")})`;
// Row numbers depend on the order of past syncs, so equal scores go by place in the source.
const PLACE = "source.source_id, card.section_id, item.position";

/** The questions that ranking asks FTS5 about the bookmarks in a scope. Good for one transaction. */
export class BookmarkIndex {
  readonly vocabulary: Vocabulary;
  readonly #index: Database;
  readonly #scope: Scope;
  #titlesBeyondAscii?: string;

  constructor(index: Database, scope: Scope) {
    this.vocabulary = new Vocabulary(index, ITEM_TERMS);
    this.#index = index;
    this.#scope = scope;
  }

  /** How many bookmarks match, in the whole library. */
  holders(match: Match): number {
    return this.#index.value("SELECT count(*) FROM item_terms(?)", match)!;
  }

  /** BM25's inverse document frequency. */
  rarity(match: Match): number {
    return this.rarityAmong(this.holders(match));
  }

  /** The same, for something that this many bookmarks have. */
  rarityAmong(holders: number): number {
    const all = this.#index.value<number>("SELECT total(bookmarks) FROM sections")!;
    return Math.log((all + 1) / (holders + 0.5));
  }

  /** How many bookmarks in scope match, apart from the rows in `except`. */
  count(match: Match, except: number[] = []): number {
    const { isWholeLibrary, condition: [inScope, parameters] } = this.#scope;
    if (isWholeLibrary && except.length === 0) return this.holders(match);
    return this.#index.value(
      `SELECT count(*) FROM ${MATCHING}
       WHERE ${inScope} AND item.id NOT IN (SELECT value FROM json_each(?))`,
      ...[match, ...parameters, JSON.stringify(except)],
    )!;
  }

  /** Every row that matches, in the whole library and in no order. */
  rows(match: Match): number[] {
    const sql = "SELECT json_group_array(rowid) FROM item_terms(?)";
    return JSON.parse(this.#index.value<string>(sql, match)!);
  }

  /** The rows that BM25 puts first. */
  best(match: Match, limit: number): number[] {
    return this.#select(match, "TRUE", [], limit);
  }

  /** The rows whose title has these terms and no others. */
  titled(terms: string[]): number[] {
    const start = inColumn("title", atStart(sequence(terms)));
    return this.#select(start, "item_terms.title = ?", [terms.join(" ")], -1);
  }

  /** Each row's terms, in the order of `COLUMN_WEIGHTS`, with a space on both sides of each term. */
  columnsOf(rows: number[]): string[][] {
    const columns = ITEM_TERMS.columns.map((column) => `' ' || ${column} || ' '`).join(", ");
    return JSON.parse(
      this.#index.value<string>(
        `SELECT json_group_array(json_array(${columns}))
         FROM json_each(?) wanted CROSS JOIN item_terms ON item_terms.rowid = wanted.value`,
        JSON.stringify(rows),
      )!,
    );
  }

  fieldOf(field: "title" | "url", rows: number[]): string[] {
    return columnOf(this.#index, field, rows);
  }

  /** The titles that may hold Chinese, with spaces between them. */
  titlesBeyondAscii(): string {
    return this.#titlesBeyondAscii ??= this.#index.value<string | null>(
      `SELECT group_concat(title, ' ') FROM items
       WHERE url IS NOT NULL AND octet_length(title) > length(title)`,
    ) ?? "";
  }

  #select(match: Match, condition: string, values: SqlValue[], limit: number): number[] {
    const [inScope, parameters] = this.#scope.condition;
    return this.#index.column(
      `SELECT item.id FROM ${MATCHING}
       CROSS JOIN sections card ON card.id = item.section
       CROSS JOIN sources source ON source.id = card.source
       WHERE ${condition} AND ${inScope} ORDER BY ${BM25}, ${PLACE} LIMIT ?`,
      ...[match, ...values, ...parameters, limit],
    );
  }
}
