import * as z from "zod";
import { isIsoDate } from "../../base/iso_date.ts";
import { distinct, identifier, text } from "../../base/schema.ts";
import {
  budgetLimits,
  jsonOfAtMost,
  MAX_QUESTIONS,
  questionFields,
} from "../../research/task/fields.ts";
import { directoryPath, providerList } from "../../settings/schema.ts";
import { host } from "../library/arguments.ts";

export const researchId = identifier().meta({ help: "The task, as `research start` named it" });
export const questionId = identifier().meta({ help: "The question that this serves" });
export const operationId = identifier().meta({
  help: "Your name for this call. Repeating it replays the outcome, and sends nothing",
});

export function inventoryIds(least: number, most: number): z.ZodArray<z.ZodString> {
  return distinct(identifier(), least, most);
}

const libraryId = text(512);

export const startArguments = z.strictObject({
  brief: text(12_000).meta({ help: "What the research is for" }),
  questions: z.array(z.strictObject(questionFields)).min(1).max(MAX_QUESTIONS)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, "must not repeat an id")
    .meta({ help: "What the report must answer" }),
  scope: z.string().max(12_000)
    .refine((scope) => !scope.includes("\0"), "must not hold a NUL character")
    .optional().meta({ help: "What is in and out, in prose" }),
  source_ids: z.array(libraryId).max(100).optional().meta({ help: "Synced sources to research" }),
  urls: z.array(text(8192)).min(1).max(10_000).optional().meta({
    help: "A plain list, instead of sources",
  }),
  bookmark_refs: z.array(
    z.strictObject({ source_id: libraryId, section_id: libraryId, item_id: libraryId }),
  ).max(100).optional().meta({ help: "Bookmarks to focus on. They narrow only a subset" }),
  scope_mode: z.enum(["whole", "subset"]).optional()
    .meta({ help: "`whole` unless `select` is given. A subset takes one of the three selectors" }),
  select: z.strictObject({
    section: libraryId,
    group_id: libraryId,
    folder_id: libraryId,
    tags: z.array(text(2048)).max(100),
    site: host,
    targets: z.array(text(2048)).min(1).max(100),
  }).partial().optional().describe("Only these bookmarks"),
  inventory_ids: inventoryIds(0, 10_000).optional().meta({ help: "A subset, by entry" }),
  providers: providerList.optional().meta({ help: "The only ones to search and read with" }),
  budget: budgetLimits.optional().meta({
    help: "Limits on calls. By default: the reads that the URLs need and 12 more, up to 80",
  }),
  language: z.enum(["en", "zh"]).optional().meta({ help: "Of the reports' own wording" }),
  output_directory: directoryPath.optional().meta({ help: "Where to put the task's folder" }),
});

const DAY_OR_ZONED_TIME = /^.{10}$|T.*[Z+-]/;

const provenanceFact = text(512).optional();

const provenanceKind = z.looseObject({
  kind: z.enum(["page", "archived_page", "local_document", "external_report"]),
});

/** Only `kind` is listed, since the rest is optional and every listed field costs tokens. */
export const provenance = provenanceKind.check(jsonOfAtMost(64_000)).pipe(provenanceKind.extend({
  provider: provenanceFact,
  run_id: provenanceFact,
  retrieved_at: z.string().refine(
    (time) => isIsoDate(time) && DAY_OR_ZONED_TIME.test(time),
    "must be a date, or a time with its zone, such as 2026-03-14T09:26:00Z",
  ).optional(),
  published_at: provenanceFact,
  crawled_at: provenanceFact,
  text_sha256: provenanceFact,
})).meta({
  help: "How it was obtained: `kind`, and if known `provider`, `run_id`, `retrieved_at`, " +
    "`published_at`, `crawled_at`, `text_sha256` and any fields of your own",
});

/** One query may be given without its list. */
export const find = z.preprocess(
  (given) => typeof given === "string" ? [given] : given,
  z.array(text(500)).min(1).max(30),
).optional().describe("Queries: return the passages that match");

export const detail = z.enum(["brief", "full"]).optional()
  .meta({ help: "`brief` leaves out paths, hashes and failed attempts. The default is `full`" });
