import { pageAt, type PageRequest } from "../../base/results/paging.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { foldField } from "../sources/text_index.ts";
import { type BookmarkRow, resultRows, rowsHolding } from "./bookmarks.ts";
import type { Pinyin } from "./pinyin.ts";
import { type Condition, hasOperators } from "./query.ts";
import { Ranker } from "./ranker.ts";
import type { Correction, Ranking } from "./ranking.ts";
import { byDate, columnOf, type DateOrder, type Filters, Scope } from "./scope.ts";

export type Target = string | { target: string; offset?: number };

export interface SearchRequest extends Filters, PageRequest {
  query?: string;
  targets?: Target[];
  /** In place of the best match first, or of the order in the tree. */
  sort?: DateOrder;
}

export type FoundRow = BookmarkRow & { missing_terms?: string[] };

export interface Results {
  total: number;
  results: FoundRow[];
  next_offset: number | null;
}

export interface TargetResults extends Results {
  target: string;
  unique_urls: number;
}

export interface TargetsResult {
  /** Of the targets' union, as is `unique_urls`. */
  total: number;
  unique_urls: number;
  targets: TargetResults[];
}

export interface QueryResults extends Results {
  /** Given when the query has an operator. */
  understood?: Condition[];
  corrections?: Correction[];
  /** Given when close matches follow: how many rows at the start have everything. */
  full_matches?: number;
}

export type SearchResult = QueryResults | TargetsResult;

/** Ranks by `query`, or counts and lists each of `targets`, or lists all that is in scope. */
export function search(index: Database, request: SearchRequest, pinyin?: Pinyin): SearchResult {
  const { query, targets = [], sort, offset, limit } = request;
  const scope = new Scope(index, request);
  const listed = (rows?: number[]): number[] => byDate(index, scope.inOrder(rows), sort);
  const read = (rows: number[]): BookmarkRow[] => resultRows(index, rows, scope);

  if (query !== undefined) return find(index, new Ranker(index, query, scope, pinyin), request);
  if (targets.length === 0) {
    const rows = listed();
    return resultPage(read(rows.slice(offset, offset + limit)), offset, rows.length);
  }

  const lists = distinctTargets(targets, offset)
    .map((target) => ({ ...target, rows: listed(rowsHolding(index, target.target)) }));
  const union = [...new Set(lists.flatMap(({ rows }) => rows))];
  const urls = columnOf<string>(index, "url", union);
  const urlOf = new Map(union.map((row, at) => [row, urls[at]]));
  const pages = lists.map(({ target, offset, rows }) => ({
    target,
    unique_urls: new Set(rows.map((row) => urlOf.get(row))).size,
    ...resultPage(read(rows.slice(offset, offset + limit)), offset, rows.length),
  }));
  return {
    total: union.length,
    unique_urls: new Set(urls).size,
    targets: pages,
  };
}

function find(index: Database, ranker: Ranker, request: SearchRequest): QueryResults {
  const { sort, offset, limit } = request;
  const { scope } = ranker;
  const full = ranker.fullMatches(), close = ranker.closeMatches(full);
  const rows = [
    ...foundRows(index, full, scope, offset, offset + limit, sort),
    ...foundRows(index, close, scope, offset - full.total, offset + limit - full.total, sort),
  ];
  return {
    ...hasOperators(ranker.conditions) && { understood: ranker.conditions },
    ...close.corrections.length > 0 && { corrections: close.corrections },
    ...full.total > 0 && close.total > 0 && { full_matches: full.total },
    ...resultPage(rows, offset, full.total + close.total),
  };
}

/** The rows of a ranking from `start` up to `end`, either of which may lie outside it. */
function foundRows(
  index: Database,
  ranking: Ranking,
  scope: Scope,
  start: number,
  end: number,
  sort?: DateOrder,
): FoundRow[] {
  if (end <= 0 || start >= ranking.total) return [];
  const rows = byDate(index, ranking.best(sort ? ranking.total : end), sort).slice(
    Math.max(0, start),
    end,
  );
  const missing = ranking.missingTerms(rows);
  return resultRows(index, rows, scope)
    .map((row, at) => missing[at]!.length > 0 ? { ...row, missing_terms: missing[at] } : row);
}

function resultPage(rows: FoundRow[], offset: number, total: number): Results {
  return { total, results: rows, next_offset: pageAt(rows, offset, total).next_offset };
}

/** The first of each set of targets that search cannot tell apart. */
function distinctTargets(targets: Target[], offset: number): { target: string; offset: number }[] {
  const distinct = new Map<string, { target: string; offset: number }>();
  for (const given of targets) {
    const paged = typeof given === "string" ? { target: given, offset } : { offset, ...given };
    distinct.getOrInsert(foldField(paged.target), paged);
  }
  return [...distinct.values()];
}
