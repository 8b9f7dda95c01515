/** Shortens the library's results when they are too large for an agent's page. */
import {
  clipRow,
  firstRows,
  fitLists,
  fitRows,
  fitTexts,
  type Room,
  shareRows,
} from "../../base/results/fit.ts";
import { jsonBytes } from "../../base/results/paging.ts";
import type { Topic } from "../../finding/meaning/topics.ts";
import type { Duplicates } from "../../library/search/duplicates.ts";
import type { Overview } from "../../library/search/overview.ts";
import type { Results, TargetsResult } from "../../library/search/search.ts";
import type { SourceStatus, Status } from "../../library/status.ts";

export function fitBookmarks(result: Results | TargetsResult, room: Room): Results | TargetsResult {
  return "targets" in result ? fitTargets(result, room) : fitRows(result, room, ["results"]);
}

/** Every target keeps its counts, and the targets share the room for rows. */
function fitTargets(result: TargetsResult, { maxBytes }: Room): TargetsResult {
  // A hundred long targets would overflow the page by themselves.
  const names = fitTexts(result.targets.map(({ target }) => target), maxBytes / 4);
  const bare = result.targets.map((one, at) => (
    { ...one, target: names[at]!, results: [], next_offset: one.total }
  ));
  const room = maxBytes - jsonBytes({ ...result, targets: bare });
  const lists = result.targets.map(({ results }) => results.map((row) => clipRow(row, room / 2)));
  const targets = shareRows(lists, room).map((results, at) => {
    const { next_offset, total, results: all } = result.targets[at]!;
    const end = (next_offset ?? total) - (all.length - results.length);
    return { ...bare[at]!, results, next_offset: end < total ? end : null };
  });
  return { ...result, targets };
}

export function fitOverview<Result extends Overview & { topics?: Topic[] }>(
  result: Result,
  room: Room,
): Result {
  const maxBytes = result.topics ? room.maxBytes * 0.3 : room.maxBytes;
  const largest = <Row extends object>(rows: Row[], share: number): Row[] =>
    firstRows(rows.map((row) => clipRow(row, maxBytes * share)), maxBytes * share);
  return {
    ...result,
    ...result.sources && { sources: largest(result.sources, 0.05) },
    ...result.topics && { topics: largest(result.topics, 2.2) },
    folders: largest(result.folders, 0.5),
    tags: largest(result.tags, 0.2),
    sites: largest(result.sites, 0.2),
  };
}

/** A group that would fill the page by itself lists fewer bookmarks than its `count`. */
export function fitDuplicates(result: Duplicates, { maxBytes, offset }: Room): Duplicates {
  const room = maxBytes - jsonBytes({ ...result, groups: [] });
  const groups = firstRows(
    result.groups.values().map(({ bookmarks, ...group }) => ({
      ...group,
      bookmarks: firstRows(bookmarks.values().map((row) => clipRow(row, room / 2)), room * 0.75),
    })),
    room,
  );
  const end = offset + groups.length;
  return { ...result, groups, next_offset: end < result.total ? end : null };
}

/** Gives each source an equal share of the page, half of it at most for its lists of paths. */
export function fitStatus(status: Status, { maxBytes }: Room): Status {
  const fitSource = (one: SourceStatus, share: number): SourceStatus =>
    fitLists({ ...one, source: fitLists(one.source, share / 2) }, share);
  if (!("sources" in status)) return fitSource(status, maxBytes);
  const share = (maxBytes - jsonBytes({ ...status, sources: [] })) / status.sources.length;
  return { ...status, sources: status.sources.map((one) => fitSource(one, share)) };
}
