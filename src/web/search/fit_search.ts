import { fitLists, fitTexts, shareRows } from "../../base/results/fit.ts";
import { jsonBytes } from "../../base/results/paging.ts";
import { clip } from "../../base/text/strings.ts";
import { clipToWidth } from "../../base/text/width.ts";
import type { MergedHit, TargetResult } from "./merge.ts";
import type { Pair, SearchResult } from "./search.ts";

const MIN_SNIPPET_BYTES = 80;
const LABEL_CHARACTERS = 100;
/**
 * How much of a query is repeated. Measuring in columns keeps CJK to about as many bytes as other
 * text.
 */
const ECHO_WIDTH = 60;
const NOTE = "Shortened to fit: batches list no hits, long queries are clipped, and " +
  "omitted_results counts the lowest-ranked results left out. Fewer targets in a call show more.";

/**
 * Shortens a search result. It cuts the snippets first, then what is repeated, and last the
 * lowest-ranked results.
 */
export function fitSearch(whole: SearchResult, maxBytes: number): SearchResult {
  const tidy = fitSnippets(whole, maxBytes);
  if (jsonBytes(tidy) <= maxBytes) return tidy;

  // The snippets leave room for `omitted_results`, or adding it would cost a result.
  const counts = whole.targets.length * jsonBytes({ omitted_results: 100 });
  const brief = fitSnippets(fitAttempts(withoutRepeats(whole), maxBytes / 6), maxBytes - counts);
  return { ...brief, targets: fitTargets(brief, maxBytes) };
}

/** Keeps the account of what was asked from crowding out the results. Failures are kept longest. */
function fitAttempts({ targets, ...account }: SearchResult, maxBytes: number): SearchResult {
  if (jsonBytes(account) <= maxBytes) return { targets, ...account };
  const { error = [], ok = [] } = Object.groupBy(account.batches, ({ status }) => status);
  return { targets, ...fitLists({ ...account, batches: [...error, ...ok] }, maxBytes) };
}

/** Takes results rank by rank, so that every target keeps its best ones. */
function fitTargets(result: SearchResult, maxBytes: number): TargetResult[] {
  const keeping = (lists: MergedHit[][]): TargetResult[] =>
    result.targets.map((one, at) => {
      const results = lists[at] ?? [];
      return { ...one, results, omitted_results: one.results.length - results.length };
    });
  const room = maxBytes - jsonBytes({ ...result, targets: keeping([]) });
  return keeping(shareRows(result.targets.map(({ results }) => results), room));
}

/** Shortens the snippets evenly, so that the whole result comes within `maxBytes` if it can. */
function fitSnippets(result: SearchResult, maxBytes: number): SearchResult {
  const fitted = structuredClone(result);
  const hits = fitted.targets.flatMap(({ results }) => results);
  const snippets = hits.map(({ snippet }) => snippet);
  const room = maxBytes - jsonBytes(result) + jsonBytes(snippets) - hits.length - 1;
  fitTexts(snippets, Math.max(room, hits.length * MIN_SNIPPET_BYTES))
    .forEach((snippet, at) => hits[at]!.snippet = snippet);
  return fitted;
}

function withoutRepeats(result: SearchResult): SearchResult {
  return {
    ...result,
    targets: result.targets.map((one) => ({
      ...one,
      target: clip(one.target, LABEL_CHARACTERS),
      results: one.results.map((hit) => ({
        ...hit,
        sources: hit.sources.map((one) => ({ ...one, query: clipToWidth(one.query, ECHO_WIDTH) })),
      })),
    })),
    batches: result.batches.map((batch) => ({ ...clipPair(batch), hits: [] })),
    unresolved_queries: result.unresolved_queries.map(clipPair),
    withheld_queries: result.withheld_queries.map(clipPair),
    remaining_attempts: result.remaining_attempts.map(clipPair),
    note: NOTE,
  };
}

function clipPair<Row extends Pair>(row: Row): Row {
  const { target, query } = row;
  return { ...row, target: clip(target, LABEL_CHARACTERS), query: clipToWidth(query, ECHO_WIDTH) };
}
