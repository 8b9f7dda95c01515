/** Counts and ranks whole texts. FTS5 cannot, since its rows are passages. */
import type { Match } from "../../base/search/match.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { countTexts } from "../index/lookup.ts";
import { PASSAGE_BITS } from "../index/passages.ts";

// The usual constants of BM25.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

/** For each text, by its ID, how often something occurs in it. */
export type Counts = Map<number, number>;

/** Counts the text IDs in the JSON list that a query gives, which is far quicker than rows. */
export function countIds(index: Database, sql: string, parameter: string): Counts {
  return tally(JSON.parse(index.value<string>(sql, parameter)!));
}

export function tally(ids: number[]): Counts {
  const counts: Counts = new Map();
  for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}

/** How many passages of each text match. */
export function countPassages(index: Database, match: Match): Counts {
  return countIds(
    index,
    `SELECT json_group_array(rowid >> ${PASSAGE_BITS}) FROM passage_terms(?)`,
    match,
  );
}

/** Orders texts by BM25, given the counts of each thing sought. Ties keep their order. */
export function byRelevance(index: Database, ids: number[], sought: Counts[]): number[] {
  if (ids.length < 2) return ids;
  const rarities = raritiesOf(index, sought), dampings = dampingsOf(index, ids);
  return ids.map((id, at) => {
    const score = sought.reduce((sum, counts, term) => {
      const count = counts.get(id) ?? 0;
      return sum + rarities[term]! * count / (count + dampings[at]!);
    }, 0);
    return { id, score };
  }).sort((a, b) => b.score - a.score).map(({ id }) => id);
}

/** BM25's inverse document frequency of each thing sought. */
export function raritiesOf(index: Database, sought: Counts[]): number[] {
  const total = countTexts(index);
  return sought.map(({ size }) => Math.log(1 + (total - size + 0.5) / (size + 0.5)));
}

/**
 * For each text, how often a word must occur in it to earn half of the most that the word can add
 * to a score. A long text needs more occurrences than a short one.
 */
export function dampingsOf(index: Database, ids: number[]): number[] {
  const meanLength = index.value<number>("SELECT avg(length) FROM texts")!;
  const lengths: number[] = JSON.parse(
    index.value<string>(
      `SELECT json_group_array(length) FROM json_each(?) wanted
       LEFT JOIN texts ON texts.id = wanted.value`,
      JSON.stringify(ids),
    )!,
  );
  return lengths.map((length) =>
    SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length / meanLength)
  );
}
