import { VERBATIM } from "./verbatim.ts";
import { displayWidth } from "./width.ts";

// A run of narrow characters is one word. CJK may break anywhere, except before its punctuation.
const NARROW = /[^\s\u2e80-\ud7ff\uff00-\uffef]/u;
const WORD = new RegExp(
  `\\s*(?:(?:${VERBATIM}|${NARROW.source})+|\\S)[，。、；：！？）》」”]*`,
  "gu",
);

/**
 * Breaks text between words so that lines fit `columns`. A longer word stays whole, and so does a
 * path, a URL or a command.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(wrap("one two three", 7), "one two\nthree");
 * ```
 */
export function wrap(text: string, columns: number): string {
  return text.split("\n").map((line) => wrapLine(line.trimEnd(), columns)).join("\n");
}

function wrapLine(line: string, columns: number): string {
  let wrapped = "", width = 0;
  for (const [word] of line.matchAll(WORD)) {
    const fits = width === 0 || width + displayWidth(word) <= columns;
    wrapped += fits ? word : `\n${word.trimStart()}`;
    width = fits ? width + displayWidth(word) : displayWidth(word.trimStart());
  }
  return wrapped;
}
