import type { Losses } from "../tree/losses.ts";
import { type BookmarkFields, rowsOf } from "../tree/rows.ts";
import type { Item } from "../tree/tree.ts";
import { hasScheme } from "../tree/typed_address.ts";
import { escapeFormula } from "./formulas.ts";

export const BOOKMARK_COLUMNS = ["url", "title", "folder", "tags", "note", "added_at"];

/** Excel reads a file without this mark in the system's old encoding. */
const BYTE_ORDER_MARK = "\ufeff";
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

export function writeCsv(items: Item[], losses: Losses): string {
  const lines = [csvLine(BOOKMARK_COLUMNS)];
  for (const row of rowsOf(items, losses)) {
    if (!hasScheme(row.url)) losses.add("unreadableUrl", row);
    lines.push(csvLine(bookmarkCells(row)));
  }
  return `${BYTE_ORDER_MARK}${lines.join("\r\n")}\r\n`;
}

/** One row without its line end. No cell of it can run as a formula. */
export function csvLine(cells: string[]): string {
  return cells.map(escapeFormula)
    .map((cell) => NEEDS_QUOTES.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell).join(",");
}

/** A bookmark's cells, in the order of {@link BOOKMARK_COLUMNS}. */
export function bookmarkCells(bookmark: BookmarkFields): string[] {
  const { url, title = "", folder_path = [], tags = [], note = "", added_at } = bookmark;
  const folder = listCell(folder_path, "/", /\//);
  return [url, title, folder, listCell(tags, ", ", /[,;|]/), note, added_at ?? ""];
}

/** Names are joined plainly, unless a reader would then split them wrongly. Then they are JSON. */
function listCell(names: string[], joiner: string, splitsAt: RegExp): string {
  const isAmbiguous = names[0]?.startsWith("[") ||
    names.some((name) => name === "" || splitsAt.test(name));
  return isAmbiguous ? JSON.stringify(names) : names.join(joiner);
}
