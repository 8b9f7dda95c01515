import { UserError } from "../../base/errors.ts";
import { isRecord, parseJson } from "../../base/storage/json.ts";
import { CHROMIUM_OPENING, isUtf8Opening, JSON_OPENING } from "../files/decode.ts";

export const SECTION_FORMAT = "bookmark-canvas-section";

export type JsonObject = Record<string, unknown>;

/** Older releases put comments before the JSON, and the oldest a Markdown fence around it. */
const LEGACY_OPENING = /^(\s*<!--[^]*?-->)*(\s*```\w*)?/;
const WINDOW_BYTES = 65_536;
const HEAD_BYTES = 4096;

/** The JSON value of a section or layout file. */
export function parseDocument(bytes: Uint8Array, origin: string): unknown {
  if (isUtf8Opening(bytes, JSON_OPENING)) return parseJson(bytes, origin);
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(
      `${origin} is not valid UTF-8, or is cut short. Save it as UTF-8, or export it again.`,
    );
  }
  // Blanked rather than cut, so that an error names the true line.
  const body = text.replace(LEGACY_OPENING, (found) => found.replace(/./g, " ")).trimEnd();
  return parseJson(body.endsWith("```") ? body.slice(0, -3) : body, origin);
}

/** Whether a file is meant as a section, judged without parsing it. It may still be broken. */
export function looksLikeSection(bytes: Uint8Array): boolean {
  const decoder = new TextDecoder(encodingOf(bytes));
  const head = decoder.decode(bytes.subarray(0, HEAD_BYTES));
  if (!/^\s*(\{|<!--\s*bc:|```\w*\s*\{)/.test(head)) return false;
  // A browser's file is synced at every change, so it is not searched for our marker.
  if (CHROMIUM_OPENING.test(head)) return false;
  const marker = new RegExp(`"format"\\s*:\\s*"${SECTION_FORMAT}"`);
  return marker.test(head) || mayHold(bytes, SECTION_FORMAT) && marker.test(decoder.decode(bytes));
}

/** Spares decoding a large file of another kind, such as a browser's. */
function mayHold(bytes: Uint8Array, text: string): boolean {
  if (encodingOf(bytes) !== "utf-8") return true;
  const { Buffer } = process.getBuiltinModule("node:buffer");
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // Deno searches a buffer byte by byte in JavaScript, and a string natively.
  for (let start = 0; start < buffer.length; start += WINDOW_BYTES) {
    const window = buffer.toString("latin1", start, start + WINDOW_BYTES + text.length);
    if (window.includes(text)) return true;
  }
  return false;
}

/** JSON starts with an ASCII character, so UTF-16 shows even without a byte order mark. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff || second === 0) return "utf-16le";
  return first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
}

export function malformed(origin: string, fault: string): UserError {
  return new UserError(`${origin}: ${fault}. Mend it there, or export it again.`);
}

/** A field that should be text. Hand-edited files hold numbers and `null` too. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === "number") return String(value);
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** A field that is absent, or a list of objects. */
export function recordsOf(value: unknown, field: string, origin: string): JsonObject[] {
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value)) throw malformed(origin, `${field} must be a list`);
  const stray = value.findIndex((member) => !isRecord(member));
  if (stray >= 0) throw malformed(origin, `${field}[${stray}] must be an object`);
  return value;
}
