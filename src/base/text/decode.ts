import { getEncoding } from "encoding-sniffer/sniffer";

const UTF8_MARK = "efbbbf";

export interface DecodedText {
  /** Without a byte order mark. */
  text: string;
  /** Set if letters may be wrong. It goes after the file's name, and names the cause and cure. */
  doubt?: string;
}

/**
 * The text of a file that a person saved. The HTML standard's sniffing follows a byte order mark or
 * a declared charset. Editors change a file's encoding and leave its declaration as it was, so what
 * the bytes themselves show counts for more than that.
 */
export function decodeText(bytes: Uint8Array): DecodedText {
  const isUtf8 = process.getBuiltinModule("node:buffer").isUtf8(bytes);
  const userEncoding = utf16Order(bytes) ?? (isUtf8 ? "UTF-8" : undefined);
  const encoding = getEncoding(bytes, { userEncoding, defaultEncoding: "UTF-8", maxBytes: 2048 });
  // "replacement" is the standard's name for the encodings that nobody decodes any more.
  const decoder = new TextDecoder(encoding === "replacement" ? "UTF-8" : encoding);
  const text = decoder.decode(bytes);
  if (isUtf8 || decoder.encoding !== "utf-8") return { text };
  // A few bad bytes, as from a title cut inside a character, must not garble all the rest.
  const beyondAscii = text.replace(/[\0-\x7f]+/g, "");
  const isMostlySound = beyondAscii.replaceAll("\ufffd", "").length * 2 > beyondAscii.length;
  if (isMostlySound || bytes.subarray(0, 3).toHex() === UTF8_MARK) {
    return { text, doubt: "has bytes that are not UTF-8. They show as \ufffd." };
  }
  return {
    text: new TextDecoder("windows-1252").decode(bytes),
    doubt: "is not UTF-8, so it was read as windows-1252. That garbles other encodings, such as " +
      "GBK and windows-1251: if letters look wrong, save it as UTF-8 and try again.",
  };
}

/**
 * Recognises UTF-16 without a byte order mark, by the zero bytes of two opening ASCII characters.
 */
function utf16Order([a, b, c, d]: Uint8Array): string | undefined {
  if (a && b === 0 && c && d === 0) return "UTF-16LE";
  if (a === 0 && b && c === 0 && d) return "UTF-16BE";
}
