import * as z from "zod";
import { firstRows, fitTextPage } from "../base/results/fit.ts";
import { distinct, identifier, paging, text } from "../base/schema.ts";
import { hasEnded } from "../services/jobs/ended.ts";
import type { JobSummary } from "../services/jobs/summary.ts";
import { SERVICES } from "../settings/schema.ts";
import { defineTool, type Tool } from "./definition/tool.ts";

const provider = z.enum(SERVICES).meta({ help: "The research service" });
const operationId = identifier().meta({ help: "Your name for this request; repeating it replays" });
const externalId = z.string().refine(
  (id) => /^er-[0-9a-f]{24}$/.test(id),
  "must be er- and 24 hex digits",
)
  .meta({ help: "The run, as start or attach named it" });
const refresh = z.boolean().default(false).meta({ help: "Ask the service once" });
const binding = {
  research_id: identifier().optional().meta({ help: "An active task that the run serves" }),
  question_id: identifier().optional().meta({ help: "The question of that task" }),
};
const request = {
  input: text(50_000).meta({ help: "What to research" }),
  provider: provider.optional(),
  ...binding,
  inventory_ids: distinct(identifier(), 0, 10_000).optional()
    .meta({ help: "An entry of the task to send; by default all" }),
  options: z.record(z.string(), z.unknown()).optional().meta({
    help:
      "OpenAI: model, max_tool_calls, store, vector_store_ids. Parallel: processor, output_schema",
  }),
};

export const researchServicesTool = defineTool({
  name: "research_services",
  title: "Research services",
  description: "Which paid research services are on and keyed, and their default options.",
  effects: { changes: "nothing" },
  input: z.strictObject({ provider: provider.optional() }),
  async run({ provider }, context) {
    const { describeServices } = await import("../services/jobs/access.ts");
    return describeServices(context, provider);
  },
});

export const servicePrepareTool = defineTool({
  name: "research_service_prepare",
  title: "Preview a job",
  description: "Show exactly what research_service_start would send. Sends nothing.",
  effects: { changes: "nothing" },
  input: z.strictObject({ ...request, operation_id: operationId.optional() }),
  async run(args, context) {
    const { prepareRequest } = await import("../services/jobs/request.ts");
    return prepareRequest(context, args);
  },
});

export const serviceStartTool = defineTool({
  name: "research_service_start",
  title: "Start a paid job",
  description:
    "Submit a paid background job, once. After unknown_outcome, attach; never start again.",
  effects: { changes: "adds", repeatable: true, network: "needed" },
  input: z.strictObject({ ...request, operation_id: operationId }),
  async run(args, context) {
    const { startJob } = await import("../services/jobs/start.ts");
    return await startJob(context, args);
  },
  failed: ({ status, provider_run_id }: JobSummary) =>
    provider_run_id === null && status !== "pending",
});

export const serviceStatusTool = defineTool({
  name: "research_service_status",
  title: "Job status",
  description: "A job's last known state; refresh asks the service.",
  effects: { changes: "adds", repeatable: true, network: "optional" },
  input: z.strictObject({ external_id: externalId, refresh }),
  async run({ external_id, refresh }, context) {
    const { jobStatus } = await import("../services/jobs/follow.ts");
    return await jobStatus(context, external_id, refresh);
  },
});

export const serviceResultTool = defineTool({
  name: "research_service_result",
  title: "Job report",
  description: "A job's saved report; refresh fetches it. Its citations are unverified.",
  effects: { changes: "adds", repeatable: true, network: "optional" },
  input: z.strictObject({ external_id: externalId, refresh, ...paging(50_000, 12_000) }),
  async run({ external_id, ...page }, context) {
    const { jobResult } = await import("../services/jobs/follow.ts");
    return await jobResult(context, external_id, page);
  },
  fit: (result, room) =>
    fitTextPage({ ...result, citations: firstRows(result.citations, room.maxBytes / 3) }, room),
});

export const serviceCancelTool = defineTool({
  name: "research_service_cancel",
  title: "Cancel a job",
  description: "Cancel a running OpenAI job.",
  effects: { changes: "replaces", repeatable: true, network: "needed" },
  input: z.strictObject({ external_id: externalId }),
  async run({ external_id }, context) {
    const { cancelJob } = await import("../services/jobs/follow.ts");
    return await cancelJob(context, external_id);
  },
  failed: (job: JobSummary) => job.observation_error !== null && !hasEnded(job),
});

export const serviceAttachTool = defineTool({
  name: "research_service_attach",
  title: "Attach a job",
  description: "Bind a known run to an operation, as when its create reply was lost.",
  effects: { changes: "adds", repeatable: true },
  input: z.strictObject({
    operation_id: operationId,
    provider,
    run_id: text(200).meta({ help: "The service's own ID: resp_… or trun_…" }),
    ...binding,
  }),
  async run(args, context) {
    const { attachJob } = await import("../services/jobs/start.ts");
    return await attachJob(context, args);
  },
});

export const serviceImportTool = defineTool({
  name: "research_service_import",
  title: "Import a job's report",
  description: "Add a completed report to its task as one unreviewed source.",
  effects: { changes: "adds", repeatable: true },
  input: z.strictObject({
    external_id: externalId,
    operation_id: operationId,
    question_id: binding.question_id,
  }),
  async run(args, context) {
    const { importReport } = await import("../services/jobs/import.ts");
    return importReport(context, args);
  },
});

export const tools: Tool[] = [
  researchServicesTool,
  servicePrepareTool,
  serviceStartTool,
  serviceStatusTool,
  serviceResultTool,
  serviceCancelTool,
  serviceAttachTool,
  serviceImportTool,
];
