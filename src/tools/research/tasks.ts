/** The tools that start, finish, verify and update a task, and the list of all a task's tools. */
import * as z from "zod";
import { fitLists } from "../../base/results/fit.ts";
import { text } from "../../base/schema.ts";
import { defineTool, type Tool } from "../definition/tool.ts";
import { researchId, startArguments } from "./arguments.ts";
import {
  researchFetchTool,
  researchImportEvidenceTool,
  researchRecordTool,
  researchSearchTool,
  researchSourceTool,
} from "./evidence.ts";
import { fitOverview } from "./fit.ts";
import { open } from "./open.ts";
import { researchCoverageTool, researchInventoryTool, researchStatusTool } from "./progress.ts";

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
