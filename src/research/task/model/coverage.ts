import type { Sentence } from "../../../base/message.ts";
import type { COVERAGE_FILTERS } from "../fields.ts";
import type { Disposition, Question, ReasonCode } from "./findings.ts";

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
  /** How many pages were read in each way. Null for a task that began before this was noted. */
  reading: Record<Reading, number> | null;
  /** What a reader must know before trusting the result. None of these stops a task's completion. */
  cautions: Caution[];
}

/**
 * How much of a page's text the agent was shown. A `screened` page was searched and not read. A
 * page that has no text has no reading.
 */
export type Reading = "whole" | "passages" | "opening" | "screened" | "never_shown";

export interface Caution {
  code:
    | "reviewed_never_shown"
    | "judged_by_glimpse"
    | "dismissed_by_supplied_text"
    | "trivial_quotes"
    | "cut_texts"
    | "excluded_untried"
    | "screening_matched_nothing"
    | "screened_in_other_script"
    | "reading_unknown";
  /**
   * The number of pages. For `trivial_quotes` it counts quotes, and for `reading_unknown` it is 1.
   */
  count: number;
  /** The first few inventory entries, claims, sources or screenings concerned. */
  ids: string[];
  /** In English. */
  message: string;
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
  /** Why it is excluded. */
  reason_code?: ReasonCode;
  reading?: Reading;
  issues: string[];
}

export interface Coverage extends CoverageSummary {
  questions: QuestionCoverage[];
  items: CoverageRow[];
}
