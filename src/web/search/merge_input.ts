import * as z from "zod";
import { messageOf } from "../../base/errors.ts";
import { integer, text, validate } from "../../base/schema.ts";
import { isRecord } from "../../base/storage/json.ts";
import { canonicalUrl } from "../../base/url.ts";
import { type Batch, mergeBatches, type RankedHit, type TargetResult } from "./merge.ts";

// Two tools may spell one label in different Unicode forms.
const label = text(2000).transform((label) => label.trim().normalize());

const inputSchema = z.strictObject({
  batches: z.array(z.unknown()),
  targets: z.array(label).default([]),
  limit_per_target: integer(1, 1000).default(10),
});

// Other tools add fields of their own, which are passed over.
const batchSchema = z.object({
  target: label,
  provider: text(200),
  query: label,
  status: z.enum(["ok", "error"]).default("ok"),
  error: z.string().nullish(),
  retrieved_at: z.string().nullish(),
  results: z.array(z.unknown()).nullish(),
}).refine(({ status, results }) => status === "error" || results, {
  path: ["results"],
  error: "is required",
});

const rowSchema = z.object({
  url: z.string().refine(
    canonicalUrl,
    "must be an http or https URL without a user name or spaces",
  ),
  title: z.string().nullish(),
  snippet: z.string().nullish(),
  text: z.string().nullish(),
  rank: z.int().min(1).nullish(),
});

export interface MergeReport {
  targets: TargetResult[];
  /** Batches that failed or could not be read. `batch` counts from 0. */
  errors: { batch: number; target?: string; provider?: string; query?: string; error: string }[];
  invalid_results: { batch: number; result: number; error: string }[];
}

/** Merges hits that other tools found. A bad batch or row is listed, and the rest is merged. */
export function mergeResults(input: unknown, origin: string): MergeReport {
  const { batches, targets, limit_per_target } = validate(inputSchema, input, `Invalid ${origin}`);
  const report: MergeReport = { targets: [], errors: [], invalid_results: [] };
  const usable = batches.flatMap((batch, at) => readBatch(batch, at, report));
  return { ...report, targets: mergeBatches(usable, targets, limit_per_target) };
}

function readBatch(input: unknown, at: number, report: MergeReport): Batch[] {
  let batch: z.output<typeof batchSchema>;
  try {
    batch = validate(batchSchema, input, "Invalid batch");
  } catch (error) {
    // Where it names its target, that target's status must show the loss.
    const target = isRecord(input) && label.safeParse(input.target).data;
    report.errors.push({ batch: at, ...target && { target }, error: messageOf(error) });
    const lost = { provider: "", query: "", retrieved_at: null, hits: [] };
    return target ? [{ ...lost, target, status: "error" }] : [];
  }
  const origin = { target: batch.target, provider: batch.provider, query: batch.query };
  const dated = { ...origin, retrieved_at: batch.retrieved_at ?? null };
  if (batch.status === "error") {
    report.errors.push({ batch: at, ...origin, error: batch.error ?? "The search failed." });
    return [{ ...dated, status: "error", hits: [] }];
  }
  const hits = batch.results!.flatMap((row, position) => readRow(row, at, position, report));
  return [{ ...dated, status: hits.length < batch.results!.length ? "partial" : "ok", hits }];
}

function readRow(input: unknown, batch: number, result: number, report: MergeReport): RankedHit[] {
  try {
    const { url, title, snippet, text, rank } = validate(rowSchema, input, "Invalid result");
    return [{ url, title: title ?? "", snippet: snippet || text || "", rank: rank ?? result + 1 }];
  } catch (error) {
    report.invalid_results.push({ batch, result, error: messageOf(error) });
    return [];
  }
}
