import type { Ranking } from "../../library/search/ranking.ts";
import type { FoundPassage } from "../../pages/search/found_passage.ts";

/** What a row says of why it is listed. A full match of a bookmark's own fields says nothing. */
export interface Reason {
  match?: "text" | "meaning";
  /** With a match by meaning. */
  similarity?: number;
  passage?: FoundPassage;
  missing_terms?: string[];
}

/** One stretch of an answer. The tiers of an answer have no bookmark in common. */
export interface Tier {
  total: number;
  /** The first `count` rows, best first. A longer list starts with the shorter one. */
  best(count: number): number[];
  /** Every row, in no order. Rows outside the scope may be among them. */
  all(): number[];
  /** For each of some of those rows, its reason; `undefined` if its text has turned out damaged. */
  reasonsFor(rows: number[]): (Reason | undefined)[];
}

/** The tier of a ranking by the bookmarks' own fields. */
export function fieldTier({ total, best, all, missingTerms }: Ranking): Tier {
  return { total, best, all, reasonsFor: (rows) => missingTerms(rows).map(lacking) };
}

export function lacking(missing_terms: string[]): Reason {
  return missing_terms.length > 0 ? { missing_terms } : {};
}
