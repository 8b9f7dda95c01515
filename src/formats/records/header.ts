// Which row of a grid is its header.
import type { ChosenColumns } from "../files/columns.ts";
import { fieldNamed, nameKey } from "./field_names.ts";
import { headsLogins } from "./private_data.ts";
import { isAddress, isEmpty, isWebAddress } from "./values.ts";

/** People put a title, a date and some empty rows above the header. */
export const ROWS_SEARCHED = 30;

interface Candidate {
  cells: string[];
}

/** The row that names a URL column, and of several the one that names the most fields. */
export function namedHeader<Found extends Candidate>(
  rows: Found[],
  chosen: ChosenColumns = {},
): Found | undefined {
  const namesUrl = (cell: string): boolean =>
    fieldNamed(cell) === "url" || (!!chosen.url && nameKey(cell) === nameKey(chosen.url));
  // A title row such as "Links, link" names one field at most; the real header names more.
  const fields = ({ cells }: Found): number =>
    new Set(cells.flatMap((c) => fieldNamed(c) ?? [])).size;
  // `url:` alone on a line is a key in someone's settings.
  const isKey = (cells: string[]): boolean => cells.length === 1 && /:\s*$/.test(cells[0]!);
  return rows.filter(({ cells }) =>
    cells.some(namesUrl) && !cells.some(isWebAddress) && !isKey(cells)
  )
    .sort((a, b) => fields(b) - fields(a) || b.cells.length - a.cells.length)[0];
}

/** The row above the first URL, if it has a name for that column and for most of the others. */
export function headerAboveUrl<Found extends Candidate>(rows: Found[]): Found | undefined {
  const filled = ({ cells }: Found): number => cells.filter((cell) => !isEmpty(cell)).length;
  const written = rows.filter(filled);
  const at = written.findIndex(({ cells }) => cells.some(isWebAddress));
  const header = written[at - 1], first = written[at];
  if (!header || !first) return undefined;
  const name = header.cells[first.cells.findIndex(isWebAddress)];
  if (isEmpty(name) || isAddress(name)) return undefined;
  return filled(header) > filled(first) / 2 ? header : undefined;
}

const EMAIL_ADDRESS = /^[^\s@/]+@[\w-]+\.[\w.-]+$/;
/** How a page was reached, as Chromium's history names it. */
const TRANSITION = /^(?:link|typed|reload|generated|form_submit|auto_(?:bookmark|toplevel))$/;

/** Whether rows without a header are links, and show no sign of being logins or a history. */
export function areRowsOfLinks(rows: string[][]): boolean {
  const written = rows.filter((cells) => !cells.every(isEmpty));
  const isSuspect = (cell: string): boolean => EMAIL_ADDRESS.test(cell) || TRANSITION.test(cell);
  const links = written.filter((cells) => cells.some(isWebAddress) && !cells.some(isSuspect));
  return links.length > written.length / 2 && !rows.some(headsLogins);
}
