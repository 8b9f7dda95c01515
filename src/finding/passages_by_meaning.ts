/** Adds to an answer of `search_passages` the pages whose opening is near to a query in meaning. */
import type { Database } from "../base/storage/sqlite.ts";
import { urlKey } from "../base/url.ts";
import { savedUrls } from "../pages/index/lookup.ts";
import { PASSAGE_BITS } from "../pages/index/passages.ts";
import { readPassages } from "../pages/search/found_passage.ts";
import { cautionsOf } from "../pages/store/saved_text.ts";
import type { Context } from "../settings/context.ts";
import { ask, type Asked, askOrWarn, isSetUp } from "./meaning/ask.ts";
import { markOf, nearest } from "./meaning/nearest.ts";
import { LastScope, type PageScope } from "./scope.ts";
import {
  type PageWithPassages,
  type PassageRequest,
  type PassageResults,
  searchPassages,
} from "./search_passages.ts";

/** Unless it is asked for, meaning only follows fewer matches than this, with a few pages. */
const FEW_MATCHES = 3, MOST_UNASKED = 5;

/** `total` counts by words alone, whatever is shown. `gaps` are warnings. */
export async function searchWithMeaning(
  context: Context,
  index: Database,
  urls: string[] | undefined,
  request: PassageRequest & { in?: "words" | "meaning" },
): Promise<PassageResults & { gaps: string[] }> {
  const { queries, offset, limit, per_page } = request;
  const found = searchPassages(context, index, urls, request), isAlone = request.in === "meaning";
  const fallsShort = request.in === undefined && offset === 0 && found.scope.searched > 0 &&
    found.total < Math.min(FEW_MATCHES, limit) && !queries.every((query) => query.includes('"'));
  if (!isAlone && !(fallsShort && isSetUp(context))) return { ...found, gaps: [] };

  const asked = await (isAlone ? ask : askOrWarn)(context, queries);
  if (!asked.meaning) return { ...found, gaps: asked.warnings };
  const scope = context.resources.use(LastScope, context).of(index, urls ?? savedUrls(index));
  const byWords = isAlone ? [] : found.pages;
  const near = pagesNear(index, scope, asked, per_page)
    .filter(({ url }) => byWords.every((page) => page.url !== url))
    .drop(offset).take(isAlone ? limit + 1 : Math.min(MOST_UNASKED, limit - found.total)).toArray();
  return {
    ...found,
    pages: [...byWords, ...near.slice(0, limit)],
    next_offset: near.length > limit ? offset + limit : null,
    gaps: asked.warnings,
  };
}

/** Nearest first. Each shows its first passage, which is what the model has read. */
function pagesNear(
  index: Database,
  { pagesByText }: PageScope,
  { meaning: { space }, questions }: Asked,
  perPage: number,
): IteratorObject<PageWithPassages> {
  const points = [...pagesByText.values()].flat().flatMap((page) => {
    const point = space.page(urlKey(page.url));
    return point ? { ...point, page } : [];
  });
  const near = questions.flatMap((question) => nearest(points, question))
    .sort((a, b) => b.similarity - a.similarity);
  return Map.groupBy(near, ({ point }) => point).values().flatMap(([found]) => {
    const { text_id, caveats, ...page } = found!.point.page;
    const passages = readPassages(index, text_id, [text_id * 2 ** PASSAGE_BITS], [])?.slice(
      0,
      perPage,
    );
    const cautions = cautionsOf(caveats);
    return passages ? [{ ...page, ...markOf(found!), hits: 0, passages, ...cautions }] : [];
  });
}
