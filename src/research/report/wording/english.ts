import { groupDigits, plural } from "../../../base/text/strings.ts";
import type { ExtractionStatus } from "../../../web/read/extract.ts";
import type { ErrorKind } from "../../../web/transport/failure.ts";
import type { Blocker, Caution, Reading } from "../../task/model.ts";

/** The reports' own words. Every other language has the same shape. */
export type Wording = typeof english;

const pagesWere = (count: number): string => plural(count, "page was", "pages were");

export const english = {
  languageTag: "en",
  colon: ": ",
  comma: ", ",
  report: "Research report",
  contents: "Contents",
  status: { completed: "Completed", incomplete: "Incomplete", cancelled: "Cancelled" },
  sections: {
    answers: "Answers",
    changes: "What changed",
    conflicts: "Where sources disagree",
    open: "Gaps and failures",
    coverage: "Coverage",
    findings: "Claims and quotes",
    sources: "Sources",
    method: "How this was done",
  },

  standing: {
    reviewed: "read",
    unseen: "reviewed but never shown",
    screened: "screened",
    unreachable: "unreachable",
    excluded: "excluded",
    blocked: "blocked",
    unread: "unread",
  },
  shown: "What the agent saw",
  reading: {
    whole: (count) => plural(count, "page") + " whole",
    passages: (count) => "passages of " + plural(count, "page"),
    opening: (count) => "the opening of " + plural(count, "page"),
    screened: (count) => "none of " + plural(count, "screened page"),
    never_shown: (count) => "none of " + plural(count, "other page"),
  } satisfies Record<Reading, (count: number) => string>,
  screened: (count: number): string =>
    `${pagesWere(count)} searched, not read, and matched none of these queries:`,
  readWithCare: "Read with care",
  cautions: {
    reviewed_never_shown: (count) =>
      `${pagesWere(count)} reviewed although the agent was never shown the text.`,
    judged_by_glimpse: (count) =>
      `${pagesWere(count)} judged by a few lines at most, and by no search that found anything.`,
    dismissed_by_supplied_text: (count) =>
      `${pagesWere(count)} set aside by a text that the agent supplied.`,
    trivial_quotes: (count) =>
      `${plural(count, "quote is", "quotes are")} too short to mean anything.`,
    cut_texts: (count) => `${pagesWere(count)} judged by a text that is cut, or is only excerpts.`,
    excluded_untried: (count) =>
      `${plural(count, "public URL was", "public URLs were")} excluded without any try at reading.`,
    screening_matched_nothing: (count) =>
      `${pagesWere(count)} screened with queries that match no page at all.`,
    screened_in_other_script: (count) =>
      `${pagesWere(count)} screened with queries in another script than the page's.`,
    reading_unknown: () =>
      "What the agent was shown is unknown: this work began before that was noted.",
  } satisfies Record<Caution["code"], (count: number) => string>,
  urls: (count: number): string => plural(count, "URL"),
  suppliedQuotes: (supplied: number, all: number): string =>
    supplied === 0
      ? `${plural(all, "quote")}, none from supplied text.`
      : `${groupDigits(supplied)} of ${plural(all, "quote")} ` +
        (supplied === 1 ? "rests" : "rest") +
        " on supplied text, which bookmark-research did not fetch and cannot vouch for.",
  concerns: {
    gaps: (count: number): string => plural(count, "question") + " left open",
    conflicts: (count: number): string => plural(count, "open disagreement"),
    failed: (count: number): string => plural(count, "page") + " that could not be read",
    limitations: (count: number): string => plural(count, "limitation"),
    operations: (count: number): string => plural(count, "request") + " with problems",
  },

  question: { open: "Not answered", answered: "Answered", unresolved: "Unresolved" },
  needsRevision: "This answer rested on evidence that no longer holds, and needs revision.",
  noAnswer: "No answer was recorded.",
  gap: "Gap",
  restsOn: "Rests on",
  alsoRestsOn: "Also rests on",
  confidence: { low: "low confidence", medium: "medium confidence", high: "high confidence" },
  inference: "inference",
  retracted: "Retracted",
  disputed: "disputed",
  supplied: "supplied text",
  published: (day: string): string => `published ${day}`,
  saved: (day: string): string => `saved ${day}`,
  secondary: "external report",

  since: (day: string, added: number, removed: number, changed: number, same: number): string =>
    `Since the research of ${day}: ${plural(added, "page")} added, ${
      groupDigits(removed)
    } removed, ` +
    `${groupDigits(changed)} changed and ${groupDigits(same)} unchanged.`,
  notReadAgain: (count: number): string =>
    ` Of the unchanged, ${plural(count, "page has", "pages have")} not been read again.`,
  answersRevised: (count: number): string =>
    count === 0
      ? " No answer was revised."
      : ` ${plural(count, "answer was", "answers were")} revised.`,
  changedPages: "Pages that changed",
  addedPages: "New bookmarks",
  removedPages: "No longer bookmarked",
  noLongerSays: "No longer bears out",
  revisedAnswers: "Revised answers",
  earlierAnswer: "The earlier answer",
  updates: "Updates",

  nothingOpen: "Every question is answered, and no page failed.",
  workLeft: "Work left",
  blockers: {
    unreviewed_entries: (count) => plural(count, "URL") + " neither reviewed nor excluded",
    no_substantive_review: () => "No URL has been reviewed",
    incomplete_questions: (count) => plural(count, "question") + " without a supported answer",
    open_conflicts: (count) => plural(count, "conflict") + " to resolve",
    pending_operations: (count) => plural(count, "request") + " with no known outcome",
    unfinished_external_runs: (count) => plural(count, "external run") + " unfinished",
    damaged_evidence: (count) => plural(count, "saved file") + " missing or changed",
  } satisfies Record<Blocker["code"], (count: number) => string>,
  gaps: "Open questions",
  conflict: { open: "Open", resolved: "Resolved" },
  resolution: "Resolution",
  earlierResolution: "Earlier resolution, no longer holding",
  limitations: "Limitations",
  earlierLimitations: "Limitations stated in an earlier report",
  failedPages: "Pages that could not be read",
  troubledOperations: "Requests with problems",
  operationKind: { search: "search", fetch: "fetch", import: "import" },
  outcome: {
    prepared: "prepared",
    pending: "pending",
    queued: "queued",
    in_progress: "in progress",
    ok: "ok",
    completed: "completed",
    partial: "partly failed",
    cancelled: "cancelled",
    error: "failed",
    unknown_outcome: "outcome unknown",
  },
  failure: {
    authentication_required: "it wants a valid API key",
    quota_exhausted: "the quota is spent",
    rate_limited: "the rate limit was reached",
    timeout: "no reply in time",
    connection_error: "the connection failed",
    certificate_error: "its certificate is not trusted",
    transient_http: "the service was in trouble",
    invalid_request: "it refused the request",
    access_denied: "it denied access",
    provider_error: "it reported a failure",
    archive_error: "its reply could not be saved",
  } satisfies Partial<Record<ErrorKind | "archive_error", string>>,
  otherFailure: "no usable reply",
  lacksKey: (name: string): string => `not asked, since ${name} was not set`,
  withheldQuery: "a query held a private address, so it was not sent",
  brokeOff: "The request broke off.",

  oneSquare: "Each square is one URL.",
  noInventory: "This task had no list of URLs to cover.",
  metricColumns: ["Measure", "Count", "Share"],
  metrics: {
    accounted_for: "URLs tried or decided on",
    usable_text: "URLs with accepted text",
    substantive_review: "URLs reviewed against the questions",
    question_completion: "Questions answered with evidence",
  },

  pageGroups: {
    unread: "Not yet reviewed",
    reviewed: "Read",
    unseen: "Reviewed but never shown",
    excluded: "Excluded",
    outside: "Found beyond the list",
  },
  screenedPages: "Searched, not read",
  showPages: "Show the pages",
  lastTry: "Last try",
  outcomes: {
    relevant: "relevant",
    nothing_relevant: "nothing relevant",
    wrong_page: "not the bookmarked page",
  },
  noSources: "No source was read.",
  bookmark: "Bookmark",
  folder: "Folder",
  cards: "Cards",
  untitled: "(untitled)",
  card: (name: string, isCopy: boolean, groups: string): string =>
    name + (isCopy ? " (copy)" : "") + (groups && `, in the group ${groups}`),
  listed: "Listed",
  listItem: (number: number): string => `item ${number} of the URL list`,
  review: "Review",
  quotedIn: "Quoted in",
  reviewLapsed: "This review no longer holds.",
  exclusion: {
    out_of_scope: "out of scope",
    non_content: "not content",
    private: "kept private",
    screened: "searched, not read",
    unreachable: "unreachable",
  },
  urlKind: {
    private: "private address",
    sensitive: "may carry a secret",
    local: "local file",
    unsupported: "not a web address",
  },
  verdict: {
    unreviewed: "not reviewed",
    accepted: "accepted",
    rejected: "rejected",
    uncertain: "uncertain",
  },
  extraction: {
    extracted: "text saved",
    no_extract: "no text",
    insufficient_content: "no real content",
    not_found: "page not found",
    access_challenge: "stopped by a bot check",
    login_required: "login required",
    provider_error: "the provider could not read it",
    conflicting_provider_results: "conflicting replies",
    unrecognized_or_not_returned: "not returned",
    not_sent: "not asked for, since the call ran out of time",
    request_failed: "the request failed",
    withheld: "private, so not sent",
    provider_excerpts: "excerpts only",
    archive_error: "could not be saved",
  } satisfies Record<ExtractionStatus | "provider_excerpts" | "archive_error" | "not_sent", string>,
  providerCopy: "provider's copy, age unknown",
  possiblyTruncated: "may be cut short",
  suspect: "may not be the page's content",
  files: { text: "saved text", manifest: "manifest", reply: "reply" },

  showInText: "Show in the saved text",
  close: "Close",
  omitted: (count: number): string => `${plural(count, "character")} left out`,

  brief: "Brief",
  scope: "Scope",
  task: "Task",
  started: "Started",
  finished: "Finished",
  input: "Input",
  inputKind: { library: "synced bookmarks", urls: "a list of URLs", none: "questions only" },
  selection: "Selection",
  selected: (urls: string, bookmarks: string, whole: boolean): string =>
    `${urls} URLs, from ${bookmarks} entries (${whole ? "the whole input" : "a subset"})`,
  searchProviders: "Search",
  readProviders: "Reading",
  withFallback: (first: string, others: string): string =>
    others ? `${first}, then ${others}` : first,
  fetchPlan: "Fetch plan",
  plannedCalls: (perCall: number, needed: number, allowed: number, beyond: number): string =>
    `${plural(perCall, "URL")} a call; ${groupDigits(needed)} needed, ${groupDigits(allowed)} ` +
    `allowed at the start${beyond > 0 ? `, leaving ${plural(beyond, "URL")} beyond reach` : ""}`,
  budgetColumns: ["Budget", "Used", "Limit"],
  budget: {
    max_search_calls: "Search calls",
    max_fetch_calls: "Fetch calls",
    max_rounds: "Search rounds",
  },
  budgetRaises: "Budget raised",
  searches: "Searches",
  externalRuns: "External runs",
  earlierReports: "Earlier reports",
  resumed: "Resumed",
  runFiles: { result: "result", artifact: "artifact" },
  dataFiles: "Data",
  caveat:
    "Every quote was checked against the saved text. That proves what was saved, not that the " +
    "page is right or that it supports the claim.",
};
