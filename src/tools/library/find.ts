/** Opens what a query searches: the library, and the saved texts of the archive and of tasks. */
import { sentenceOf } from "../../base/errors.ts";
import { say, type Sentence, withWarnings } from "../../base/message.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { find, type FindRequest, type QueryResults } from "../../finding/find/find.ts";
import type { Nearby } from "../../finding/find/meaning_tier.ts";
import { ask, askOrWarn, isSetUp } from "../../finding/meaning/ask.ts";
import { nearest, pointsIn } from "../../finding/meaning/nearest.ts";
import type { LibraryFilters } from "../../finding/scope.ts";
import { type FreshnessReport, queryLibrary } from "../../library/queries.ts";
import { pinyinFor } from "../../library/search/pinyin.ts";
import { hasAnyTexts, withAllTexts } from "../../research/evidence_index.ts";
import type { Context } from "../../settings/context.ts";

const MOST_FAULTS = 10;

type Request = FindRequest & LibraryFilters;
type Found = QueryResults & FreshnessReport;

/** The model is loaded only when a first search, by words, has turned out to need it. */
export async function findBookmarks(context: Context, request: Request): Promise<Found> {
  const isOnlyByMeaning = request.in === "meaning";
  const mayAsk = isOnlyByMeaning || request.in === undefined && isSetUp(context);
  if (!mayAsk) return await search(context, request);
  const sought = new Set<string>();
  const byWords = await search(context, request, () => (words) => {
    sought.add(words);
    return [];
  });
  if (sought.size === 0) return byWords;

  const asked = await (isOnlyByMeaning ? ask : askOrWarn)(context, [...sought]);
  const found = asked.meaning
    ? await search(
      context,
      request,
      (library) => (_words, scope) =>
        nearest(pointsIn(asked.meaning.space.follow(library), scope), asked.questions[0]!),
    )
    : byWords;
  const warnings = [...byWords.warnings ?? [], ...asked.warnings];
  return warnings.length > 0 ? { ...found, warnings } : found;
}

/** Trouble with saved texts never fails the search. It becomes a warning. */
async function search(
  context: Context,
  request: Request,
  nearbyIn?: (library: Database) => Nearby,
): Promise<Found> {
  const pinyin = request.in === "meaning" ? undefined : await pinyinFor(request.query);
  const answer = async (pages?: Database, faults: Sentence[] = []): Promise<Found> => {
    const found = await queryLibrary(
      context,
      request,
      (library) => find({ library, pages, pinyin, nearby: nearbyIn?.(library) }, request),
    );
    return withWarnings(found, faults.slice(0, MOST_FAULTS));
  };
  try {
    if (request.in !== "bookmarks" && request.in !== "meaning" && hasAnyTexts(context)) {
      return await withAllTexts(context, (pages, { faults }) => answer(pages, faults));
    }
  } catch (error) {
    context.signal.throwIfAborted();
    // If the fault lay in the library or in the request, this second try throws it again.
    return await answer(undefined, [say`Saved text was not searched. ${sentenceOf(error)}`]);
  }
  return await answer();
}
