/** The answers of the library's tools that need vectors: `like` and `topics`. */
import { withWarnings } from "../../base/message.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { ask } from "../../finding/meaning/ask.ts";
import type { Meaning } from "../../finding/meaning/meaning.ts";
import {
  similar,
  type SimilarRequest,
  type SimilarResults,
} from "../../finding/meaning/similar.ts";
import { membersOf, type Topic, topicsOf } from "../../finding/meaning/topics.ts";
import type { LibraryFilters } from "../../finding/scope.ts";
import { type FreshnessReport, queryLibrary } from "../../library/queries.ts";
import { type Overview, overview } from "../../library/search/overview.ts";
import { readIndex } from "../../library/sources/store.ts";
import type { Context } from "../../settings/context.ts";

export function findSimilar(
  context: Context,
  request: SimilarRequest & LibraryFilters,
): Promise<SimilarResults & FreshnessReport> {
  return queryWithVectors(
    context,
    request,
    (library, { space }) => similar(library, space.follow(library), request),
  );
}

export async function overviewWithTopics(
  context: Context,
  request: LibraryFilters & { limit: number },
): Promise<Overview & { topics: Topic[] } & FreshnessReport> {
  const { members, worker, ...counted } = await queryWithVectors(
    context,
    request,
    (library, { space, worker }) => ({
      ...overview(library, request),
      members: membersOf(library, space.follow(library), request),
      worker,
    }),
  );
  context.progress("Grouping by topic…");
  return { ...counted, topics: await topicsOf(worker, members, request.limit) };
}

async function queryWithVectors<Result>(
  context: Context,
  request: LibraryFilters,
  query: (library: Database, meaning: Meaning) => Result,
): Promise<Result & FreshnessReport> {
  // What a live source has gained must be in the library before it can be embedded.
  const current = await queryLibrary(context, request, () => ({}));
  const { meaning, warnings } = await ask(context, []);
  const found = readIndex(context, (library) => query(library, meaning));
  return withWarnings({ ...found, ...current }, warnings);
}
