/** Searches saved texts by the word rule, passage by passage. */
import { anyOf, type Match } from "../../base/search/match.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { type LoadedText, loadText, textIdOf } from "../index/lookup.ts";
import { PASSAGE_BITS } from "../index/passages.ts";
import { type FoundPassage, readPassages } from "./found_passage.ts";
import { byRelevance, countPassages, type Counts } from "./relevance.ts";
import { allWordsOf } from "./word_rule.ts";

export type { FoundPassage };

/** The passages that match any of some queries. Texts go by their IDs in the index. */
export class PassageSearch {
  /** For each text that matches, how many of its passages do. */
  readonly hits: Counts;
  readonly #countsByQuery: Counts[];

  static of(index: Database, queries: string[]): PassageSearch {
    return new PassageSearch(index, queries.map((query) => allWordsOf(index, query)), queries);
  }

  private constructor(
    private readonly index: Database,
    private readonly matches: Match[],
    private readonly queries: string[],
  ) {
    this.#countsByQuery = matches.map((match) => countPassages(index, match));
    this.hits = matches.length === 1
      ? this.#countsByQuery[0]!
      : countPassages(index, anyOf(matches));
  }

  /** Those of some texts that match, best first. A query that few texts match weighs more. */
  rank(textIds: Iterable<number> = this.hits.keys()): number[] {
    const matching = [...textIds].filter((id) => this.hits.has(id));
    return byRelevance(this.index, matching, this.#countsByQuery);
  }

  /** The best passages of each text, best first. A text that turns out damaged is left out. */
  passagesIn(textIds: number[], most: number): Map<number, FoundPassage[]> {
    const rows = this.index.column<number>(
      `SELECT rowid FROM passage_terms(?)
       WHERE rowid >> ${PASSAGE_BITS} IN (SELECT value FROM json_each(?))
       ORDER BY bm25(passage_terms), rowid`,
      anyOf(this.matches),
      JSON.stringify(textIds),
    );
    const rowsByText = Map.groupBy(rows, (row) => Math.floor(row / 2 ** PASSAGE_BITS));
    const found = new Map<number, FoundPassage[]>();
    for (const textId of textIds) {
      const best = (rowsByText.get(textId) ?? []).slice(0, most);
      const passages = readPassages(this.index, textId, best, this.queries);
      if (passages) found.set(textId, passages);
    }
    return found;
  }
}

/**
 * Sorts texts, given by their hashes, by whether they match any of the queries. One that is damaged
 * or not in the index is `unsearched`. Every file is checked, since a caller may rely on a miss.
 * `onMiss` is given each text that does not match, while it is in memory.
 */
export function screenTexts(
  index: Database,
  hashes: string[],
  queries: string[],
  onMiss: (text: LoadedText) => void = () => {},
): Record<"matching" | "notMatching" | "unsearched", string[]> {
  const { hits } = PassageSearch.of(index, queries);
  const sorted = Object.groupBy(hashes, (hash) => {
    const id = textIdOf(index, hash);
    const text = id === undefined ? undefined : loadText(index, id);
    if (!text) return "unsearched";
    if (hits.has(id!)) return "matching";
    onMiss(text);
    return "notMatching";
  });
  return { matching: [], notMatching: [], unsearched: [], ...sorted };
}

/** The passages of one text that match, best first; `undefined` if the text cannot be searched. */
export function matchingPassages(
  index: Database,
  sha256: string,
  queries: string[],
  most = Infinity,
): FoundPassage[] | undefined {
  const id = textIdOf(index, sha256);
  if (id === undefined) return undefined;
  return PassageSearch.of(index, queries).passagesIn([id], most).get(id);
}
