import { jsonBytes } from "../../base/results/paging.ts";
import { clip } from "../../base/text/strings.ts";

export type Clippable<Row> = Row & { clipped?: true };

const FIELD_CHARACTERS = 2000;
const LIST_ENTRIES = 20;
const ENTRY_CHARACTERS = 50;

/**
 * A page always holds one row, so a row over `maxBytes` has its texts and lists cut, and says so.
 *
 * @example
 * clipRow({ title: "Dot", url: megabyte }, 20_000); // { title: "Dot", url: "data:…", clipped: true }
 */
export function clipRow<Row extends object>(row: Row, maxBytes: number): Clippable<Row> {
  if (maxBytes === Infinity || jsonBytes(row) <= maxBytes) return row;
  return { ...shortened(row, FIELD_CHARACTERS) as Row, clipped: true };
}

function shortened(value: unknown, characters: number): unknown {
  if (typeof value === "string") return clip(value, characters);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    return value.slice(0, LIST_ENTRIES).map((entry) => shortened(entry, ENTRY_CHARACTERS));
  }
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, shortened(field, characters)]),
  );
}
