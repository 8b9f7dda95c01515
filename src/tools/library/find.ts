/** Opens what a query searches: the library, and the saved texts of the archive and of tasks. */
import { sentenceOf } from "../../base/errors.ts";
import { say, type Sentence } from "../../base/message.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { find, type FindRequest, type QueryResults } from "../../finding/find/find.ts";
import type { LibraryFilters } from "../../finding/scope.ts";
import { type FreshnessReport, queryLibrary } from "../../library/queries.ts";
import { pinyinFor } from "../../library/search/pinyin.ts";
import { hasAnyTexts, withAllTexts } from "../../research/evidence_index.ts";
import type { Context } from "../../settings/context.ts";

const MOST_FAULTS = 10;

type Found = QueryResults & FreshnessReport;

/** Trouble with saved texts never fails the search. It becomes a warning. */
export async function findBookmarks(
  context: Context,
  request: FindRequest & LibraryFilters,
): Promise<Found> {
  const pinyin = await pinyinFor(request.query);
  const answer = async (pages?: Database, faults: Sentence[] = []): Promise<Found> => {
    const found = await queryLibrary(
      context,
      request,
      (library) => find({ library, pages, pinyin }, request),
    );
    const warnings = [...found.warnings ?? [], ...faults.slice(0, MOST_FAULTS)];
    return warnings.length > 0 ? { ...found, warnings } : found;
  };
  try {
    if (request.in !== "bookmarks" && hasAnyTexts(context)) {
      return await withAllTexts(context, (pages, { faults }) => answer(pages, faults));
    }
  } catch (error) {
    context.signal.throwIfAborted();
    // If the fault is the library's or the request's, this fails in the same way.
    return await answer(undefined, [say`Saved text was not searched. ${sentenceOf(error)}`]);
  }
  return await answer();
}
