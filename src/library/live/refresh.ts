import { UserError } from "../../base/errors.ts";
import { say, type Sentence, typedAs } from "../../base/message.ts";
import type { Context } from "../../settings/context.ts";
import { listSources, requireSource, type Source } from "../sources/registry.ts";
import { readIndex } from "../sources/store.ts";
import { type Freshness, freshnessFrom, freshnessOf } from "./freshness.ts";
import { USUAL_TIMINGS } from "./timings.ts";

export type { Freshness };

/**
 * Brings one source up to date before a query; without an ID, the only one. It fails if a live
 * input is gone or invalid, unless `refresh` is false, which reports the recorded state.
 */
export async function refreshSource(
  context: Context,
  sourceId: string | undefined,
  refresh = true,
): Promise<Freshness> {
  const source = readIndex(context, (index) => requireSource(index, sourceId));
  const freshness = await refreshIfLive(context, source, refresh);
  if (!refresh || freshness.error === undefined) return freshness;
  throw new UserError(
    say`The source "${source.source_id}" cannot be refreshed. ${freshness.error} To read it as
      last synced, pass ${typedAs("refresh: false", "--no-refresh")}.`,
  );
}

/** Brings every source up to date. One that is not is still served, and named in `warnings`. */
export async function refreshAll(
  context: Context,
  refresh = true,
): Promise<{ source?: Freshness; warnings: Sentence[] }> {
  const sources = readIndex(context, listSources);
  const warnings: Sentence[] = [];
  let only: Freshness | undefined;
  for (const source of sources) {
    const freshness = await refreshIfLive(context, source, refresh);
    if (sources.length === 1) only = freshness;
    const { state, error } = freshness;
    if (error === undefined && (state !== "pending" || only)) continue;
    const served = `The source "${source.source_id}" (${state}) is served as last synced.`;
    // The only source has its reason in `source`.
    const reason = error ?? "Its latest changes are still settling.";
    warnings.push(only ? served : say`${served} ${reason}`);
  }
  return { ...only && { source: only }, warnings };
}

async function refreshIfLive(
  context: Context,
  source: Source,
  refresh: boolean,
): Promise<Freshness> {
  if (!refresh || source.mode === "snapshot") return freshnessOf(context, source);
  const { checkSource } = await import("./check.ts");
  return freshnessFrom(
    await checkSource(context, source, { ...USUAL_TIMINGS, debounce_seconds: 0 }),
  );
}
