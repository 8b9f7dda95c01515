import { pageAt, type PageRequest } from "../../base/results/paging.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { foldField } from "../sources/text_index.ts";
import { type BookmarkRow, resultRows } from "./bookmarks.ts";
import { rowsHolding } from "./literal.ts";
import { type Correction, Ranker } from "./ranking.ts";
import { columnOf, type Filters, Scope } from "./scope.ts";

export type Target = string | { target: string; offset?: number };

export interface SearchRequest extends Filters, PageRequest {
  query?: string;
  targets?: Target[];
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

export type SearchResult = Results & { corrections?: Correction[] } | TargetsResult;

/** Ranks by `query`, or counts and lists each of `targets`, or lists all that is in scope. */
export function search(index: Database, request: SearchRequest): SearchResult {
  const { query, targets = [], offset, limit } = request;
  const scope = new Scope(index, request);
  const read = (rows: number[]): BookmarkRow[] => resultRows(index, rows, scope);

  if (query !== undefined) {
    const ranker = new Ranker(index, query, scope), full = ranker.fullMatches();
    const ranking = full.total > 0 ? full : ranker.closeMatches();
    const { total, corrections } = ranking;
    const rows = ranking.best(offset + limit).slice(offset);
    const missing = ranking.missingTerms(rows);
    const found = read(rows).map((row, at) => {
      const missing_terms = missing[at]!;
      return missing_terms.length > 0 ? { ...row, missing_terms } : row;
    });
    const page = resultPage(found, offset, total);
    return corrections.length > 0 ? { corrections, ...page } : page;
  }
  if (targets.length === 0) {
    const rows = scope.inOrder();
    return resultPage(read(rows.slice(offset, offset + limit)), offset, rows.length);
  }

  const lists = distinctTargets(targets, offset)
    .map((target) => ({ ...target, rows: scope.inOrder(rowsHolding(index, target.target)) }));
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
