import { changesOf, statedLimitations } from "../task/history.ts";
import type {
  Budget,
  BulkExclusion,
  Changes,
  Claim,
  Conclusion,
  Conflict,
  Coverage,
  EarlierReport,
  ExternalRun,
  InventoryEntry,
  InventoryReview,
  Operation,
  Question,
  Source,
  TaskPlan,
  Usage,
} from "../task/model.ts";
import type { Task } from "../task/task.ts";

/** All that a report shows of a task. Lists are in the order of their making; inventory, by ID. */
export interface ReportData {
  plan: TaskPlan;
  conclusion: Conclusion;
  budget: Budget;
  budget_changes: BudgetChange[];
  usage: Usage;
  coverage: Coverage;
  /** The bookmarks, folders and cards behind each `Source.inventory_ids`, without notes. */
  inventory: InventoryEntry[];
  inventory_reviews: InventoryReview[];
  bulk_exclusions: BulkExclusion[];
  questions: Question[];
  claims: Claim[];
  conflicts: Conflict[];
  sources: Source[];
  operations: Operation[];
  external_runs: ExternalRun[];
  earlier_reports: EarlierReport[];
  /** Set if the task updates another. */
  changes?: Changes;
  /** What earlier reports warned of and this one does not repeat. Finishing again loses none. */
  earlier_limitations: string[];
  /** A source's saved text, if it has any that matches its hash. */
  textOf(source: Source): string | undefined;
}

export interface BudgetChange {
  at: string;
  budget: Partial<Budget>;
  text: string;
}

export function gatherReportData(
  task: Task,
  conclusion: Conclusion,
  coverage: Coverage,
): ReportData {
  const { budget, usage, earlier_reports } = task.state;
  const budget_changes = task.events.where("body ->> 'kind' = 'budget'")
    .map(({ at, detail }) => ({ at, ...detail }) as BudgetChange);
  return {
    plan: task.plan,
    conclusion,
    budget,
    budget_changes,
    usage,
    coverage,
    earlier_reports,
    changes: changesOf(task),
    earlier_limitations: statedLimitations(task).filter((each) =>
      !conclusion.limitations.includes(each)
    ),
    inventory: task.inventory.all().map(withoutNotes),
    inventory_reviews: task.reviews.all(),
    bulk_exclusions: task.exclusions.all(),
    questions: task.questions.all(),
    claims: task.claims.all(),
    conflicts: task.conflicts.all(),
    sources: task.sources.all(),
    operations: task.operations.all(),
    external_runs: task.runs.all(),
    textOf: (source) => task.texts.read(source),
  };
}

function withoutNotes(entry: InventoryEntry): InventoryEntry {
  return { ...entry, instances: entry.instances.map((each) => ({ ...each, note: undefined })) };
}
