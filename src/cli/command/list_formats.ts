/** A list as bare rows for another program. Whatever is not a row goes to standard error. */
import { UsageError } from "../../base/errors.ts";
import type { Sentence } from "../../base/message.ts";
import { groupDigits } from "../../base/text/strings.ts";
import { BOOKMARK_COLUMNS, bookmarkCells, csvLine } from "../../formats/csv/write.ts";
import { printable, printableJson, type Terminal } from "../terminal/terminal.ts";
import { type List, pagesOf } from "./list_rows.ts";

const WRITERS = { jsonl: jsonLines, urls: urlLines, csv: csvLines };

export function printRows(
  terminal: Terminal,
  format: keyof typeof WRITERS,
  result: { warnings?: Sentence[] },
  { list, isSized }: { list: List; isSized: boolean },
): void {
  const pages = pagesOf(list, result);
  if (pages.length === 0) throw new UsageError(`This is no list, so it has no ${format} format.`);
  const rows = pages.flatMap(({ page: { target }, rows }) =>
    target === undefined ? rows : rows.map((row) => ({ ...row, target }))
  );
  const lines = WRITERS[format](rows, list);
  if (lines.length > 0) terminal.print(lines.join("\n"));

  for (const warning of result.warnings ?? []) terminal.warn(String(warning));
  if (!isSized && pages.some(({ page }) => typeof page.next_offset === "number")) {
    terminal.warn(`Only ${groupDigits(rows.length)} rows are listed. --all lists the rest too.`);
  }
}

function jsonLines(rows: object[]): string[] {
  return rows.map((row) => printableJson(row));
}

/** White space is escaped as a browser would, so that `xargs` and `read` see one URL as one. */
function urlLines(rows: object[], { urls }: List): string[] {
  const escaped = rows.flatMap((row) => urls!(row))
    .map((url) => printable(url.replace(/[\s\p{Cc}]/gu, encodeURIComponent)));
  return [...new Set(escaped)];
}

function csvLines(rows: object[], list: List): string[] {
  const table = list.bookmarks
    ? [BOOKMARK_COLUMNS, ...rows.flatMap((row) => list.bookmarks!(row)).map(bookmarkCells)]
    : tableOf(rows);
  return table.map((cells) => csvLine(cells.map(printable)));
}

/** A column for each field. A cell that holds more than one value holds JSON. */
function tableOf(rows: object[]): string[][] {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value: unknown): string =>
    value instanceof Object ? JSON.stringify(value) : String(value ?? "");
  const body = rows.map((row) => columns.map((column) => cell(Reflect.get(row, column))));
  return rows.length > 0 ? [columns, ...body] : [];
}
