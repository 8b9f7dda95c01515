import { evaluateResearchTool } from "../../tools/evaluation.ts";
import type { Command } from "../command/command.ts";
import { inputFlag } from "../command/input.ts";
import { toolCommand } from "../command/tool_command.ts";
import { evaluationView } from "../views/evaluation.ts";

const evaluateCommand = toolCommand({
  name: "evaluate",
  tool: evaluateResearchTool,
  summary: "Score and compare research runs from supplied labels",
  example: "evaluate --input demo/synthetic_suite.json",
  extra: { flags: [inputFlag("JSON: {suite, runs, judgments}")] },
  view: evaluationView,
});

export const commands: Command[] = [evaluateCommand];
