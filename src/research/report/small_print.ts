/** The reports' small print as plain text, worded once for both renderers. */
import { clip, groupDigits, lines } from "../../base/text/strings.ts";
import { textAgeOf } from "../../web/read/text_age.ts";
import type { Budget, Metric, Operation, Source } from "../task/model.ts";
import type { Outline } from "./outline.ts";
import { extractionOf, problemsOf } from "./problems.ts";
import type { Fact } from "./reported_pages.ts";
import type { Wording } from "./wording/english.ts";

/** A file by its path from the task's folder. */
export interface LinkedFile {
  label: string;
  path: string;
}

/** One line of a list: its particulars, what was said of it, and its files. */
export interface Note {
  particulars: string[];
  text: string;
  files: LinkedFile[];
}

export function formatTime(iso: string): string {
  return iso.replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d)[:.\d]*Z$/, "$1 $2 UTC");
}

/** When the page was published, if it says so, and otherwise when its text was saved. */
export function dateOf(source: Source, { words }: Outline): string {
  const day = (time: string): string => /^\d{4}-\d\d-\d\d/.exec(time)?.[0] ?? clip(time, 40);
  const published = source.published_at ?? source.provenance?.published_at;
  return published ? words.published(day(published)) : words.saved(day(source.retrieved_at));
}

/** Rounds down, so that 100% always means all. */
export function formatShare({ count, total }: Metric): string {
  return total === 0 ? "–" : `${Math.floor(100 * count / total)}%`;
}

export function formatFraction(part: number, whole: number): string {
  return `${groupDigits(part)} / ${groupDigits(whole)}`;
}

export function metrics({ data, words }: Outline): { label: string; metric: Metric }[] {
  return Object.entries(words.metrics).map(([name, label]) => (
    { label, metric: data.coverage.metrics[name as keyof Wording["metrics"]] }
  ));
}

/** Why a quote from this source deserves a second look. */
export function cautions(source: Source, words: Wording): string[] {
  const { verdict } = source.review;
  return [
    ...source.origin === "supplied" ? [words.supplied] : [],
    ...source.evidence_kind === "external_report" ? [words.secondary] : [],
    ...source.suspect ? [words.suspect] : [],
    ...verdict === "accepted" || source.sha256 === null ? [] : [words.verdict[verdict]],
  ];
}

export function sourceNote(source: Source, words: Wording): Note {
  const { extraction_status: status, review } = source;
  return {
    particulars: [
      source.id,
      source.provider,
      formatTime(source.retrieved_at),
      extractionOf(status, words),
      ...textAgeOf(source) ? [words.providerCopy] : [],
      ...source.content_kind === "provider_excerpts" ? [words.extraction.provider_excerpts] : [],
      ...source.possibly_truncated ? [words.possiblyTruncated] : [],
      ...review.verdict === "accepted" || (source.sha256 === null && review.text)
        ? [words.verdict[review.verdict]]
        : [],
    ],
    text: review.text ?? "",
    files: linkedFiles([
      [words.files.text, source.body_file],
      [words.files.manifest, source.manifest_file],
      [words.files.reply, source.response_file],
    ]),
  };
}

export function operationNote(operation: Operation, words: Wording): Note {
  const { id, kind, status, started_at, urls, queries } = operation;
  // Without an outcome, only the request itself says what is missing.
  const hasOutcome = status !== "pending" && status !== "unknown_outcome";
  const asked = hasOutcome ? [] : urls ?? queries?.map(({ query }) => query) ?? [];
  return {
    particulars: [id, words.operationKind[kind], words.outcome[status], formatTime(started_at)],
    text: lines(...problemsOf(operation, words), ...asked),
    files: [],
  };
}

export function methodFacts({ data: { plan, conclusion, changes }, words }: Outline): Fact[] {
  const { source_scope: scope, initial_fetch_plan: calls, fetch_providers: readers } = plan;
  const list = (names: string[]): string => names.join(words.comma);
  const selection = words.selected(
    formatFraction(scope.selected_urls, scope.total_urls),
    formatFraction(scope.selected_instances, scope.total_instances),
    scope.mode === "whole",
  );
  const fetchPlan = words.plannedCalls(
    calls.max_urls_per_call,
    calls.minimum_required,
    calls.configured_limit,
    calls.urls_beyond_capacity,
  );
  const origins = scope.source_ids.length > 0 ? ` · ${list(scope.source_ids)}` : "";
  const facts: Fact[] = [
    [words.brief, plan.brief],
    [words.scope, plan.scope],
    [words.input, words.inputKind[scope.input] + origins],
    [words.selection, scope.input === "none" ? "" : selection],
    [
      words.searchProviders,
      words.withFallback(list(plan.providers), list(plan.search_fallback_providers)),
    ],
    [words.readProviders, words.withFallback(readers[0]!, list(readers.slice(1)))],
    [words.fetchPlan, fetchPlan],
    [words.started, formatTime(plan.created_at)],
    [words.finished, formatTime(conclusion.finished_at)],
    [words.task, plan.research_id],
    [words.updates, changes?.research_id ?? ""],
  ];
  return facts.filter(([, value]) => value.trim() !== "");
}

export function budgetRows({ data: { budget, usage }, words }: Outline): string[][] {
  const row = (name: keyof Budget, used: number): string[] => [
    words.budget[name],
    groupDigits(used),
    groupDigits(budget[name]),
  ];
  return [
    row("max_fetch_calls", usage.fetch_calls),
    row("max_search_calls", usage.search_calls),
    row("max_rounds", usage.rounds),
  ];
}

/** The lists that close the report. Empty ones are left out. */
export function methodLists(outline: Outline): { heading: string; notes: Note[] }[] {
  const { words } = outline;
  return [
    { heading: words.budgetRaises, notes: budgetNotes(outline) },
    { heading: words.searches, notes: searchNotes(outline) },
    { heading: words.externalRuns, notes: runNotes(outline) },
    { heading: words.earlierReports, notes: earlierReportNotes(outline) },
  ].filter(({ notes }) => notes.length > 0);
}

export function dataFiles({ data }: Outline): LinkedFile[] {
  return ["sources.json", data.conclusion.coverage_file].map((path) => ({ label: path, path }));
}

function budgetNotes({ data, words }: Outline): Note[] {
  return data.budget_changes.map(({ at, budget, text }) => {
    const limits = Object.entries(budget)
      .map(([name, limit]) => `${words.budget[name as keyof Budget]} → ${groupDigits(limit)}`);
    return { particulars: [formatTime(at), ...limits], text, files: [] };
  });
}

function searchNotes({ data, words }: Outline): Note[] {
  return data.operations.filter(({ kind }) => kind === "search").map((search) => ({
    particulars: [search.id, words.outcome[search.status], formatTime(search.started_at)],
    text: (search.queries ?? []).map(({ question_id, query }) => question_id + words.colon + query)
      .join("\n"),
    files: [],
  }));
}

function runNotes({ data, words }: Outline): Note[] {
  return data.external_runs.map(({ id, provider, run_id, status, text, result, artifact }) => ({
    particulars: [...new Set([id, provider, run_id]), words.outcome[status]],
    text,
    files: linkedFiles([
      [words.runFiles.result, result?.path],
      [words.runFiles.artifact, artifact?.path],
    ]),
  }));
}

function earlierReportNotes({ data, words }: Outline): Note[] {
  return data.earlier_reports.map(({ finished_at, reason, files }) => ({
    particulars: [formatTime(finished_at)],
    text: words.resumed + words.colon + reason,
    files: linkedFiles(Object.values(files).map((path) => [path, path])),
  }));
}

const ABSOLUTE_PATH = /^([\\/]|[A-Za-z]:)/;

/** A file outside the task's folder gets no link: it would break when the folder is passed on. */
function linkedFiles(files: [label: string, path: string | null | undefined][]): LinkedFile[] {
  return files.flatMap(([label, path]) =>
    path && !ABSOLUTE_PATH.test(path) ? [{ label, path }] : []
  );
}
