import { closest, distance } from "fastest-levenshtein";

/**
 * A sentence that offers the nearest known word, or nothing if none is near.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(suggestion("serach", ["search", "sync"]), ' Did you mean "search"?');
 * ```
 */
export function suggestion(typed: string, known: string[]): string {
  if (known.length === 0) return "";
  const nearest = known.find((word) => word.startsWith(typed)) ?? closest(typed, known);
  // With as many edits as letters, nothing of the word is left.
  const mostEdits = Math.min(Math.max(2, typed.length / 3), typed.length - 1, nearest.length - 1);
  const near = nearest.startsWith(typed) || distance(typed, nearest) <= mostEdits;
  return near ? ` Did you mean "${nearest}"?` : "";
}
