/** Answers a query with one ranked list from the library and the saved pages. */
import { say, type Sentence, tool } from "../../base/message.ts";
import { pageAt, type PageRequest } from "../../base/results/paging.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { type BookmarkRow, resultRows } from "../../library/search/bookmarks.ts";
import { PASTED_URL } from "../../library/search/clauses.ts";
import type { Pinyin } from "../../library/search/pinyin.ts";
import { type Condition, hasOperators } from "../../library/search/query.ts";
import { FEW_MATCHES, Ranker } from "../../library/search/ranker.ts";
import { type Correction, listed } from "../../library/search/ranking.ts";
import { byDate, type DateOrder, type Filters, Scope } from "../../library/search/scope.ts";
import type { Results } from "../../library/search/search.ts";
import type { ScopeCounts } from "../scope.ts";
import { type Nearby, withMeaning } from "./meaning_tier.ts";
import { savedBookmarks } from "./saved_bookmarks.ts";
import { TextMatches } from "./text_matches.ts";
import { fieldTier, type Reason, type Tier } from "./tier.ts";

const HOW_TO_GET_TEXT = say`No page text was searched. To save it, use ${tool("save_pages")}.`;

export interface FindRequest extends Filters, PageRequest {
  query: string;
  /** `words` is both `bookmarks` and `text`. By default, meaning helps where those fall short. */
  in?: "words" | "bookmarks" | "text" | "meaning";
  /** In place of the best match first, within each tier. */
  sort?: DateOrder;
}

/** What there is to search. Without `pages`, no page has text. */
export interface Indexes {
  library: Database;
  pages?: Database;
  /** From `pinyinFor(query)`. */
  pinyin?: Pinyin;
  /** Called only if the answer needs meaning. */
  nearby?: Nearby;
}

export type FoundRow = BookmarkRow & Reason;

export interface QueryResults extends Results<FoundRow> {
  /** Given when the query has an operator. */
  understood?: Condition[];
  corrections?: Correction[];
  /** Given when other rows follow: how many at the start have everything in their own fields. */
  full_matches?: number;
  /** How many of the pages that pass the filters have text. Given only if text was searched. */
  scope?: ScopeCounts;
  hint?: Sentence;
}

export function find(indexes: Indexes, request: FindRequest): QueryResults {
  const { library, pages, pinyin, nearby } = indexes;
  const ranker = new Ranker(library, request.query, new Scope(library, request), pinyin);
  const withFields = request.in !== "text" && request.in !== "meaning";
  const saved = request.in === "bookmarks" || request.in === "meaning"
    ? undefined
    : savedBookmarks(library, ranker.scope, pages);
  // Someone who pastes a URL wants that page, not one that mentions it.
  const text = pages && saved?.counts.searched && !(withFields && PASTED_URL.test(request.query))
    ? new TextMatches({ library, pages, ranker, rowsByText: saved.rowsByText, withFields })
    : undefined;
  const { tiers: byWords, corrections } = tiersOf(ranker, text, withFields);
  const tiers = nearby ? withMeaning(byWords, ranker, nearby, request.in === "meaning") : byWords;

  const rows = pageOfTiers(library, ranker.scope, tiers, request);
  // The index now knows that a text is damaged, so a second try counts it and shows another.
  if (!rows) return find(indexes, request);
  const total = tiers.reduce((sum, tier) => sum + tier.total, 0), full = tiers[0]!.total;
  return {
    ...hasOperators(ranker.conditions) && { understood: ranker.conditions },
    ...corrections.length > 0 && { corrections },
    ...full > 0 && total > full && { full_matches: full },
    total,
    results: rows,
    next_offset: pageAt(rows, request.offset, total).next_offset,
    ...saved && { scope: saved.counts },
    ...saved?.counts.searched === 0 && saved.counts.urls > 0 && { hint: HOW_TO_GET_TEXT },
  };
}

/** The first tier is always that of the full matches of the bookmarks' own fields. */
function tiersOf(
  ranker: Ranker,
  text: TextMatches | undefined,
  withFields: boolean,
): { tiers: Tier[]; corrections: Correction[] } {
  const none = listed([]);
  const full = withFields ? ranker.fullMatches() : none;
  const after = (corrections: Correction[], ...tiers: Tier[]): ReturnType<typeof tiersOf> => (
    { tiers: [fieldTier(full), ...tiers], corrections }
  );
  if (!text || text.addsNothing) {
    const close = withFields ? ranker.closeMatches(full) : none;
    return after(close.corrections, fieldTier(close));
  }
  if (!withFields) return after([], text.tier(none, none, text.hasComplete ? "most" : "any"));
  if (full.total > 0 || text.hasComplete) {
    const partial = full.total < FEW_MATCHES ? "most" : "none";
    return after([], text.tier(full, ranker.nearMisses(full), partial));
  }
  // No page has the query as it was typed, so now it may be mistyped.
  const respelled = ranker.respelledMatches();
  if (respelled.total > 0) {
    return after(respelled.corrections, fieldTier(respelled), text.tier(respelled, none, "most"));
  }
  const some = ranker.partialMatches((word) => text.knows(word));
  return after(some.corrections, text.tier(none, some, "any"));
}

/** The rows that were asked for, or `undefined` if the text of one has turned out damaged. */
function pageOfTiers(
  library: Database,
  scope: Scope,
  tiers: Tier[],
  { offset, limit, sort }: FindRequest,
): FoundRow[] | undefined {
  const found: FoundRow[] = [];
  let start = offset;
  for (const tier of tiers) {
    const end = start + limit - found.length;
    if (start < Math.min(end, tier.total)) {
      const rows = byDate(library, tier.best(sort ? tier.total : end), sort).slice(start, end);
      const reasons = tier.reasonsFor(rows);
      if (reasons.includes(undefined)) return undefined;
      found.push(
        ...resultRows(library, rows, scope).map((row, at) => ({ ...row, ...reasons[at] })),
      );
    }
    start = Math.max(0, start - tier.total);
  }
  return found;
}
