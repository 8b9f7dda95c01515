import { parse } from "csv-parse/sync";
import type { ChosenColumns } from "../files/columns.ts";
import { areRowsOfLinks, headerAboveUrl, namedHeader, ROWS_SEARCHED } from "../records/header.ts";
import { isWebAddress } from "../records/values.ts";

export interface Header {
  delimiter: string;
  /** Its line, counted from 1. It is 0 where the file has no header. */
  line: number;
  cells: string[];
}

const DELIMITERS = [",", ";", "\t", "|"];
const CHARACTERS_SEARCHED = 65_536;

/**
 * The line that names a URL column, with the delimiter that splits it best. In a file that is known
 * to be a table, the line above the first URL will do.
 */
export function findHeader(
  text: string,
  { columns, isTable }: { columns?: ChosenColumns; isTable: boolean },
): Header | undefined {
  const lines = firstLines(text);
  const readings = DELIMITERS.map((delimiter) =>
    lines.map((line, at) => ({ delimiter, line: at + 1, cells: cellsOf(line, delimiter) }))
  );
  const named = namedHeader(readings.flat().sort((a, b) => a.line - b.line), columns);
  if (named || !isTable) return named;
  return readings.flatMap((rows) => headerAboveUrl(rows) ?? [])
    .sort((a, b) => b.cells.length - a.cells.length)[0];
}

/** Stands in for the header of a table of links that has none. Its cells are all empty. */
export function missingHeader(text: string): Header | undefined {
  const lines = firstLines(text);
  const [best] = DELIMITERS.map((delimiter) => {
    const rows = lines.map((line) => cellsOf(line, delimiter)).filter(({ length }) => length > 0);
    // The delimiter splits every row. A comma that is part of a URL or a title splits only some.
    return { delimiter, rows, splitRows: rows.filter(({ length }) => length > 1).length };
  }).filter(({ rows }) => rows.flat().some(isWebAddress)).sort((a, b) => b.splitRows - a.splitRows);
  if (!best || !areRowsOfLinks(best.rows)) return undefined;
  const { rows, splitRows } = best;
  // These are bare URLs, and none holds a tab.
  if (splitRows <= rows.length / 2) return { delimiter: "\t", line: 0, cells: [""] };
  const width = Math.max(...rows.map(({ length }) => length));
  return { delimiter: best.delimiter, line: 0, cells: Array(width).fill("") };
}

/**
 * Whether a file that may be a list of links is a table after all. Prose and Markdown tables can
 * name a "link" too, so the header must say `url`. With `anyName` it is enough that a row of the
 * same width follows it.
 */
export function headsTable(
  { cells, delimiter, line }: Header,
  text: string,
  anyName: boolean,
): boolean {
  const lines = text.split("\n", line + 1);
  const isBelowLinks = lines.slice(0, line - 1).some((above) => above.includes("://"));
  if (cells.length < 2 || delimiter === "|" || isBelowLinks) return false;
  if (cells.some((cell) => /^\s*url\s*$/i.test(cell))) return true;
  const below = cellsOf(lines[line] ?? "", delimiter);
  // No cells means that one of them goes on in the next line.
  return anyName &&
    (below.length === 0
      ? !!lines[line]?.trim()
      : below.length === cells.length && below.some(isWebAddress));
}

/**
 * Whether what may be a list of links is plainly a table without a header: every row has the same
 * cells, and its one URL in the same column. A comma after a URL that starts a line may be part of it.
 */
export function isEvenTable(
  { delimiter, cells: { length: width } }: Header,
  text: string,
): boolean {
  const rows = firstLines(text).filter(Boolean).map((line) => cellsOf(line, delimiter));
  const urlColumn = rows[0]!.findIndex(isWebAddress);
  if (width < 2 || delimiter === "|" || urlColumn < (delimiter === "\t" ? 0 : 1)) return false;
  return rows.every((cells) =>
    cells.length === width && cells.every((cell, at) => isWebAddress(cell) === (at === urlColumn))
  );
}

function firstLines(text: string): string[] {
  return text.slice(0, CHARACTERS_SEARCHED).split("\n", ROWS_SEARCHED);
}

/** The cells of one line, forgiving stray quotes. None if a quote is never closed. */
export function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parse(line, { delimiter, relax_quotes: true, ltrim: true })[0] ?? [];
  } catch {
    return [];
  }
}
