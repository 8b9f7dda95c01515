import { UserError } from "../../../base/errors.ts";
import { isRecord, parseJson } from "../../../base/storage/json.ts";
import type { InputFile } from "../../files/input_file.ts";
import type { BookmarkTree } from "../../tree/tree.ts";
import { fieldNamed, nameKey, namesList } from "../field_names.ts";
import { assertNoPasswordIn } from "../private_data.ts";
import { readRecords } from "../read.ts";
import { serviceOf } from "../services.ts";
import { type Row, type Table, tableOf } from "../table.ts";
import { RecordFinder } from "./find.ts";
import { fileByReference } from "./folder_references.ts";

/** Reads the bookmarks in any JSON. Gives nothing if it is no list of bookmarks. */
export function readJsonRecords(document: unknown, file: InputFile): BookmarkTree | undefined {
  const finder = new RecordFinder(file.columns);
  finder.search(document, "", []);
  const table = tableOf("json", fileByReference(finder.rows, document), [...finder.holders]);
  if (table.sample.some(holdsConnection)) return undefined;
  const isList = Array.isArray(document) && finder.holders.size === 0;
  return read(document, table, finder, file, isList || isMadeOfBookmarks(document, table));
}

/** The address of a database or a queue, often with its password, is part of someone's settings. */
function holdsConnection({ fields }: Row): boolean {
  const connection = /^(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|rediss?|amqps?|jdbc:\w+):\/\//;
  return fields.entries().some(([name, value]) =>
    typeof value === "string" && connection.test(value) && fieldNamed(name) === "url"
  );
}

/** Reads one JSON value from each line. A line that is broken spoils only itself. */
export function readJsonLines(text: string, file: InputFile): BookmarkTree | undefined {
  const lines = text.split("\n").flatMap((line, at): [string, unknown][] =>
    line.trim() === "" ? [] : [[`line ${at + 1}`, parseLine(line)]]
  );
  const finder = new RecordFinder(file.columns);
  finder.searchList(lines, []);
  for (const row of finder.rows) row.fault &&= "It is not one whole JSON object.";
  const table = tableOf("jsonl", finder.rows, [...finder.holders]);
  const values = lines.map(([, value]) => value);
  const isList = finder.holders.size === 0;
  return read(values, table, finder, file, isList || isMadeOfBookmarks(values, table));
}

function parseLine(line: string): unknown {
  try {
    return parseJson(line, "");
  } catch {
    return undefined;
  }
}

function read(
  document: unknown,
  table: Table,
  { passedOver }: RecordFinder,
  file: InputFile,
  looksLikeBookmarks: boolean,
): BookmarkTree | undefined {
  const isEmpty = table.sample.length === 0;
  const service = serviceOf(table);
  if (!service || service.isBareList) assertNoPasswordIn(document, table, file.origin);
  const isHistory = (name: unknown): boolean => typeof name === "string" && /history$/i.test(name);
  const saysHistory = isRecord(document) && [document.type, document.kind].some(isHistory);
  if (saysHistory || (isEmpty && passedOver.values().some(isHistory))) {
    throw new UserError(`${file.origin} looks like browsing history, and was not read.`);
  }
  if (isEmpty || !(service || file.columns?.url || looksLikeBookmarks)) return undefined;
  const tree = readRecords(table, file);
  tree.columns!.ignored = [...tree.columns!.ignored, ...passedOver];
  return tree;
}

/**
 * Settings and manifests hold short lists with URLs too, such as servers or authors. Bookmarks have
 * titles or tags, or stand in a list that is named for them, and they make up most of their file.
 */
function isMadeOfBookmarks(document: unknown, { names, holders = [] }: Table): boolean {
  if (holders.some((key) => nameKey(key) === "bookmarks")) return true;
  const isDescribed = names.some((name) =>
    nameKey(name) !== "name" && ["title", "tags"].includes(fieldNamed(name)!)
  );
  if (!isDescribed && !holders.some(namesList)) return false;
  if (!isRecord(document)) return true;
  const keys = new Set(holders);
  const rest = Object.entries(document).filter(([key]) => !keys.has(key)).map(([, value]) => value);
  return keys.size === 0 || valueCount(rest) <= valueCount(document) / 2;
}

function valueCount(value: unknown): number {
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce((count: number, inner) => count + valueCount(inner), 0);
}
