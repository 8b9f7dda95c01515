// The value of a field, in each of the shapes that files give it.
import { decodeHTML } from "entities/decode";
import { isRecord } from "../../base/storage/json.ts";
import { isReadingState } from "../tree/builder.ts";
import { hasScheme, lacksScheme } from "../tree/typed_address.ts";
import type { Service } from "./services.ts";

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

/** A tag or a folder may be a record of its own. */
export function labelOf(value: unknown): unknown {
  return isRecord(value) ? value.name ?? value.title ?? value.label ?? value.tag ?? value : value;
}

export function tagsIn(value: unknown, service?: Service): unknown[] {
  if (Array.isArray(value)) return value.map(labelOf);
  if (isRecord(value)) return Object.keys(value);
  if (typeof value !== "string") return [value];
  if (service?.tagSeparator === " ") return value.split(" ");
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
    const lines = value.replace(/<\/(?:p|li|h\d)>\s*|<br ?\/?>/g, "\n");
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
const SERIAL_OF_1970 = 25_569;

/** A date for the tree's builder. A spreadsheet counts the days since 1900. */
export function dateIn(value: unknown, service?: Service): string | number {
  const text = typeof value === "string" ? value : JSON.stringify(value) ?? "";
  if (SERIAL_DAY.test(text)) {
    return Math.round((Number(text.replace(",", ".")) - SERIAL_OF_1970) * 86_400);
  }
  // A date with dots is always read with its day first.
  return service?.isDayFirst ? text.replaceAll("/", ".") : text;
}
