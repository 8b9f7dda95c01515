import { say, type Sentence } from "../base/message.ts";
import type { Database } from "../base/storage/sqlite.ts";
import type { Context } from "../settings/context.ts";
import { type Freshness, refreshAll, refreshSource } from "./live/refresh.ts";
import { rebuildMissingIndex } from "./missing_index.ts";
import { HOW_TO_ADD, listSources } from "./sources/registry.ts";
import { readIndex } from "./sources/store.ts";

/** How current an answer is: the state of its one source, or what is wrong with any of several. */
export interface FreshnessReport {
  source?: Freshness;
  warnings?: Sentence[];
}

const NO_SOURCES = say`There are no sources yet. ${HOW_TO_ADD}`;

/** Brings the sources asked about up to date, then answers from one consistent state of the index. */
export async function queryLibrary<
  Request extends { source_id?: string; refresh?: boolean },
  Result,
>(
  context: Context,
  request: Request,
  query: (index: Database, request: Request) => Result,
): Promise<Result & FreshnessReport> {
  const { source_id, refresh = true } = request;
  const rebuilt = await rebuildMissingIndex(context);
  const { source, warnings } = source_id === undefined
    ? await refreshAll(context, refresh)
    : { source: await refreshSource(context, source_id, refresh), warnings: [] };
  return readIndex(context, (index) => {
    const notes = [
      ...rebuilt,
      ...source || listSources(index).length > 0 ? warnings : [NO_SOURCES],
    ];
    const report = { ...source && { source }, ...notes.length > 0 && { warnings: notes } };
    return { ...query(index, request), ...report };
  });
}

export function hasSources(context: Context): boolean {
  return readIndex(context, listSources).length > 0;
}

export function hasLiveSources(context: Context): boolean {
  return readIndex(context, listSources).some(({ mode }) => mode === "live");
}
