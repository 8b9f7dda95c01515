/** Where each of a query's words stands, for a search in which any of them may match. */
import type { Match } from "../../base/search/match.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { PASSAGE_BITS } from "../index/passages.ts";
import { type Counts, tally } from "./relevance.ts";

const ROWS_PER_TEXT = 2 ** PASSAGE_BITS;

export interface BestPassage {
  /** Its ID in the index. */
  row: number;
  /** The sum of the weights of the words in it. */
  weight: number;
  words: number;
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
    const passages = new Map<number, BestPassage>();
    this.#rows.forEach((rows, word) => {
      for (const row of rows) {
        if (!textIds.has(textOf(row))) continue;
        const passage = passages.getOrInsert(row, { row, weight: 0, words: 0 });
        passage.weight += weights[word]!;
        passage.words++;
      }
    });
    const best = new Map<number, BestPassage>();
    for (const one of [...passages.values()].sort((a, b) => b.weight - a.weight || a.row - b.row)) {
      best.getOrInsert(textOf(one.row), one);
    }
    return best;
  }
}

function textOf(passage: number): number {
  return Math.floor(passage / ROWS_PER_TEXT);
}
