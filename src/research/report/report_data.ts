import type {
  Budget,
  BulkExclusion,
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
  /** A source's saved text, if it has any that matches its hash. */
  textOf(source: Source): string | undefined;
  /** The date that a page, or whoever supplied its text, gives for it. */
  publishedAt(source: Source): string | undefined;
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
    publishedAt: (source) => source.provenance?.published_at,
  };
}

function withoutNotes(entry: InventoryEntry): InventoryEntry {
  return { ...entry, instances: entry.instances.map((each) => ({ ...each, note: undefined })) };
}
