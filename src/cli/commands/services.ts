import { researchRouteTool } from "../../tools/research/planning.ts";
import {
  researchServicesTool,
  serviceAttachTool,
  serviceCancelTool,
  serviceImportTool,
  servicePrepareTool,
  serviceResultTool,
  serviceStartTool,
  serviceStatusTool,
} from "../../tools/services.ts";
import type { Command } from "../command/command.ts";
import { toolCommand } from "../command/tool_command.ts";
import { importView } from "../views/research/evidence.ts";
import { jobView, preparedView, resultView, routeView, servicesView } from "../views/services.ts";

const RUN = "er-0123456789abcdef01234567";

const BINDING_FLAGS = {
  "operation-id": "operation_id",
  "provider": "provider",
  "research-id": "research_id",
  "question-id": "question_id",
} as const;

/** `prepare` takes just what `start` does, so that one word turns the preview into the job. */
const JOB_SYNTAX = {
  positionals: { "[TEXT]": "input" },
  flags: { ...BINDING_FLAGS, "inventory-id": "inventory_ids" },
  input: true,
} as const;

const JOB = '"Compare oil lamp wicks" --provider parallel --operation-id lamps-1';

export const commands: Command[] = [
  toolCommand({
    name: "research route",
    tool: researchRouteTool,
    summary: "Recommend how a host should run a job",
    example: "research route --host claude_code --task-shape batch_research --tool Agent",
    input: true,
    flags: {
      "host": "host",
      "depth": "depth",
      "task-shape": "task_shape",
      "tool": "observed_tools",
      "available-command": "available_commands",
      "extension": "installed_extensions",
      "failed-route": "failed_routes",
      "provider": "provider",
    },
    view: routeView,
  }),
  toolCommand({
    name: "research service describe",
    tool: researchServicesTool,
    summary: "Show the paid research services",
    example: "research service describe",
    flags: { provider: "provider" },
    view: servicesView,
  }),
  toolCommand({
    name: "research service prepare",
    tool: servicePrepareTool,
    summary: "Show exactly what a job would send",
    example: `research service prepare ${JOB}`,
    ...JOB_SYNTAX,
    view: preparedView,
  }),
  toolCommand({
    name: "research service start",
    tool: serviceStartTool,
    summary: "Submit a paid job, once",
    example: `research service start ${JOB}`,
    ...JOB_SYNTAX,
    view: jobView,
  }),
  toolCommand({
    name: "research service status",
    tool: serviceStatusTool,
    summary: "Show how far a job is",
    example: `research service status ${RUN} --refresh`,
    positionals: { EXTERNAL_ID: "external_id" },
    flags: { refresh: "refresh" },
    view: jobView,
  }),
  toolCommand({
    name: "research service result",
    tool: serviceResultTool,
    summary: "Read a job's report",
    example: `research service result ${RUN} --refresh`,
    positionals: { EXTERNAL_ID: "external_id" },
    flags: { refresh: "refresh", offset: "offset", limit: "limit" },
    view: resultView,
  }),
  toolCommand({
    name: "research service cancel",
    tool: serviceCancelTool,
    summary: "Cancel an OpenAI job",
    example: `research service cancel ${RUN}`,
    positionals: { EXTERNAL_ID: "external_id" },
    view: jobView,
  }),
  toolCommand({
    name: "research service attach",
    tool: serviceAttachTool,
    summary: "Bind a run whose create reply was lost",
    example: "research service attach --operation-id lamps-1 --provider parallel --run-id trun_01",
    flags: { ...BINDING_FLAGS, "run-id": "run_id" },
    input: true,
    view: jobView,
  }),
  toolCommand({
    name: "research service import",
    tool: serviceImportTool,
    summary: "Add a job's report to its task",
    example: `research service import ${RUN} --operation-id import-1`,
    positionals: { EXTERNAL_ID: "external_id" },
    flags: { "operation-id": "operation_id", "question-id": "question_id" },
    view: importView,
  }),
];
