import { abridge } from "../../base/results/fit.ts";
import type { Context } from "../../settings/context.ts";
import { measureCoverage, summaryOf } from "../checks/coverage.ts";
import { type SourceFreshness, sourceFreshness } from "../checks/freshness.ts";
import { type Artifacts, artifactsOf } from "../task/artifacts.ts";
import { remainingBudget } from "../task/budget.ts";
import { type Section, SECTIONS } from "../task/fields.ts";
import type { CoverageSummary, Question, TaskPlan, TaskState, Usage } from "../task/model.ts";
import type { Task } from "../task/task.ts";
import { collectionsOf, sectionItems } from "./sections.ts";

const PREVIEW = { characters: 2000, quoteCharacters: 300, items: 20 };

/** An agent pays for the overview again and again, so it only samples what a section lists. */
const SAMPLES: Record<Section, { first: number } | { newest: number }> = {
  questions: { first: 20 },
  claims: { newest: 5 },
  sources: { newest: 2 },
  operations: { newest: 2 },
  conflicts: { newest: 5 },
  bookmark_context: { first: 2 },
  events: { newest: 2 },
  inventory: { first: 2 },
  inventory_reviews: { newest: 2 },
  external_runs: { newest: 5 },
};

export interface Overview
  extends
    Omit<TaskPlan, "inventory_sha256" | "has_ledger" | "initial_fetch_plan">,
    Pick<TaskState, "status" | "updated_at" | "budget" | "usage"> {
  directory: string;
  remaining: Usage;
  coverage: CoverageSummary;
  counts: Record<Section, number>;
  artifacts: Artifacts;
  source_freshness: SourceFreshness;
  previews: Record<Exclude<Section, "questions">, object[]> & { questions: Question[] };
  /** The sections that hold more records than their previews show. */
  previews_cut: Section[];
}

/** Where a task stands: enough for an agent that has never seen it to carry on. */
export function overview(context: Context, task: Task): Overview {
  const source_freshness = sourceFreshness(context, task);
  return task.read(() => {
    const {
      inventory_sha256: _hash,
      has_ledger: _ledger,
      initial_fetch_plan: _fetchPlan,
      ...plan
    } = task.plan;
    const { status, updated_at, budget, usage } = task.state;
    const counts = bySection((section) => collectionsOf(task)[section].count);
    const previews = bySection((section) => previewOf(task, section, counts[section]));
    return {
      ...plan,
      status,
      updated_at,
      directory: task.directory,
      budget,
      usage,
      remaining: remainingBudget(task),
      coverage: summaryOf(measureCoverage(task)),
      counts,
      artifacts: artifactsOf(task),
      source_freshness,
      previews: previews as Overview["previews"],
      previews_cut: SECTIONS.filter((section) => previews[section].length < counts[section]),
    };
  });
}

function previewOf(task: Task, section: Section, count: number): object[] {
  const sample = SAMPLES[section];
  const request = "first" in sample
    ? { offset: 0, limit: sample.first }
    : { offset: Math.max(0, count - sample.newest), limit: sample.newest };
  return sectionItems(task, section, request).map((item) => abridge(item, PREVIEW));
}

function bySection<Value>(valueOf: (section: Section) => Value): Record<Section, Value> {
  const entries = SECTIONS.map((section) => [section, valueOf(section)]);
  return Object.fromEntries(entries);
}
