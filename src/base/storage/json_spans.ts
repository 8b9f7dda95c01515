import {
  BACKSLASH,
  CLOSE_LIST,
  CLOSE_OBJECT,
  COMMA,
  FOUR_SPACES,
  MAX_JSON_DEPTH,
  NEWLINE,
  OPEN_LIST,
  OPEN_OBJECT,
  QUOTE,
} from "./json_bytes.ts";

/** The bytes of `length` neighbouring elements of a list, with the commas between them. */
export interface Span {
  start: number;
  end: number;
  length: number;
}

interface OpenList {
  bracket: number;
  /** The elements since the last cut. */
  pending: Span;
  /** How many spans had been found when the list opened, and when its current element did. */
  spansBefore: number;
  spansBeforeElement: number;
}

const SMALLEST_SPAN = 16_384;
const LARGEST_SPAN = 131_072;
/** The elements decide where a span ends, so that after an insert the later spans are as they were. */
const CUT_AFTER_ONE_IN = 13;
const LONGEST_KEY = 64;

/**
 * Divides the long lists under `keys` into spans, in the order of the file. An element that holds
 * such a list lies in no span itself. Only brackets are followed; nothing is checked.
 */
export function findSpans(bytes: Uint8Array, keys: string[]): Span[] {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const decoder = new TextDecoder(), afterKey = new RegExp(`"(?:${keys.join("|")})"\\s*:\\s*$`);
  const spans: Span[] = [], open: (OpenList | undefined)[] = [];

  function cut(list: OpenList, next: number): void {
    const { bracket, pending } = list;
    const before = decoder.decode(bytes.subarray(Math.max(0, bracket - LONGEST_KEY), bracket));
    if (pending.length > 0 && afterKey.test(before)) spans.push(pending);
    list.pending = { start: next, end: next - 1, length: 0 };
  }

  function endElement(list: OpenList, end: number, isLast: boolean): void {
    const { pending } = list;
    if (spans.length > list.spansBeforeElement) cut(list, end + 1);
    else {
      const elementSize = end - pending.end, size = end - pending.start;
      pending.end = end;
      pending.length++;
      const isFull = size >= (elementSize % CUT_AFTER_ONE_IN === 0 ? SMALLEST_SPAN : LARGEST_SPAN);
      // An empty list counts as one element, however much space it holds.
      const isLongList = spans.length > list.spansBefore ||
        (size >= SMALLEST_SPAN && pending.length > 1);
      if (isLast ? isLongList : isFull) cut(list, end + 1);
    }
    list.spansBeforeElement = spans.length;
  }

  for (let at = -1; (at = nextPunctuation(bytes, words, at + 1)) < bytes.length;) {
    const byte = bytes[at];
    if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      const list = byte === OPEN_LIST ? listAt(at, spans.length) : undefined;
      if (open.push(list) > MAX_JSON_DEPTH) return [];
    } else {
      const list = byte === COMMA ? open.at(-1) : open.pop();
      if (list) endElement(list, at, byte !== COMMA);
    }
  }
  return spans.sort((a, b) => a.start - b.start);
}

function listAt(bracket: number, spansBefore: number): OpenList {
  const pending = { start: bracket + 1, end: bracket, length: 0 };
  return { bracket, pending, spansBefore, spansBeforeElement: spansBefore };
}

/** The offset of the next bracket or comma outside strings; past the end if there is none. */
function nextPunctuation(bytes: Uint8Array, words: DataView, from: number): number {
  const { length } = bytes;
  let at = from;
  for (; at < length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      while (++at < length && bytes[at] !== QUOTE) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === NEWLINE) {
      while (at + 5 <= length && words.getInt32(at + 1, true) === FOUR_SPACES) at += 4;
    } else if (
      byte === COMMA || byte === OPEN_OBJECT || byte === CLOSE_OBJECT || byte === OPEN_LIST ||
      byte === CLOSE_LIST
    ) break;
  }
  return at;
}
