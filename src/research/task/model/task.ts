import type { ProviderName } from "../../../settings/schema.ts";

export type Language = "en" | "zh";
export type FinalStatus = "completed" | "incomplete" | "cancelled";
export type TaskStatus = "active" | FinalStatus;
export type Placement = "central" | "beside_input" | "explicit";

/** What `research_start` fixes for good. */
export interface TaskPlan {
  research_id: string;
  brief: string;
  scope: string;
  language: Language;
  created_at: string;
  providers: ProviderName[];
  search_fallback_providers: ProviderName[];
  /** The first of these reads each page, and the others are its fallbacks. */
  fetch_providers: ProviderName[];
  source_scope: SourceScope;
  initial_fetch_plan: FetchPlan;
  /** The hash of `inventory.json`. */
  inventory_sha256: string;
  /** The task has noted from its start which parts of each text the agent was shown. */
  has_ledger?: true;
}

/**
 * Whether the task was started with `providers`. The plan does not store that argument, so it is
 * inferred.
 */
export function namesProviders(plan: TaskPlan): boolean {
  return plan.search_fallback_providers.length === 0 &&
    plan.providers.join() === plan.fetch_providers.join();
}

/** What changes as a task goes on, beside its records. */
export interface TaskState {
  status: TaskStatus;
  updated_at: string;
  budget: Budget;
  usage: Usage;
  /** Set while the task is not active. */
  conclusion: Conclusion | null;
  earlier_reports: EarlierReport[];
  /** The hash of the privacy settings under which the queue was last sorted. */
  privacy_sha256: string;
}

export interface SourceScope {
  mode: "whole" | "subset";
  input: "library" | "urls" | "none";
  source_ids: string[];
  input_version: string | null;
  selected_urls: number;
  selected_instances: number;
  total_urls: number;
  total_instances: number;
}

export interface Budget {
  max_search_calls: number;
  max_fetch_calls: number;
  max_rounds: number;
}

export interface Usage {
  search_calls: number;
  fetch_calls: number;
  rounds: number;
}

export interface FetchPlan {
  selected_urls: number;
  max_urls_per_call: number;
  minimum_required: number;
  configured_limit: number;
  default_limit: number;
  budget_source: "explicit" | "scope_default";
  call_shortfall: number;
  urls_beyond_capacity: number;
}

export interface Conclusion {
  status: FinalStatus;
  summary: string;
  limitations: string[];
  finished_at: string;
  coverage_file: string;
}

/** The files that a `resume` set aside, relative to the task folder. */
export interface EarlierReport {
  finished_at: string;
  resumed_at: string;
  reason: string;
  files: { report?: string; report_html?: string; sources?: string; state?: string };
}
