import { notFound } from "../../base/errors.ts";
import { pageOf, type PageRequest } from "../../base/results/paging.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { urlKey } from "../../base/url.ts";
import { type BookmarkRow, resultRows } from "../../library/search/bookmarks.ts";
import { byDate, type DateOrder, type Filters, Scope } from "../../library/search/scope.ts";
import type { Results } from "../../library/search/search.ts";
import { similarityKey } from "../../library/sources/addresses.ts";
import { LEAST_SIMILARITY, markOf, type MeaningMark, nearest, pointsIn } from "./nearest.ts";
import type { Space } from "./space.ts";

const MOST_SIMILAR = 50;

export interface SimilarRequest extends Filters, PageRequest {
  like: string;
  sort?: DateOrder;
}

export type SimilarResults = Results<BookmarkRow & MeaningMark>;

/** The bookmarks nearest to a bookmarked or saved page, other than its own. */
export function similar(
  library: Database,
  space: Space,
  request: SimilarRequest,
): SimilarResults {
  const { like, sort } = request, key = urlKey(like);
  const loosely = similarityKey(/^[a-z][\w+.-]*:(?!\d)/i.test(like) ? like : `https://${like}`);
  const isThatPage = (point: { key: string }): boolean => similarityKey(point.key) === loosely;
  const origin = space.bookmarks.find((point) => point.key === key) ?? space.page(key) ??
    space.bookmarks.find(isThatPage);
  if (!origin) {
    throw notFound(like, `No bookmark or saved page that is embedded has the URL ${like}.`);
  }
  const scope = new Scope(library, request);
  const near = new Map(
    nearest(pointsIn(space, scope), { vector: origin.vector, least: LEAST_SIMILARITY }).values()
      .filter(({ point }) => point.key !== origin.key && !isThatPage(point)).take(MOST_SIMILAR)
      .map((found) => [found.point.row, markOf(found)]),
  );
  const { rows, total, next_offset } = pageOf(byDate(library, [...near.keys()], sort), request);
  const results = resultRows(library, rows, scope)
    .map((row, at) => ({ ...row, ...near.get(rows[at]!)! }));
  return { total, results, next_offset };
}
