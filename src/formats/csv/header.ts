import { parse } from "csv-parse/sync";
import type { ChosenColumns } from "../files/columns.ts";
import { headerAboveUrl, namedHeader, ROWS_SEARCHED } from "../records/header.ts";
import { isWebAddress } from "../records/values.ts";

export interface Header {
  delimiter: string;
  /** Its line, counted from 1. */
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
  const lines = text.slice(0, CHARACTERS_SEARCHED).split("\n", ROWS_SEARCHED);
  const readings = DELIMITERS.map((delimiter) =>
    lines.map((line, at) => ({ delimiter, line: at + 1, cells: cellsOf(line, delimiter) }))
  );
  const named = namedHeader(readings.flat().sort((a, b) => a.line - b.line), columns);
  if (named || !isTable) return named;
  return readings.flatMap((rows) => headerAboveUrl(rows) ?? [])
    .sort((a, b) => b.cells.length - a.cells.length)[0];
}

/**
 * In what may be a list of links, a line of prose or a Markdown table can name a "link" too. So the
 * header must say `url`, or, if `anyName` will do, have a row of its own width below it.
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

/** The cells of one line, forgiving stray quotes. None if a quote is never closed. */
export function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parse(line, { delimiter, relax_quotes: true, ltrim: true })[0] ?? [];
  } catch {
    return [];
  }
}
