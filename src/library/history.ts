import { pageOf, type PageRequest } from "../base/results/paging.ts";
import type { Database } from "../base/storage/sqlite.ts";
import type { Context } from "../settings/context.ts";
import {
  type CurrentVersion,
  keepNewest,
  listVersions,
  type Version,
} from "./snapshots/history.ts";
import { readRecord, recordPath } from "./snapshots/record.ts";
import { findSource, requireSource } from "./sources/registry.ts";
import { readIndex } from "./sources/store.ts";
import { lockLibrary } from "./sync/writer.ts";

export interface History {
  source_id: string;
  versions: Version[];
  total: number;
  next_offset: number | null;
}

/** A source's current version. A removed source has one too, for as long as its snapshots stay. */
export function locateHistory(index: Database, database: string, sourceId: string): CurrentVersion {
  return findSource(index, sourceId) ?? readRecord(recordPath(database, sourceId)) ??
    requireSource(index, sourceId);
}

export function sourceHistory(
  context: Context,
  request: PageRequest & { source_id: string },
): History {
  const { source_id } = request;
  const all = listVersions(context.locations.database, currentVersionOf(context, source_id));
  const { rows: versions, ...paging } = pageOf(all, request);
  return { source_id, versions, ...paging };
}

/** Deletes all but the newest `count` versions and the current one. Gives the deleted IDs. */
export async function pruneHistory(
  context: Context,
  sourceId: string,
  count: number,
): Promise<string[]> {
  // An unknown ID is refused before the lock file is created.
  currentVersionOf(context, sourceId);
  using _lock = await lockLibrary(context);
  return keepNewest(context.locations.database, currentVersionOf(context, sourceId), count);
}

function currentVersionOf(context: Context, sourceId: string): CurrentVersion {
  return readIndex(context, (index) => locateHistory(index, context.locations.database, sourceId));
}
