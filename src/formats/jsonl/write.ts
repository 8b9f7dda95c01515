import type { Losses } from "../tree/losses.ts";
import { type BookmarkFields, rowsOf } from "../tree/rows.ts";
import type { Item } from "../tree/tree.ts";

export function writeJsonLines(items: Item[], losses: Losses): string {
  return Array.from(rowsOf(items, losses), (row) => `${bookmarkLine(row)}\n`).join("");
}

/** One bookmark as JSON. Sync knows a file of one line by `url` coming first, and `folder_path`. */
function bookmarkLine(bookmark: BookmarkFields): string {
  const { url, title = "", folder_path = [], tags = [], note = "", added_at = null } = bookmark;
  return JSON.stringify({ url, title, folder_path, tags, note, added_at });
}
