/** Where each of a query's words stands, for a search in which any of them may match. */
import type { Match } from "../../base/search/match.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { PASSAGE_BITS } from "../index/passages.ts";
import { type Counts, tally } from "./relevance.ts";

export interface BestPassage {
  /** Its ID in the index. */
  row: number;
  /** The sum of the weights of the words in it. */
  weight: number;
}

export class WordHits {
  /** For each word, how many passages of each text have it. */
  readonly counts: Counts[];
  /** For each word, the passages that have it. */
  readonly #rows: number[][];

  constructor(index: Database, words: Match[]) {
    const sql = "SELECT json_group_array(rowid) FROM passage_terms(?)";
    this.#rows = words.map((word) => JSON.parse(index.value<string>(sql, word)!));
    this.counts = this.#rows.map((rows) => tally(rows.map(textOf)));
  }

  /** For each of some texts, the first of the passages whose words weigh most together. */
  bestPassages(textIds: Set<number>, weights: number[]): Map<number, BestPassage> {
    const sums = new Map<number, number>();
    this.#rows.forEach((rows, word) => {
      for (const row of rows) {
        if (textIds.has(textOf(row))) sums.set(row, (sums.get(row) ?? 0) + weights[word]!);
      }
    });
    const best = new Map<number, BestPassage>();
    for (const [row, weight] of [...sums].sort(([a, x], [b, y]) => y - x || a - b)) {
      best.getOrInsert(textOf(row), { row, weight });
    }
    return best;
  }
}

function textOf(passage: number): number {
  return Math.floor(passage / 2 ** PASSAGE_BITS);
}
