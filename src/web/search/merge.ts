import { clip, compareText } from "../../base/text/strings.ts";
import { retrievalKey } from "../../base/url.ts";
import type { Hit } from "../providers/provider.ts";

const RRF_CONSTANT = 60;
const MAX_SNIPPET_CHARACTERS = 1200;
const MAX_TITLE_CHARACTERS = 500;

export interface RankedHit extends Hit {
  rank: number;
}

/** What one provider answered to one query. Every hit has a usable URL. */
export interface Batch {
  target: string;
  provider: string;
  query: string;
  retrieved_at: string | null;
  /** `partial` if some of its rows were unusable. */
  status: "ok" | "partial" | "error";
  hits: RankedHit[];
}

export interface HitSource {
  provider: string;
  query: string;
  url: string;
  rank: number;
  retrieved_at: string | null;
}

export interface MergedHit {
  url: string;
  title: string | null;
  snippet: string;
  /** Orders the display and nothing more: agreement between providers is not more evidence. */
  rrf_score: number;
  sources: HitSource[];
}

export interface TargetResult {
  target: string;
  status: "ok" | "empty" | "partial" | "error" | "missing";
  results: MergedHit[];
  omitted_results?: number;
}

type Finding = RankedHit & { batch: Batch };

/** Reciprocal rank fusion, separately for each target. `expected` targets come first. */
export function mergeBatches(batches: Batch[], expected: string[], limit: number): TargetResult[] {
  const byTarget = Map.groupBy(batches, ({ target }) => target);
  return [...new Set([...expected, ...byTarget.keys()])].map((target) => {
    const own = byTarget.get(target) ?? [];
    const results = fuse(own).slice(0, limit);
    return { target, status: statusOf(own, results), results };
  });
}

function fuse(batches: Batch[]): MergedHit[] {
  const bestFirst = batches.flatMap((batch) => batch.hits.map((hit) => ({ ...hit, batch })))
    .sort((a, b) => a.rank - b.rank);
  return [...Map.groupBy(bestFirst, ({ url }) => retrievalKey(url)!)]
    .map(([key, findings]) => ({ key, hit: combine(oncePerList(findings)) }))
    .sort((a, b) => b.hit.rrf_score - a.hit.rrf_score || compareText(a.key, b.key))
    .map(({ hit }) => hit);
}

function oncePerList(bestFirst: Finding[]): Finding[] {
  const lists = Map.groupBy(
    bestFirst,
    ({ batch }) => JSON.stringify([batch.provider, batch.query]),
  );
  return [...lists.values()].map(([best]) => best!);
}

function combine(bestFirst: Finding[]): MergedHit {
  const title = bestFirst.find(({ title }) => title)?.title;
  return {
    url: bestFirst[0]!.url,
    title: title ? clip(title, MAX_TITLE_CHARACTERS) : null,
    snippet: clip(bestFirst.find(({ snippet }) => snippet)?.snippet ?? "", MAX_SNIPPET_CHARACTERS),
    rrf_score: bestFirst.reduce((sum, { rank }) => sum + 1 / (RRF_CONSTANT + rank), 0),
    sources: bestFirst.map(({ url, rank, batch: { provider, query, retrieved_at } }) => (
      { provider, query, url, rank, retrieved_at }
    )),
  };
}

function statusOf(batches: Batch[], results: MergedHit[]): TargetResult["status"] {
  if (batches.length === 0) return "missing";
  if (batches.every(({ status }) => status === "error")) return "error";
  if (batches.some(({ status }) => status !== "ok")) return "partial";
  return results.length > 0 ? "ok" : "empty";
}
