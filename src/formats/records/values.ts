// The value of a field, in each of the shapes that files give it.
import { decodeHTML } from "entities/decode";
import { isRecord } from "../../base/storage/json.ts";
import { isReadingState } from "../tree/builder.ts";
import { hasScheme, lacksScheme } from "../tree/typed_address.ts";
import type { Service } from "./services.ts";
import type { Table } from "./table.ts";

export function isEmpty(value: unknown): boolean {
  if (typeof value === "string") return value.trim() === "";
  return value === undefined || value === null || (Array.isArray(value) && value.length === 0);
}

/** Whether a value in a field that is named for a URL is one. */
export function isAddress(value: unknown): value is string {
  return typeof value === "string" && (hasScheme(value.trim()) || lacksScheme(value.trim()));
}

/** Whether a value is a URL whatever its field is called. */
export function isWebAddress(value: unknown): value is string {
  return typeof value === "string" && /^\s*(?:https?:\/\/|www\.)\S+\s*$/i.test(value);
}

/** People put several URLs in one cell, or leave one in the brackets of a mail or of Markdown. */
export function addressesIn(value: unknown): string[] {
  if (typeof value !== "string") return [];
  const text = value.trim().replace(/^(?:<(\S+)>|\[[^\]]*\]\((\S+)\))$/, "$1$2");
  const words = text.split(/[,;]?\s+/);
  if (words.length > 1 && words.every(isWebAddress)) return words;
  return isAddress(text) ? [text] : [];
}

/** A tag or a folder may be a record of its own. */
export function labelOf(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return value.name ?? value.title ?? value.label ?? value.tag ?? labelOf(value.topic);
}

export function tagsIn(value: unknown, service?: Service): unknown[] {
  if (Array.isArray(value)) return value.map(labelOf);
  // GraphQL keeps a list under `nodes`, and Pocket's API uses the tags as keys.
  if (isRecord(value)) return Array.isArray(value.nodes) ? tagsIn(value.nodes) : Object.keys(value);
  if (typeof value !== "string") return [value];
  if (service?.tagSeparator === " ") return value.split(" ");
  if (!service && /^#[^\s,]+(?: +#[^\s,]+)+$/.test(value)) return value.split(/ *#/);
  return writtenList(value) ?? value.split(service?.tagSeparator ?? /[,;|，；、]/);
}

/** A list in one cell, as JSON or as Python prints it. A name may also just start with a bracket. */
function writtenList(cell: string): unknown[] | undefined {
  if (!cell.startsWith("[")) return undefined;
  try {
    return JSON.parse(cell);
  } catch {
    return /^\['.*'\]$/.test(cell) ? cell.slice(2, -2).split(/', ?'/) : undefined;
  }
}

/** Highlights and annotations come as lists, of texts or of records. */
export function notesIn(value: unknown, service?: Service): unknown[] {
  if (service?.hasRichNotes && typeof value === "string" && value.startsWith("<")) {
    // A semicolon stands between two notes.
    const lines = value.replaceAll(">; <", "><").replace(/<\/(?:p|li|h\d)>\s*|<br ?\/?>/g, "\n");
    return [decodeHTML(lines.replace(/<[^<>]*>/g, ""))];
  }
  return [value].flat().flatMap((part) =>
    isRecord(part) ? [part.quote, part.text, part.note, part.annotation] : [part]
  );
}

export function folderPathIn(value: unknown, service?: Service): string[] {
  const names = (list: unknown[]): string[] =>
    list.map(labelOf).filter((name) => typeof name === "string" || typeof name === "number")
      .map(String);
  if (typeof value !== "string") return names([value].flat());
  if (service?.hasReadingStates) return isReadingState(value) ? [] : [value];
  // We write a path as JSON when one of its names holds a slash.
  const list = value.startsWith('["') && writtenList(value);
  return list ? names(list) : value.split("/").map((name) => name.trim()).filter(Boolean);
}

const SERIAL_DAY = /^[2-7]\d{4}(?:[.,]\d+)?$/;
const DAYS_TO_1970 = { from1900: 25_569, from1904: 24_107 };

/** A date for the tree's builder. A spreadsheet writes it as the number of a day. */
export function dateIn(value: unknown, table: Table, service?: Service): string | number {
  // CSL JSON, which reference managers write, has the year, the month and the day in a list.
  const parts = isRecord(value) && value["date-parts"];
  if (Array.isArray(parts)) {
    return parts.flat().filter((part) => typeof part !== "object").join("-");
  }
  const text = typeof value === "string" ? value : JSON.stringify(value) ?? "";
  if (SERIAL_DAY.test(text)) {
    const offset = DAYS_TO_1970[table.countsFrom1904 ? "from1904" : "from1900"];
    return Math.round((Number(text.replace(",", ".")) - offset) * 86_400);
  }
  // A date with dots is always read with its day first.
  return service?.isDayFirst ? text.replaceAll("/", ".") : text;
}
