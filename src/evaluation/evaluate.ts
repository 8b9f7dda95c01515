import { hashJson } from "../base/hash.ts";
import { firstRows, type Room } from "../base/results/fit.ts";
import { jsonBytes } from "../base/results/paging.ts";
import { validateArguments } from "../base/schema.ts";
import { compareRuns, type Group } from "./groups.ts";
import { type ScoredRun, scoreRun } from "./metrics.ts";
import { joinTrials } from "./references.ts";
import { type EvaluationInput, evaluationSchema } from "./schema.ts";

export interface Evaluation {
  kind: "synthetic_demonstration" | "annotated_run_evaluation";
  /** Scores describe the runs supplied, never a host or a provider. */
  provider_quality_claim: false;
  suite_id: string;
  suite_sha256: string;
  runs_sha256: string;
  judgments_sha256: string;
  groups: Group[];
  runs: ScoredRun[];
  /** How many of each did not fit an agent's page. */
  left_out?: { groups: number; runs: number; note: string };
}

const WHERE_THE_REST_IS = "The groups shown count all their runs. For the rest, call again with " +
  "fewer runs, or run `bookmark-research evaluate --input FILE`, which leaves nothing out.";

/** Scores runs by the labels supplied with them. It reads nothing else and runs no model. */
export function evaluate(
  supplied: Record<keyof EvaluationInput, unknown>,
): Evaluation {
  const input = validateArguments(evaluationSchema, supplied, "evaluate_research");
  const trials = joinTrials(input);
  const runs = trials.map((trial) => scoreRun(trial, input.suite.rubric));
  return {
    kind: isSynthetic(input) ? "synthetic_demonstration" : "annotated_run_evaluation",
    provider_quality_claim: false,
    suite_id: input.suite.suite_id,
    suite_sha256: hashJson(supplied.suite),
    runs_sha256: hashJson(supplied.runs),
    judgments_sha256: hashJson(supplied.judgments),
    groups: compareRuns(trials.map((trial, at) => ({ ...trial, metrics: runs[at]!.metrics }))),
    runs,
  };
}

/** Keeps groups before runs, and each whole or not at all: half a comparison would mislead. */
export function fitEvaluation(
  { groups, runs, ...heading }: Evaluation,
  { maxBytes }: Room,
): Evaluation {
  const all = { groups: groups.length, runs: runs.length, note: WHERE_THE_REST_IS };
  const room = maxBytes - jsonBytes({ ...heading, left_out: all, groups: [], runs: [] });
  const fits = (row: object): boolean => jsonBytes(row) < room;
  const shown = new Set<object>(firstRows([...groups, ...runs].filter(fits), room));
  const isShown = (row: object): boolean => shown.has(row);
  const kept = { groups: groups.filter(isShown), runs: runs.filter(isShown) };
  return {
    ...heading,
    left_out: {
      ...all,
      groups: all.groups - kept.groups.length,
      runs: all.runs - kept.runs.length,
    },
    groups: kept.groups,
    runs: kept.runs,
  };
}

function isSynthetic({ suite, runs, judgments }: EvaluationInput): boolean {
  return suite.kind === "synthetic_fixture" ||
    runs.some(({ measurements }) => measurements.basis === "synthetic") ||
    judgments.some(({ evaluator }) => evaluator.kind === "synthetic");
}
