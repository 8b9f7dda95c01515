import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { argument, say } from "../../base/message.ts";
import { fitLists, fitValue } from "../../base/results/fit.ts";
import { identifier, integer, paging, text } from "../../base/schema.ts";
import {
  COVERAGE_FILTERS,
  DEFAULT_MAX_AGE_DAYS,
  holdsKind,
  MAX_URLS_PER_FETCH,
  SECTIONS,
} from "../../research/task/fields.ts";
import type { Task } from "../../research/task/task.ts";
import type { Context } from "../../settings/context.ts";
import { providerList, providerName } from "../../settings/schema.ts";
import { readableUrl } from "../../web/read/schema.ts";
import { defineTool, type Tool } from "../definition/tool.ts";
import {
  detail,
  find,
  inventoryIds,
  operationId,
  provenance,
  questionId,
  researchId,
  startArguments,
} from "./arguments.ts";
import { fitOverview, fitRecorded, fitRecords, fitStatus, fitTaskSearch } from "./fit.ts";

async function open(context: Context, id: string): Promise<Task> {
  const { openTask } = await import("../../research/task/locate.ts");
  return openTask(context, id);
}

const CHECKING_COVERAGE = "Checking what is read and reviewed";

export const researchStartTool = defineTool({
  name: "research_start",
  title: "Start a task",
  description: "Freeze source_ids or urls as a task. `next_action` says how to go on.",
  effects: { changes: "adds" },
  heavy: true,
  input: startArguments,
  async run(request, context) {
    const { startTask } = await import("../../research/start/start.ts");
    return await startTask(context, request);
  },
  fit: fitOverview,
});

export const researchStatusTool = defineTool({
  name: "research_status",
  title: "Show tasks",
  description: "All tasks, one task's overview, or a section of it.",
  effects: { changes: "nothing" },
  heavy: true,
  input: z.strictObject({
    research_id: researchId.optional(),
    section: z.enum(SECTIONS).optional().meta({ help: "The records to list in full" }),
    ...paging(100, 20),
  }),
  async run({ research_id, section, ...page }, context) {
    if (research_id === undefined) {
      if (section) {
        throw new UserError(
          say`section needs a ${argument("research_id")}. Without both, tasks are listed.`,
        );
      }
      const { taskPage } = await import("../../research/status/task_list.ts");
      return taskPage(context, page);
    }
    using task = await open(context, research_id);
    if (section) {
      const { sectionPage } = await import("../../research/status/sections.ts");
      return sectionPage(task, { section, ...page });
    }
    const { overview } = await import("../../research/status/overview.ts");
    context.progress(CHECKING_COVERAGE);
    return overview(context, task);
  },
  fit: fitStatus,
});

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

export const researchInventoryTool = defineTool({
  name: "research_inventory",
  title: "List the inventory",
  description: "Each URL with its bookmarks.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    research_id: researchId,
    inventory_ids: inventoryIds(1, 100).optional().meta({ help: "Only these entries" }),
    ...paging(100, 100),
  }),
  async run({ research_id, ...request }, context) {
    const { inventoryPage } = await import("../../research/status/sections.ts");
    using task = await open(context, research_id);
    return inventoryPage(task, request);
  },
  fit: fitRecords,
});

export const researchCoverageTool = defineTool({
  name: "research_coverage",
  title: "Show coverage",
  description: "What is reviewed, and what blocks completion.",
  effects: { changes: "nothing" },
  heavy: true,
  input: z.strictObject({
    research_id: researchId,
    filter: z.enum(COVERAGE_FILTERS).default("all").meta({ help: "Which entries to list" }),
    ...paging(100, 100),
  }),
  async run({ research_id, ...request }, context) {
    const { coveragePage } = await import("../../research/checks/coverage.ts");
    using task = await open(context, research_id);
    context.progress(CHECKING_COVERAGE);
    return coveragePage(task, request);
  },
  fit: fitRecords,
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

export const researchFinishTool = defineTool({
  name: "research_finish",
  title: "Finish a task",
  description: "Write the reports. Only `incomplete` can be resumed.",
  effects: { changes: "replaces", repeatable: true },
  heavy: true,
  input: z.strictObject({
    research_id: researchId,
    summary: text(16_000).meta({ help: "What was found; it opens the report" }),
    status: z.enum(["completed", "incomplete", "cancelled"]).default("completed")
      .meta({ help: "How the task ends" }),
    limitations: z.array(text(4000)).max(100).default([]).meta({ help: "What a reader must know" }),
  }),
  async run({ research_id, ...request }, context) {
    const { finishTask } = await import("../../research/report/finish.ts");
    const { wikiFollowUp } = await import("../../wiki/follow_up.ts");
    using task = await open(context, research_id);
    context.progress("Checking the evidence and writing the reports");
    return { ...finishTask(task, request), wiki_follow_up: wikiFollowUp(context, task) };
  },
  fit: (result, { maxBytes }) => ({
    ...result,
    wiki_follow_up: fitLists(result.wiki_follow_up, maxBytes / 2),
  }),
});

export const researchVerifyTool = defineTool({
  name: "research_verify",
  title: "Verify quotes",
  description: "Check saved texts and quotes. Warns where a newer text has lost a quote.",
  effects: { changes: "nothing" },
  heavy: true,
  input: z.strictObject({
    research_id: researchId.optional(),
    directory: text(4096).optional().meta({ help: "A task's folder, such as a copy" }),
  }),
  async run(which, context) {
    const { verifyTask } = await import("../../research/checks/verify.ts");
    const { quoteWarnings } = await import("../../research/update/warnings.ts");
    const verification = verifyTask(context, which);
    return { ...verification, warnings: await quoteWarnings(context, verification.directory) };
  },
  failed: ({ status }) => status === "failed",
});

export const researchUpdateTool = defineTool({
  name: "research_update",
  title: "Update a task",
  description: "Start a task's successor from today's bookmarks and saved texts, with only the " +
    "news left open. To see changed pages, first call save_pages with max_age_days.",
  effects: { changes: "adds" },
  heavy: true,
  input: z.strictObject({ research_id: researchId }),
  async run({ research_id }, context) {
    const { updateTask } = await import("../../research/update/update.ts");
    using task = await open(context, research_id);
    return await updateTask(context, task);
  },
});

export const tools: Tool[] = [
  researchStartTool,
  researchStatusTool,
  researchSearchTool,
  researchFetchTool,
  researchSourceTool,
  researchRecordTool,
  researchInventoryTool,
  researchCoverageTool,
  researchImportEvidenceTool,
  researchFinishTool,
  researchVerifyTool,
  researchUpdateTool,
];
