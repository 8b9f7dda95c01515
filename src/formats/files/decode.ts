import { UserError } from "../../base/errors.ts";
import { type InputFile, startsWith } from "./input_file.ts";

export interface DecodedText {
  /** Without a byte-order mark, and with `\n` for every line end. */
  text: string;
  /** Set when the encoding had to be guessed. */
  warning?: string;
}

const UTF8_MARK = "\xef\xbb\xbf";
const DECLARED_CHARSET = /<(?:meta\b[^<>]*charset|\?xml\b[^<>]*encoding)\s*=\s*["']?([\w.:-]+)/i;

/** Decodes by byte-order mark, else as UTF-8, else by declared charset, else as windows-1252. */
export function decodeText(file: InputFile): DecodedText {
  const { text, warning } = decode(file);
  return { text: withPlainLineEnds(text), warning };
}

export function withPlainLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\r?\n|\r/g, "\n") : text;
}

/** Chromium sorts its keys. */
export const CHROMIUM_OPENING = /^\s*\{\s*"(?:checksum|roots)"/;
export const JSON_OPENING = /^\s*(?:\{\s*"|\[\s*\{)/;

/** Whether the bytes are sound UTF-8, and the first few match `opening`. */
export function isUtf8Opening(bytes: Uint8Array, opening: RegExp): boolean {
  return opening.test(new TextDecoder().decode(bytes.subarray(0, 64))) &&
    process.getBuiltinModule("node:buffer").isUtf8(bytes);
}

function decode({ origin, bytes }: InputFile): DecodedText {
  if (startsWith(bytes, "\xff\xfe\0\0") || startsWith(bytes, "\0\0\xfe\xff")) {
    throw new UserError(`${origin} is in UTF-32, which is not read. Save it as UTF-8.`);
  }
  const utf16 = utf16Order(bytes);
  if (utf16) return { text: new TextDecoder(utf16).decode(bytes) };
  const text = decodeUtf8(bytes);
  if (text !== undefined) return { text };
  const declared = !startsWith(bytes, UTF8_MARK) && declaredDecoder(bytes);
  return declared ? { text: declared.decode(bytes) } : guess(origin, bytes);
}

/** As a strict `TextDecoder` would, in half the time. */
function decodeUtf8(bytes: Uint8Array): string | undefined {
  const { Buffer, isUtf8 } = process.getBuiltinModule("node:buffer");
  if (!isUtf8(bytes)) return undefined;
  const start = startsWith(bytes, UTF8_MARK) ? UTF8_MARK.length : 0;
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("utf8", start);
}

/** Without a mark, UTF-16 shows in the zero halves of the first two, ASCII, characters. */
function utf16Order(bytes: Uint8Array): string | undefined {
  const [a, b, c, d] = bytes;
  if (startsWith(bytes, "\xff\xfe") || (a && b === 0 && c && d === 0)) return "utf-16le";
  if (startsWith(bytes, "\xfe\xff") || (a === 0 && b && c === 0 && d)) return "utf-16be";
}

/** An editor that saves in a legacy charset leaves a declaration of UTF-8 behind. Ignore that. */
function declaredDecoder(bytes: Uint8Array): TextDecoder | undefined {
  const label = DECLARED_CHARSET.exec(String.fromCharCode(...bytes.subarray(0, 2048)))?.[1];
  try {
    const decoder = new TextDecoder(label);
    return decoder.encoding.startsWith("utf-") ? undefined : decoder;
  } catch {
    return undefined;
  }
}

/** A few bad bytes, as from a title cut inside a character, must not garble all the rest. */
function guess(origin: string, bytes: Uint8Array): DecodedText {
  const text = new TextDecoder().decode(bytes);
  let soundOverBroken = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) soundOverBroken += code === 0xfffd ? -1 : 1;
  }
  if (soundOverBroken > 0 || startsWith(bytes, UTF8_MARK)) {
    return { text, warning: `${origin} has bytes that are not UTF-8. They show as \ufffd.` };
  }
  return {
    text: new TextDecoder("windows-1252").decode(bytes),
    warning: `${origin} is not UTF-8, so it was read as windows-1252. ` +
      "If letters look wrong, save it as UTF-8 and sync again.",
  };
}
