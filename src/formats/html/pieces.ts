import { withPlainLineEnds } from "../files/decode.ts";
import { ENTRY_TAG } from "./scan.ts";

const PIECE_BYTES = 16_384;
const NEWLINE = 0x0a, RETURN = 0x0d, SPACE = 0x20, TAB = 0x09;
const OPENS_ENTRY = new RegExp(`^${ENTRY_TAG}`, "i");

/**
 * The text of a bookmark file in UTF-8, cut before lines that start an entry. Decoded at once, a
 * file with one character beyond Latin-1 takes four times its size in memory.
 */
export function* decodeInPieces(bytes: Uint8Array): Generator<string> {
  const decoder = new TextDecoder();
  for (let start = 0, end: number; start < bytes.length; start = end) {
    end = nextCut(bytes, start + PIECE_BYTES);
    yield withPlainLineEnds(decoder.decode(bytes.subarray(start, end)));
  }
}

function nextCut(bytes: Uint8Array, from: number): number {
  for (let at = bytes.indexOf(NEWLINE, from); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) {
    let text = at + 1;
    while (bytes[text] === SPACE || bytes[text] === TAB) text++;
    if (!OPENS_ENTRY.test(String.fromCharCode(...bytes.subarray(text, text + 5)))) continue;
    // The line end goes whole to the next piece, be it \n, \r\n or \r\r\n.
    return at - (bytes[at - 1] !== RETURN ? 0 : bytes[at - 2] !== RETURN ? 1 : 2);
  }
  return bytes.length;
}
