/** Searches saved texts by the word rule, passage by passage. */
import { anyOf, type Match } from "../../base/search/match.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { stretchAround } from "../../base/text/snippet.ts";
import { piecesOf } from "../../base/text/terms.ts";
import {
  type LoadedText,
  loadText,
  pagesWithText,
  type SavedPage,
  textIdOf,
} from "../index/lookup.ts";
import { type Passage, PASSAGE_BITS } from "../index/passages.ts";
import { passageId, type Span } from "./passage_id.ts";
import { byRelevance, countPassages, type Counts } from "./relevance.ts";
import { allWordsOf, eachWordOf } from "./word_rule.ts";

/** Only text without any space or stop makes a passage longer than this. A part of it is shown. */
const LONGEST_SHOWN = { length: 2000, lead: 500 };

export interface FoundPassage {
  id: string;
  heading: string | null;
  /** Exactly as it stands in the saved text. */
  text: string;
}

/** The passages that match any of some queries. Texts go by their IDs in the index. */
export class PassageSearch {
  /** For each text that matches, how many of its passages do. */
  readonly hits: Counts;
  readonly #countsByQuery: Counts[];

  static of(index: Database, queries: string[]): PassageSearch {
    return new PassageSearch(index, queries.map((query) => allWordsOf(index, query)), queries);
  }

  /** Each word of the query counts as a query of its own. */
  static ofAnyWord(index: Database, query: string): PassageSearch {
    return new PassageSearch(index, eachWordOf(index, query), [query]);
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
      const passages = (rowsByText.get(textId) ?? []).slice(0, most)
        .flatMap((row) => this.index.all<Passage>("SELECT * FROM passages WHERE id = ?", row));
      const text = loadText(this.index, textId);
      if (!text) continue;
      found.set(
        textId,
        passages.map((passage) => {
          const span = this.#shownPart(text.body, passage);
          const { heading } = passage;
          return {
            id: passageId(text, span),
            heading,
            text: text.body.slice(span.start, span.end),
          };
        }),
      );
    }
    return found;
  }

  #shownPart(body: string, { start, end }: Span): Span {
    if (end - start <= LONGEST_SHOWN.length) return { start, end };
    const words = this.queries.flatMap((query) => piecesOf(fold(query))).map(({ text }) => text);
    const part = stretchAround(body.slice(start, end), words, LONGEST_SHOWN);
    const from = body.indexOf(part, start);
    return { start: from, end: from + part.length };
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

/**
 * The pages whose text best fits a query of which any word may match, each with its best passage.
 * `accepts` narrows them by their URLs. A text that turns out damaged makes the list shorter.
 */
export function bestPages(
  index: Database,
  query: string,
  { limit, accepts = () => true }: { limit: number; accepts?: (url: string) => boolean },
): (SavedPage & { passage: FoundPassage })[] {
  const search = PassageSearch.ofAnyWord(index, query);
  const pages = search.rank().values().flatMap((id) => pagesWithText(index, id))
    .filter(({ url }) => accepts(url)).take(limit).toArray();
  const passages = search.passagesIn(pages.map(({ text_id }) => text_id), 1);
  return pages.flatMap((page) =>
    (passages.get(page.text_id) ?? []).map((passage) => ({ ...page, passage }))
  );
}
