/** Puts the bookmarks that match in order, only as far as they are read. */
import { allOf, anyOf, inColumn, type Match } from "../../base/search/match.ts";
import { similarityKey } from "../sources/addresses.ts";
import type { BookmarkIndex } from "./bookmark_index.ts";
import { matchOf, type Requirement, WORTH } from "./requirements.ts";
import { missingTerms, scorer } from "./scoring.ts";

export interface Correction {
  typed: string;
  tried: string[];
}

export interface Ranking {
  total: number;
  corrections: Correction[];
  /** The first `count` rows, best first. A longer list starts with the shorter one. */
  best(count: number): number[];
  /** Every row, in no order, which is far quicker. Rows outside the scope may be among them. */
  all(): number[];
  /** For each of some of those rows, what it lacks of the query. */
  missingTerms(rows: number[]): string[][];
}

/** What rows are scored by. */
export interface Sought {
  requirements: Requirement[];
  /** The terms of the query, in the order in which they were typed. */
  terms: string[];
}

/** This many pages are scored again. A second bookmark of one of them goes after them all. */
const PAGES_SCORED = 100;
const ROWS_READ_FOR_PAGES = 400;

/** Ranks all that `match` finds, after the `leading` rows, which need not match. */
export function rankMatches(
  bookmarks: BookmarkIndex,
  sought: Sought,
  match: Match,
  leading: number[] = [],
): Ranking {
  const total = leading.length + bookmarks.count(match, leading);
  const leads = new Set(leading);
  // BM25 alone would let rare longer words crowd out the titles that have the very words.
  const inTitle = sought.requirements.filter(({ optional }) => !optional).map(({ ways }) => {
    const whole = matchOf({ ways: ways.filter(({ worth }) => worth >= WORTH.otherSpelling) });
    return anyOf([inColumn("title", whole), inColumn("spellings", whole)]);
  });
  return {
    total,
    corrections: [],
    best(count) {
      const wanted = Math.min(total, Math.max(count, ROWS_READ_FOR_PAGES));
      let rows = leading;
      for (const tier of [allOf(inTitle), match]) {
        if (rows.length < wanted) rows = [...new Set(rows.concat(bookmarks.best(tier, wanted)))];
      }
      return reordered(bookmarks, sought, rows, leads).slice(0, count);
    },
    all: () => [...leading, ...bookmarks.rows(match)],
    missingTerms: (rows) =>
      bookmarks.columnsOf(rows).map((columns, at) =>
        leads.has(rows[at]!) ? [] : missingTerms(sought.requirements, columns)
      ),
  };
}

/** A ranking of rows that are in order already, and lack nothing. */
export function listed(rows: number[]): Ranking {
  return {
    total: rows.length,
    corrections: [],
    best: (count) => rows.slice(0, count),
    all: () => rows,
    missingTerms: (some) => some.map(() => []),
  };
}

/** Moves one bookmark of each of the best pages to the front, in the order of their scores. */
export function reordered(
  bookmarks: BookmarkIndex,
  { requirements, terms }: Sought,
  rows: number[],
  leads: ReadonlySet<number> = new Set(),
): number[] {
  if (rows.length < 2) return rows;
  const pages = new Map<string, number>();
  bookmarks.fieldOf("url", rows.slice(0, ROWS_READ_FOR_PAGES)).forEach((url, at) => {
    if (pages.size < PAGES_SCORED) pages.getOrInsert(similarityKey(url), rows[at]!);
  });
  const firsts = [...pages.values()];
  const score = scorer(bookmarks, requirements, terms);
  const scored = bookmarks.columnsOf(firsts).map((columns, at) => {
    const row = firsts[at]!;
    return { row, score: leads.has(row) ? Number.MAX_VALUE : score(columns) };
  });
  return [...new Set([...scored.sort((a, b) => b.score - a.score).map(({ row }) => row), ...rows])];
}
