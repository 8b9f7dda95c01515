import {
  BACKSLASH,
  CLOSE_LIST,
  CLOSE_OBJECT,
  COLON,
  FOUR_SPACES,
  NEWLINE,
  OPEN_LIST,
  OPEN_OBJECT,
  QUOTE,
  SPACE,
} from "./json_bytes.ts";

const LETTER_U = 0x75;
const HEX_DIGITS = new TextEncoder().encode("0123456789abcdef");
/** The most by which an escape outgrows its character: a surrogate pair's 12 bytes for 4. */
const MOST_GROWTH = 8;
/** V8 compiles a loop better when it is entered often than when it runs once, for long. */
const STRETCH_BYTES = 4096;

/**
 * Learns, in one pass over sound UTF-8, what `JSON.parse` does not tell, and makes its work light.
 *
 * Half of an exported file is indentation, which is dropped. The room that this frees goes to
 * writing all but ASCII as escapes: one such character doubles the size of the decoded text, and
 * makes decoding it four times as slow.
 */
export class JsonSurvey {
  /** How many keys are written, repeated ones included. */
  keys = 0;
  depth = 0;
  readonly #bytes: Uint8Array;
  readonly #words: DataView;
  readonly #copy: Uint8Array;
  #size = 0;
  #level = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#copy = new Uint8Array(bytes.length);
    for (let at = 0; at < bytes.length;) at = this.#readStretch(at);
  }

  /** The same JSON, as valid or as broken, made compact. */
  text(): string {
    return new TextDecoder().decode(this.#copy.subarray(0, this.#size));
  }

  #readStretch(start: number): number {
    const bytes = this.#bytes, words = this.#words, copy = this.#copy, { length } = bytes;
    let at = start, size = this.#size;
    for (const stop = Math.min(length, start + STRETCH_BYTES); at < stop;) {
      const byte = copy[size++] = bytes[at++]!;
      if (byte === QUOTE) {
        while (at < length) {
          const inner = copy[size++] = bytes[at++]!;
          if (inner === QUOTE) break;
          if (inner === BACKSLASH && at < length) copy[size++] = bytes[at++]!;
          else if (inner >= 0xc0 && at - size >= MOST_GROWTH) {
            const width = Math.clz32(~inner << 24);
            size = writeEscape(copy, size - 1, codePointAt(bytes, at - 1, width));
            at += width - 1;
          }
        }
      } else if (byte === NEWLINE || byte === SPACE) {
        while (at + 4 <= length && words.getInt32(at, true) === FOUR_SPACES) at += 4;
        while (at < length && bytes[at] === SPACE) at++;
      } else if (byte === COLON) this.keys++;
      else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) this.#level--;
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
        this.depth = Math.max(this.depth, ++this.#level);
      }
    }
    this.#size = size;
    return at;
  }
}

function codePointAt(bytes: Uint8Array, start: number, width: number): number {
  let code = bytes[start]! & (0x7f >> width);
  for (let at = start + 1; at < start + width; at++) code = (code << 6) | (bytes[at]! & 0x3f);
  return code;
}

/** Writes `\uXXXX`, or two of them, and gives the offset after. */
function writeEscape(target: Uint8Array, start: number, code: number): number {
  if (code > 0xffff) {
    const middle = writeEscape(target, start, 0xd800 + ((code - 0x10000) >> 10));
    return writeEscape(target, middle, 0xdc00 + (code & 0x3ff));
  }
  target[start] = BACKSLASH;
  target[start + 1] = LETTER_U;
  for (let digit = 0; digit < 4; digit++) {
    target[start + 2 + digit] = HEX_DIGITS[(code >> (12 - 4 * digit)) & 0xf]!;
  }
  return start + 6;
}
