import { UserError } from "../../base/errors.ts";
import { isRecord, parseJson } from "../../base/storage/json.ts";
import { decodeText } from "../../base/text/decode.ts";

export const SECTION_FORMAT = "bookmark-canvas-section";

export type JsonObject = Record<string, unknown>;

/** Older releases put comments before the JSON, and the oldest a Markdown fence around it. */
const LEGACY_OPENING = /^(\s*<!--[^]*?-->)*(\s*```\w*)?/;
/** Chromium sorts its keys. */
const CHROMIUM_OPENING = /^\s*\{\s*"(?:checksum|roots)"/;
const HEAD_BYTES = 4096;

/** The JSON value of a section or layout file. */
export function parseDocument(bytes: Uint8Array, origin: string): unknown {
  const { text, doubt } = decodeText(bytes);
  if (doubt) {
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
  const head = decodeText(bytes.subarray(0, HEAD_BYTES)).text;
  if (!/^\s*(\{|<!--\s*bc:|```\w*\s*\{)/.test(head)) return false;
  // A browser's file is synced at every change, so it is not searched for our marker.
  if (CHROMIUM_OPENING.test(head)) return false;
  const marker = new RegExp(`"format"\\s*:\\s*"${SECTION_FORMAT}"`);
  return marker.test(head) || marker.test(decodeText(bytes).text);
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
