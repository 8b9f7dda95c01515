import { pageAt, type PageRequest } from "../../base/results/paging.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { foldField } from "../sources/text_index.ts";
import { type BookmarkRow, resultRows, rowsHolding } from "./bookmarks.ts";
import { byDate, columnOf, type DateOrder, type Filters, Scope } from "./scope.ts";

export type Target = string | { target: string; offset?: number };

export interface SearchRequest extends Filters, PageRequest {
  targets?: Target[];
  /** In place of the order in the tree. */
  sort?: DateOrder;
}

export interface Results<Row = BookmarkRow> {
  total: number;
  results: Row[];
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

/** Counts and lists each of `targets`, or lists all that is in scope. */
export function search(index: Database, request: SearchRequest): Results | TargetsResult {
  const { targets = [], sort, offset, limit } = request;
  const scope = new Scope(index, request);
  const listed = (rows?: number[]): number[] => byDate(index, scope.inOrder(rows), sort);
  const read = (rows: number[]): BookmarkRow[] => resultRows(index, rows, scope);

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

function resultPage(rows: BookmarkRow[], offset: number, total: number): Results {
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
