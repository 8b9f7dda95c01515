import { pageOf, type PageRequest } from "../../base/results/paging.ts";
import { groupDigits } from "../../base/text/strings.ts";
import type {
  Coverage,
  CoverageFilter,
  CoverageRow,
  CoverageSummary,
  InventoryEntry,
  InventoryReview,
  Metric,
  Question,
  QuestionCoverage,
} from "../task/model.ts";
import { INVENTORY_FILE } from "../task/store/schema.ts";
import type { Task } from "../task/task.ts";
import { blockersOf } from "./blockers.ts";
import { cautionsOf } from "./cautions.ts";
import { Readings } from "./reading.ts";
import { questionIssues, reviewIssues } from "./rules.ts";

const FILTERS: Record<CoverageFilter, (row: CoverageRow) => boolean> = {
  all: () => true,
  missing: (row) => row.disposition === "missing",
  unread: (row) => row.usable_source_ids.length === 0 && row.disposition !== "excluded",
  unreviewed: (row) => row.disposition !== "reviewed" && row.disposition !== "excluded",
  blocked: (row) => row.disposition === "blocked",
  excluded: (row) => row.disposition === "excluded",
  screened: (row) => row.reason_code === "screened",
  unreachable: (row) => row.reason_code === "unreachable",
  reviewed: (row) => row.disposition === "reviewed",
};

/** How far the work has come, worked out afresh from the saved evidence. */
export function measureCoverage(task: Task): Coverage {
  return task.read(() => {
    const reviews = new Map(task.reviews.all().map((review) => [review.inventory_id, review]));
    const readings = task.plan.has_ledger && new Readings(task);
    const items = task.inventory.all()
      .map((entry) => coverEntry(task, entry, reviews.get(entry.id), readings));
    const questions = task.questions.all().map((question) => coverQuestion(task, question));
    const counts = Object.entries(FILTERS).map(([name, test]) => [name, items.filter(test).length]);
    const completion_blockers = blockersOf(task, items, questions);
    return {
      metrics: {
        accounted_for: metric(items, (row) => row.disposition !== "missing"),
        usable_text: metric(items, (row) => row.usable_source_ids.length > 0),
        substantive_review: metric(items, FILTERS.reviewed),
        question_completion: metric(questions, ({ complete }) => complete),
      },
      difference_counts: Object.fromEntries(counts),
      completion_ready: completion_blockers.length === 0,
      completion_blockers,
      reading: readings?.count(items) ?? null,
      cautions: cautionsOf(task, items, [...reviews.values()]),
      questions,
      items,
    };
  });
}

export function summaryOf(
  { questions: _questions, items: _items, ...summary }: Coverage,
): CoverageSummary {
  return summary;
}

/** What became of the inventory, such as "20 read, 1,254 screened, 26 unreachable". */
export function tallyOf({ difference_counts: counts, cautions }: CoverageSummary): string {
  const unseen = cautions.find(({ code }) => code === "reviewed_never_shown")?.count ?? 0;
  const parts = {
    "reviewed but never shown": unseen,
    screened: counts.screened,
    unreachable: counts.unreachable,
    excluded: counts.excluded - counts.screened - counts.unreachable,
    open: counts.unreviewed,
  };
  return [
    `${groupDigits(counts.reviewed - unseen)} read`,
    ...Object.entries(parts).flatMap(([name, count]) =>
      count ? `${groupDigits(count)} ${name}` : []
    ),
  ].join(", ");
}

export interface CoveragePage extends Coverage {
  /** The file that holds the entries in full. */
  file: string;
  scope_total: number;
  total: number;
  next_offset: number | null;
}

export function coveragePage(
  task: Task,
  request: PageRequest & { filter: CoverageFilter },
): CoveragePage {
  const { items, ...whole } = measureCoverage(task);
  const { rows, ...paging } = pageOf(items.filter(FILTERS[request.filter]), request);
  const file = task.path(INVENTORY_FILE);
  return { ...whole, scope_total: items.length, items: rows, ...paging, file };
}

function coverEntry(
  task: Task,
  { id, original_url }: InventoryEntry,
  review?: InventoryReview,
  readings?: Readings,
): CoverageRow {
  const sources = task.sourcesOf(id);
  const usable = sources.filter((each) =>
    each.review.verdict === "accepted" && task.texts.isIntact(each)
  );
  const issues = review?.disposition === "reviewed" ? reviewIssues(task, review).map(String) : [];
  const withoutReview = sources.length > 0 ? "unreviewed" : "missing";
  return {
    id,
    original_url,
    disposition: issues.length > 0 ? "blocked" : review?.disposition ?? withoutReview,
    source_ids: sources.map((source) => source.id),
    usable_source_ids: usable.map((source) => source.id),
    reason_code: review?.reason_code,
    reading: readings?.ofEntry(id, sources, review),
    issues: review?.disposition === "blocked" ? [review.text] : issues,
  };
}

function coverQuestion(task: Task, question: Question): QuestionCoverage {
  const { id, status, gap } = question;
  const issues = questionIssues(task, question).map(String);
  return { id, status, complete: issues.length === 0, gap, issues };
}

function metric<Item>(items: Item[], counts: (item: Item) => boolean): Metric {
  const count = items.filter(counts).length;
  return { count, total: items.length, rate: items.length > 0 ? count / items.length : null };
}
