const SURROGATE = /[\ud800-\udfff]/;

/** Length in Unicode code points, the unit of every limit and offset. */
export function characterCount(text: string): number {
  if (!SURROGATE.test(text)) return text.length;
  let count = 0;
  for (const _character of text) count++;
  return count;
}

/** `String.slice` in code points, for non-negative positions. */
export function sliceCharacters(text: string, start: number, end?: number): string {
  return SURROGATE.test(text) ? [...text].slice(start, end).join("") : text.slice(start, end);
}

/**
 * At most `limit` characters, the last an ellipsis if any were cut.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(clip("bookmark", 5), "book…");
 * ```
 */
export function clip(text: string, limit: number): string {
  if (text.length <= limit || characterCount(text) <= limit) return text;
  return `${sliceCharacters(text, 0, limit - 1)}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** A piece of text that may be missing, as `condition && text` gives. */
export type Part = string | false | null | undefined;

/** Joins lines, leaving out empty ones. */
export function lines(...parts: Part[]): string {
  return parts.filter(Boolean).join("\n");
}

/** Joins blocks with blank lines, leaving out empty ones. */
export function blocks(...parts: Part[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** `plural(1200, "bookmark")` is "1,200 bookmarks". */
export function plural(count: number, singular: string, several = `${singular}s`): string {
  return `${groupDigits(count)} ${count === 1 ? singular : several}`;
}

/** `1200` as "1,200", without the start-up cost of `Intl`. */
export function groupDigits(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Orders by UTF-16 code unit: the same on every machine, unlike `localeCompare`. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** One word for a POSIX shell, quoted only if it needs to be. */
export function shellQuote(word: string): string {
  return /^[\w./:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
