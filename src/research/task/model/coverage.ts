import type { Sentence } from "../../../base/message.ts";
import type { COVERAGE_FILTERS } from "../fields.ts";
import type { Disposition, Question } from "./findings.ts";

export interface Metric {
  count: number;
  total: number;
  rate: number | null;
}

export type CoverageFilter = typeof COVERAGE_FILTERS[number];

export interface CoverageSummary {
  metrics: Record<
    "accounted_for" | "usable_text" | "substantive_review" | "question_completion",
    Metric
  >;
  /** How many entries each filter lists. They overlap; dispositions do not. */
  difference_counts: Record<CoverageFilter, number>;
  completion_ready: boolean;
  completion_blockers: Blocker[];
}

export interface Blocker {
  code:
    | "unreviewed_entries"
    | "no_substantive_review"
    | "incomplete_questions"
    | "open_conflicts"
    | "pending_operations"
    | "unfinished_external_runs"
    | "damaged_evidence";
  count: number;
  /** The first few. */
  ids: string[];
  /** In English, for the agent: what is wrong and what to call. */
  message: Sentence;
}

export interface QuestionCoverage {
  id: string;
  status: Question["status"];
  complete: boolean;
  gap: string | null;
  issues: string[];
}

export interface CoverageRow {
  id: string;
  original_url: string;
  /**
   * Without a review, `missing` if no source is linked, else `unreviewed`. A review that no longer
   * holds is `blocked`, and `issues` says why.
   */
  disposition: Disposition | "unreviewed" | "missing";
  source_ids: string[];
  usable_source_ids: string[];
  issues: string[];
}

export interface Coverage extends CoverageSummary {
  questions: QuestionCoverage[];
  items: CoverageRow[];
}
