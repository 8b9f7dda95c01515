/**
 * Shortens results to an agent's page. An area answers in full, a tool declares how its result may
 * be shortened, and `callTool` does so when the result is too large.
 */
import { UserError } from "../errors.ts";
import { characterCount, clip, sliceCharacters } from "../text/strings.ts";
import { jsonBytes } from "./paging.ts";

/** The page that a result must fit: its size, and the `offset` at which the caller began it. */
export interface Room {
  maxBytes: number;
  offset: number;
}

/** A shortened result may pass its page by this much, for the fields that say what was cut. */
export const SPARE_BYTES = 1000;

export interface Limits {
  /** The most characters that one string keeps. */
  characters: number;
  /** The most items that one list keeps. */
  items: number;
  quoteCharacters?: number;
}

export type Abridged<Value> = Value & { truncated?: true };

const EVER_TIGHTER: Limits[] = [
  { characters: 4000, items: 100 },
  { characters: 1000, items: 40 },
  { characters: 300, items: 24 },
  { characters: 100, items: 24 },
  { characters: 100, items: 8 },
  { characters: 100, items: 1 },
];

/** How many entries were left off the end of each list that was cut. */
export type Omitted = { omitted?: Record<string, number> };

const CLIPPED_CHARACTERS = 1400;

/** The last resort for any result: its longest lists are cut, and then its strings. */
export function fitAnyhow<Result extends object>(result: Result, maxBytes: number): Result {
  if (jsonBytes(result) <= maxBytes + SPARE_BYTES) return result;
  const withoutLists = fitLists(result, maxBytes);
  const fitted = jsonBytes(withoutLists) <= maxBytes ? withoutLists : fitValue(result, maxBytes);
  if (jsonBytes(fitted) <= maxBytes + SPARE_BYTES) return fitted;
  throw new UserError("The result is too large. Ask for a smaller page, or select less.");
}

/**
 * Ends a page early, and moves `next_offset` back to match. `paths` name its lists, such as `items`
 * or `page.sections`, which are read end to end. One row always stays, so that paging moves on. A
 * row too large for a page is abridged and names `file`, which holds it whole, or else is clipped.
 */
export function fitRows<Result extends object>(
  result: Result,
  { maxBytes, offset }: Room,
  paths: string[],
  file?: string,
): Result {
  const lists = paths.map((path) => ({ path, rows: valueAt(result, path) as object[] }))
    .filter(({ rows }) => rows !== undefined);
  const bare = lists.reduce((rest, { path }) => withValueAt(rest, path, []), result);
  const frame = fitRow(bare, maxBytes * 0.75, file);
  const room = maxBytes - jsonBytes(frame);
  const all = lists.flatMap(({ rows }) => rows);
  const shorten = (row: object): object => file ? fitRow(row, room, file) : clipRow(row, room / 2);
  const kept = firstRows(Iterator.from(all).map(shorten), room);
  const end = kept.length < all.length && { next_offset: offset + kept.length };
  return lists.reduce(
    (page, { path, rows }) => withValueAt(page, path, kept.splice(0, rows.length)),
    { ...frame, ...end },
  );
}

/** Ends a page of `text` early, and moves `next_offset` back to match. */
export function fitTextPage<Result extends { text: string | null }>(
  result: Result,
  { maxBytes, offset }: Room,
): Result {
  if (result.text === null) return result;
  // Eight bytes hold any one character, so that paging moves on.
  const room = Math.max(8, maxBytes - jsonBytes({ ...result, text: "" }));
  const text = fitText(result.text, room);
  if (text === result.text) return result;
  return { ...result, text, next_offset: offset + characterCount(text) };
}

/** As many rows from the start as fit, and at least one. */
export function firstRows<Row>(rows: Iterable<Row>, maxBytes: number): Row[] {
  const kept: Row[] = [];
  let bytes = 0;
  for (const row of rows) {
    if ((bytes += jsonBytes(row) + 1) > maxBytes && kept.length > 0) break;
    kept.push(row);
  }
  return kept;
}

/** Takes a row from each list in turn while there is room, so that every list keeps its first. */
export function shareRows<Row>(lists: Row[][], maxBytes: number): Row[][] {
  const kept = lists.map((): Row[] => []);
  const turns = lists.flatMap((rows, list) => rows.map((row, turn) => ({ row, turn, list })));
  let room = maxBytes;
  for (const { row, turn, list } of turns.sort((a, b) => a.turn - b.turn)) {
    const bytes = jsonBytes(row) + 1;
    if (bytes > room || kept[list]!.length < turn) continue;
    room -= bytes;
    kept[list]!.push(row);
  }
  return kept;
}

/**
 * Abridges a row that is too large, and marks it `clipped`. It is for rows that no file holds
 * whole.
 */
export function clipRow<Row extends object>(row: Row, maxBytes: number): Row {
  if (jsonBytes(row) <= maxBytes) return row;
  const { truncated: _truncated, ...cut } = fitValue(row, maxBytes, CLIPPED_CHARACTERS);
  return { ...cut as Row, clipped: true };
}

/** Shortens the longest lists of a result that has no pages, until it fits in `maxBytes`. */
export function fitLists<Result extends object>(
  result: Result,
  maxBytes: number,
): Result & Omitted {
  const fitted: Record<string, unknown> = { ...result as object };
  const omitted: Record<string, number> = {};
  while (jsonBytes(fitted) > maxBytes) {
    const [longest] = Object.entries(fitted)
      .filter((entry): entry is [string, unknown[]] =>
        Array.isArray(entry[1]) && entry[1].length > 0
      )
      .sort(([, a], [, b]) => jsonBytes(b) - jsonBytes(a));
    if (!longest) break;
    const [name, list] = longest;
    const kept = Math.floor(list.length / 2);
    fitted[name] = list.slice(0, kept);
    omitted[name] = (omitted[name] ?? 0) + list.length - kept;
    fitted.omitted = omitted;
  }
  return fitted as Result & Omitted;
}

/** The value with its long strings and lists cut, and marked `truncated` if any was. */
export function abridge<Value extends object>(value: Value, limits: Limits): Abridged<Value> {
  const text = JSON.stringify(value, (key, member) => {
    if (Array.isArray(member)) return member.slice(0, limits.items);
    if (typeof member !== "string") return member;
    return clip(member, key === "quote" && limits.quoteCharacters || limits.characters);
  });
  return text === JSON.stringify(value) ? value : { ...JSON.parse(text), truncated: true };
}

/**
 * Abridges a value no further than it takes to fit. Once it has to be abridged, no string keeps
 * more than `characters`.
 */
export function fitValue<Value extends object>(
  value: Value,
  maxBytes: number,
  characters = Infinity,
): Abridged<Value> {
  let fitted: Abridged<Value> = value;
  for (const limits of EVER_TIGHTER) {
    if (maxBytes === Infinity || jsonBytes(fitted) <= maxBytes) break;
    fitted = abridge(value, { ...limits, characters: Math.min(characters, limits.characters) });
  }
  return fitted;
}

/** Shortens texts evenly to `maxBytes` in all: what a short one leaves goes to the longer ones. */
export function fitTexts(texts: string[], maxBytes: number): string[] {
  const smallestFirst = texts.map((text, index) => ({ text, index, bytes: jsonBytes(text) }))
    .sort((a, b) => a.bytes - b.bytes);
  const fitted = [...texts];
  let remaining = maxBytes;
  smallestFirst.forEach(({ text, index }, done) => {
    fitted[index] = fitText(text, remaining / (texts.length - done));
    remaining -= jsonBytes(fitted[index]);
  });
  return fitted;
}

function fitText(text: string, maxBytes: number): string {
  let fitted = text;
  for (let bytes = jsonBytes(fitted); fitted && bytes > maxBytes; bytes = jsonBytes(fitted)) {
    const share = Math.max(0, maxBytes) / bytes;
    fitted = sliceCharacters(fitted, 0, Math.floor(characterCount(fitted) * share));
  }
  return fitted;
}

function fitRow<Row extends object>(row: Row, maxBytes: number, file?: string): Row {
  const fitted = fitValue(row, maxBytes - jsonBytes({ file }));
  return fitted === row ? row : { ...fitted, ...file && { file } };
}

function valueAt(result: object, path: string): unknown {
  return path.split(".").reduce((inner, name) => Reflect.get(inner, name), result);
}

function withValueAt<Result extends object>(result: Result, path: string, value: unknown): Result {
  const [name, ...deeper] = path.split(".") as [string];
  if (deeper.length === 0) return { ...result, [name]: value };
  const inner = Reflect.get(result, name) as object;
  return { ...result, [name]: withValueAt(inner, deeper.join("."), value) };
}
