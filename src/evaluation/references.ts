import { invalidArguments } from "../base/schema.ts";
import type { EvaluationInput, Judgment, Run, Suite, Task } from "./schema.ts";

/** A run with the task that it answers, and its labels if it has any. */
export interface Trial {
  run: Run;
  task: Task;
  judgment?: Judgment;
}

/** Joins runs to their tasks and judgments, and refuses any reference that leads nowhere. */
export function joinTrials({ suite, runs, judgments }: EvaluationInput): Trial[] {
  const tasks = new Map(suite.tasks.map((task) => [task.task_id, task]));
  const trials = new Map<string, Trial>();
  runs.forEach((run, at) => {
    const task = tasks.get(run.task_id) ??
      refuse(`runs[${at}].task_id`, `names "${run.task_id}", which is not in suite.tasks`);
    checkRun(run, task, `runs[${at}]`);
    trials.set(run.run_id, { run, task });
  });
  judgments.forEach((judgment, at) => {
    const trial = trials.get(judgment.run_id) ??
      refuse(`judgments[${at}].run_id`, `names "${judgment.run_id}", which is not in runs`);
    checkJudgment(judgment, trial, suite, `judgments[${at}]`);
    trial.judgment = judgment;
  });
  return [...trials.values()];
}

function checkRun({ claims, citations, coverage }: Run, task: Task, place: string): void {
  assertAmong(
    [`${place}.citations`, citations.map(({ claim_id }) => claim_id)],
    ["the run's claims", claims.map(({ claim_id }) => claim_id)],
  );
  const pairs = new Set<string>();
  citations.forEach(({ claim_id, source_id }, at) => {
    const pair = `${claim_id}\0${source_id}`;
    if (pairs.has(pair)) {
      refuse(`${place}.citations[${at}]`, `cites "${source_id}" for "${claim_id}" a second time`);
    }
    pairs.add(pair);
  });
  const set = (name: keyof Run["coverage"]): Ids => [`${place}.coverage.${name}`, coverage[name]];
  assertAmong(set("accounted_source_ids"), ["the task's scope_source_ids", task.scope_source_ids]);
  assertAmong(set("text_source_ids"), set("accounted_source_ids"));
  assertAmong(set("reviewed_source_ids"), set("text_source_ids"));
  assertAmong(set("answered_question_ids"), ["the task's question_ids", task.question_ids]);
}

function checkJudgment(
  judgment: Judgment,
  { run, task }: Trial,
  { rubric }: Suite,
  place: string,
): void {
  for (const field of ["id", "version"] as const) {
    if (judgment[`rubric_${field}`] === rubric[field]) continue;
    refuse(`${place}.rubric_${field}`, `must be the suite's, "${rubric[field]}"`);
  }
  const { answer_matches, citation_labels, report_scores } = judgment;
  assertAmong(
    [`${place}.answer_matches`, answer_matches.map(({ answer_id }) => answer_id)],
    ["the run's answers", run.answers.map(({ answer_id }) => answer_id)],
  );
  assertAmong(
    [`${place}.answer_matches`, answer_matches.map(({ gold_id }) => gold_id)],
    ["the task's gold_answers", [null, ...task.gold_answers?.map(({ id }) => id) ?? []]],
  );
  assertAmong(
    [`${place}.citation_labels`, citation_labels.map(({ citation_id }) => citation_id)],
    ["the run's citations", run.citations.map(({ citation_id }) => citation_id)],
  );
  assertAmong(
    [`${place}.report_scores`, report_scores.map(({ dimension }) => dimension)],
    ["suite.rubric.report_quality", Object.keys(rubric.report_quality)],
  );
}

type Ids = [place: string, ids: (string | null)[]];

function assertAmong([place, ids]: Ids, [home, known]: Ids): void {
  const allowed = new Set(known);
  const at = ids.findIndex((id) => !allowed.has(id));
  if (at >= 0) refuse(`${place}[${at}]`, `names "${ids[at]}", which is not in ${home}`);
}

export function refuse(place: string, fault: string): never {
  throw invalidArguments("evaluate_research", place, `${place} ${fault}`);
}
