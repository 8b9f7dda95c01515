import * as z from "zod";
import { defineTool, type Tool } from "./definition/tool.ts";

// The full schema would take more room in the listing than several tools, so `evaluation/schema.ts`
// checks it.
const record = z.record(z.string(), z.unknown());

export const evaluateResearchTool = defineTool({
  name: "evaluate_research",
  title: "Score research runs",
  description: "Score and compare runs from supplied labels; a missing label gives null. " +
    "The Skill and the errors give the shapes.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    suite: record.meta({ help: "The rubric, and the tasks with their gold answers" }),
    runs: z.array(record).min(1).max(1000).meta({ help: "What each system produced" }),
    judgments: z.array(record).max(1000).default([]).meta({
      help: "Labels, at most one set a run",
    }),
  }),
  run: async (args) => (await import("../evaluation/evaluate.ts")).evaluate(args),
  fit: async (result, room) =>
    (await import("../evaluation/evaluate.ts")).fitEvaluation(result, room),
});

export const tools: Tool[] = [evaluateResearchTool];
