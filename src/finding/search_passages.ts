/** Answers `search_passages`: which of some pages speak of something, and where. */
import { pageOf, type PageRequest } from "../base/results/paging.ts";
import type { Database } from "../base/storage/sqlite.ts";
import { savedUrls } from "../pages/index/lookup.ts";
import { type FoundPassage, PassageSearch } from "../pages/search/passages.ts";
import { type Cautions, cautionsOf } from "../pages/store/saved_text.ts";
import type { Context } from "../settings/context.ts";
import { LastScope, type ScopeCounts } from "./scope.ts";

export interface PassageRequest extends PageRequest {
  queries: string[];
  per_page: number;
}

export interface PageWithPassages extends Cautions {
  url: string;
  title: string | null;
  /** How many of its passages match. Only the best are shown. */
  hits: number;
  passages: FoundPassage[];
  /** Given if no words match, but its opening is near in meaning. `total` leaves it out. */
  match?: "meaning";
  sha256: string;
  retrieved_at: string;
}

export interface PassageResults {
  scope: ScopeCounts;
  /** The pages that match. */
  total: number;
  pages: PageWithPassages[];
  next_offset: number | null;
}

/** Searches the newest text of each URL. Without `urls`, it searches every saved page. */
export function searchPassages(
  context: Context,
  index: Database,
  urls: string[] | undefined,
  request: PassageRequest,
): PassageResults {
  const { queries, per_page } = request;
  const { counts, pagesByText } = context.resources.use(LastScope, context)
    .of(index, urls ?? savedUrls(index));
  const search = PassageSearch.of(index, queries);
  const matching = search.rank(pagesByText.keys()).flatMap((id) => pagesByText.get(id)!);
  const { rows: shown, total, next_offset } = pageOf(matching, request);
  const passages = search.passagesIn(shown.map(({ text_id }) => text_id), per_page);
  // The index now knows that the text is damaged, so a second try counts it and shows another.
  if (shown.some(({ text_id }) => !passages.has(text_id))) {
    return searchPassages(context, index, urls, request);
  }
  return {
    scope: counts,
    total,
    pages: shown.map(({ url, title, text_id, sha256, retrieved_at, caveats }) => ({
      url,
      title,
      hits: search.hits.get(text_id)!,
      passages: passages.get(text_id)!,
      sha256,
      retrieved_at,
      ...cautionsOf(caveats),
    })),
    next_offset,
  };
}
