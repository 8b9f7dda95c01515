import { pageOf, type PageRequest } from "../../base/results/paging.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { clip, compareText } from "../../base/text/strings.ts";
import { similarityKey } from "../sources/addresses.ts";
import { type BookmarkRow, resultRows } from "./bookmarks.ts";
import { columnOf, Scope } from "./scope.ts";

export interface DuplicatesRequest extends PageRequest {
  source_id?: string;
  match: "exact" | "similar" | "page";
}

export interface DuplicateGroup {
  key: string;
  /** All of the group. `bookmarks` holds fewer only where it alone would overflow a page. */
  count: number;
  bookmarks: BookmarkRow[];
}

export interface Duplicates {
  total: number;
  /** How many bookmarks there are beyond one for each group. */
  extra_bookmarks: number;
  groups: DuplicateGroup[];
  next_offset: number | null;
}

const MAX_KEY_CHARACTERS = 2000;

/** The pages that are filed more than once, largest group first. */
export function findDuplicates(
  index: Database,
  { source_id, match, offset, limit }: DuplicatesRequest,
): Duplicates {
  const scope = new Scope(index, { source_id });
  const rows = scope.inOrder();
  const urls = columnOf<string>(index, "url", rows);
  const keepAnchor = match !== "page";
  const keys = match === "exact" ? urls : urls.map((url) => similarityKey(url, { keepAnchor }));
  const all = [...Map.groupBy(rows, (_row, at) => keys[at]!)]
    .filter(([, members]) => members.length > 1)
    .sort((a, b) => b[1].length - a[1].length || compareText(a[0], b[0]));

  const page = pageOf(all, { offset, limit });
  return {
    total: page.total,
    extra_bookmarks: all.reduce((sum, [, members]) => sum + members.length - 1, 0),
    groups: page.rows.map(([key, members]) => ({
      key: clip(key, MAX_KEY_CHARACTERS),
      count: members.length,
      bookmarks: resultRows(index, members, scope),
    })),
    next_offset: page.next_offset,
  };
}
