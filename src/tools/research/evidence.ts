/** The tools that gather a task's evidence, and record what it shows. */
import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { fitValue } from "../../base/results/fit.ts";
import { identifier, integer, paging, text } from "../../base/schema.ts";
import { DEFAULT_MAX_AGE_DAYS, holdsKind, MAX_URLS_PER_FETCH } from "../../research/task/fields.ts";
import { providerList, providerName } from "../../settings/schema.ts";
import { readableUrl } from "../../web/read/schema.ts";
import { defineTool } from "../definition/tool.ts";
import {
  detail,
  find,
  inventoryIds,
  operationId,
  provenance,
  questionId,
  researchId,
} from "./arguments.ts";
import { fitRecorded, fitTaskSearch } from "./fit.ts";
import { open } from "./open.ts";

export const researchSearchTool = defineTool({
  name: "research_search",
  title: "Search for a task",
  description: "Search on the task's budget. Hits cannot be cited.",
  effects: { changes: "adds", repeatable: true, network: "needed" },
  input: z.strictObject({
    research_id: researchId,
    operation_id: operationId,
    queries: z.array(z.strictObject({ question_id: questionId, query: text(2000) })).min(1).max(12)
      .meta({ help: "What to search for" }),
    providers: providerList.optional().meta({ help: "Ask only these, with no fallback" }),
    limit_per_target: integer(1, 20).default(5).meta({ help: "Results for each question" }),
  }),
  async run({ research_id, ...request }, context) {
    const { searchForTask } = await import("../../research/operations/search.ts");
    using task = await open(context, research_id);
    return await searchForTask(context, task, request);
  },
  failed: ({ status }) => status === "error",
  fit: fitTaskSearch,
});

export const researchFetchTool = defineTool({
  name: "research_fetch",
  title: "Read for a task",
  description: "Read `urls`, or the `next` N untried entries (`retry`: failed ones), as sources " +
    "with text. `next` uses saved pages. A repeated operation_id replays.",
  effects: { changes: "adds", repeatable: true, network: "needed", readsSites: true },
  input: z.strictObject({
    research_id: researchId,
    operation_id: operationId,
    question_id: questionId,
    urls: z.array(readableUrl).min(1).max(MAX_URLS_PER_FETCH).optional().meta({
      help: "The pages to read",
    }),
    next: integer(1, MAX_URLS_PER_FETCH).optional().describe(
      "This many untried entries; safe in parallel",
    ),
    retry: z.boolean().default(false).meta({
      help: "With `next`: entries tried, but without text",
    }),
    provider: providerName.optional().meta({ help: "Try only this reader" }),
    max_characters: integer(100, 100_000).default(12_000).meta({
      help: "A further limit on the text returned. The whole is saved",
    }),
    preview_characters: integer(0, 50_000).default(4000).meta({ help: "Text to return, a page" }),
    max_age_days: integer(0, 36_500).optional().meta({
      help:
        `With \`next\`: read again what was saved longer ago. The default is ${DEFAULT_MAX_AGE_DAYS}`,
    }),
    find,
    detail,
  }),
  async run({ research_id, ...request }, context) {
    const { fetchForTask } = await import("../../research/operations/fetch.ts");
    using task = await open(context, research_id);
    return await fetchForTask(context, task, request);
  },
  failed: ({ status }) => status === "error",
});

export const researchSourceTool = defineTool({
  name: "research_source",
  title: "Read a source",
  description: "A source's or a URL's saved text.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    research_id: researchId,
    source_id: identifier().optional().meta({ help: "Such as s1" }),
    url: text(8192).optional().meta({ help: "In place of a source: any page with saved text" }),
    find,
    detail,
    ...paging(50_000, 12_000),
  }),
  async run({ research_id, ...request }, context) {
    const { sourcePage } = await import("../../research/reading/source_page.ts");
    using task = await open(context, research_id);
    return await sourcePage(context, task, request);
  },
});

export const researchImportEvidenceTool = defineTool({
  name: "research_import_evidence",
  title: "Import text",
  description: "Save text that you read elsewhere as a source.",
  effects: { changes: "adds", repeatable: true },
  input: z.strictObject({
    research_id: researchId,
    operation_id: operationId,
    question_id: questionId,
    url: text(8192).meta({ help: "Where the text is from" }),
    text: text(200_000).meta({ help: "The text, unchanged" }),
    provenance,
    inventory_ids: inventoryIds(0, 10_000).optional().meta({ help: "The entries for this URL" }),
    title: text(2000).optional().meta({ help: "The page's title" }),
  }),
  async run({ research_id, ...request }, context) {
    const { importEvidence } = await import("../../research/operations/import.ts");
    using task = await open(context, research_id);
    return importEvidence(task, request);
  },
  fit: (result, { maxBytes }) => ({
    ...result,
    sources: result.sources.map((source) => fitValue(source, maxBytes)),
  }),
});

const entry = z.record(z.string(), z.unknown());

export const researchRecordTool = defineTool({
  name: "research_record",
  title: "Record findings",
  description: "Save one entry, or up to 50. Each has `kind`: " +
    "page{url,outcome:relevant|nothing_relevant|wrong_page,text?," +
    "claims:[{statement,question_ids,passage_id|quote,ref?}]} for a page that you were shown; " +
    "screening{queries,text} settles the open entries whose saved text matches no query; " +
    "unreachable{text} those that we failed to read; " +
    "answer{question_id,answer}, citing claims as [c1] or [@ref]; or claim, source_review, " +
    "inventory_review, gap, question, retraction, conflict, resolution, interruption, " +
    "external_run, budget, resume. Send a kind alone to see its fields.",
  heavy: ({ entry, entries }) => holdsKind([entry, entries].flat(), ["screening", "unreachable"]),
  effects: { changes: "replaces" },
  input: z.strictObject({
    research_id: researchId,
    entry: entry.optional().meta({ help: "One record" }),
    entries: z.array(entry).min(1).max(50).optional().meta({ help: "Records, in order" }),
    batch_id: identifier().optional().meta({
      help: "With it, a resent batch is not recorded twice",
    }),
  }),
  async run({ research_id, entry, entries, batch_id }, context) {
    if (!entry === !entries) throw new UserError("Give exactly one of entry and entries.");
    if (entry && batch_id) throw new UserError("batch_id goes only with entries.");
    const { record } = await import("../../research/records/record.ts");
    using task = await open(context, research_id);
    return await record(context, task, { entry, entries, batch_id });
  },
  failed: (result) => "refused" in result,
  fit: fitRecorded,
});
