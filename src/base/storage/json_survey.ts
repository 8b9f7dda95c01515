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

/** V8 compiles a loop better when it is entered often than when it runs once, for long. */
const STRETCH_BYTES = 4096;

/**
 * Learns, in one pass over UTF-8, what `JSON.parse` does not tell. Half of an exported file is
 * indentation, and dropping that on the way costs less than decoding it would.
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
