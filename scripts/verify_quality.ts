// Runs the scorer on the synthetic suite and compares its figures with ones worked out apart from it.
// This checks arithmetic. It says nothing about the quality of any host, workflow or provider.
import { messageOf } from "../src/base/errors.ts";
import { readInputObject } from "../src/cli/command/input.ts";
import { Terminal } from "../src/cli/terminal/terminal.ts";
import { evaluationView } from "../src/cli/views/evaluation.ts";
import type { Evaluation } from "../src/evaluation/evaluate.ts";
import { type Metric, METRICS } from "../src/evaluation/metrics.ts";
import { createContext } from "../src/settings/context.ts";
import { callTool } from "../src/tools/definition/tool.ts";
import { evaluateResearchTool } from "../src/tools/evaluation.ts";

type Figure = number | null;
type Check = [name: string, found: unknown, expected: unknown];

const RUNS = ["solo-1", "solo-2", "team-1", "team-2", "solo-3", "team-3"];

/** One column for each of `RUNS`, counted from the suite's labels. */
const EXPECTED: Record<Metric, Figure[]> = {
  answer_precision: [2 / 3, 3 / 3, 4 / 5, 2 / 2, null, null],
  answer_recall: [2 / 4, 3 / 4, 4 / 4, 2 / 4, null, null],
  answer_f1: [4 / 7, 6 / 7, 8 / 9, 2 / 3, null, null],
  semantic_citation_accuracy: [1 / 2, 2 / 3, 4 / 5, 2 / 2, null, null],
  semantic_claim_support: [1 / 3, 2 / 3, 3 / 4, 2 / 2, null, null],
  citation_presence: [2 / 3, 3 / 3, 4 / 4, 2 / 2, 2 / 2, null],
  report_quality_normalized: [7 / 12, 8 / 12, 10 / 12, 9 / 12, null, null],
  accounted_coverage: [4 / 5, 5 / 5, 5 / 5, 5 / 5, 2 / 2, 1 / 2],
  text_coverage: [3 / 5, 4 / 5, 4 / 5, 5 / 5, 2 / 2, 0],
  reviewed_coverage: [2 / 5, 3 / 5, 4 / 5, 4 / 5, 2 / 2, 0],
  questions_coverage: [1 / 2, 2 / 2, 2 / 2, 2 / 2, 1 / 1, 0],
  cost_usd: [0.12, 0.16, 0.4, 0.46, null, 0.05],
  latency_seconds: [40, 52, 95, 81, 30, null],
};

function* checksOf({ kind, runs, groups }: Evaluation): Generator<Check> {
  const [flours, watering] = groups;
  yield ["kind", kind, "synthetic_demonstration"];
  yield ["differences in starter-flours", flours?.comparability.differences.join(), ""];
  yield [
    "differences in holiday-watering",
    watering?.comparability.differences.join(),
    "model,budget,evaluator,budget_not_fully_recorded",
  ];
  for (const metric of METRICS) {
    for (const [at, id] of RUNS.entries()) {
      const run = runs.find(({ run_id }) => run_id === id);
      yield [`${metric} of ${id}`, run?.metrics[metric], EXPECTED[metric][at]];
    }
    // Each system ran the first task twice, and two values have a closed form.
    for (const [at, system] of ["solo", "team"].entries()) {
      const [a, b] = EXPECTED[metric].slice(2 * at) as [number, number];
      const found = flours?.systems[at]?.metrics[metric];
      yield [`mean ${metric} of ${system}`, found?.mean, (a + b) / 2];
      yield [`variance of ${metric} of ${system}`, found?.sample_variance, (a - b) ** 2 / 2];
    }
  }
}

function holds([_name, found, expected]: Check): boolean {
  const areNumbers = typeof found === "number" && typeof expected === "number";
  return areNumbers ? Math.abs(found - expected) < 1e-9 : found === expected;
}

const terminal = new Terminal();
try {
  const suite = await readInputObject(Deno.args[0] ?? "demo/synthetic_suite.json");
  const evaluation = await callTool(evaluateResearchTool, suite, createContext());
  const checks = [...checksOf(evaluation)];
  const failed = checks.filter((check) => !holds(check));
  terminal.print(`${evaluationView(evaluation, terminal.style)}\n`);
  for (const [name, found, expected] of failed) {
    terminal.print(terminal.style.red(`${name} is ${found}, and should be ${expected}`));
  }
  terminal.print(`${checks.length - failed.length} passed, ${failed.length} failed`);
  Deno.exitCode = failed.length > 0 ? 1 : 0;
} catch (error) {
  terminal.showError(messageOf(error));
  Deno.exitCode = 1;
}
