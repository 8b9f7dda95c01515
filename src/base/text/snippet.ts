/** Shows the part of a long text where a search found something. */
import { fold } from "./fold.ts";
import { characterCount, sliceCharacters } from "./strings.ts";

export interface SnippetSize {
  length: number;
  /** How much is shown before the hit. */
  lead: number;
}

const CUT_FIRST_WORD = /^\S{0,20} /;
const CUT_LAST_WORD = / \S{0,20}$/;

/** The text as it is written around the first of the folded `terms`, measured in characters. */
export function stretchAround(text: string, terms: string[], size: SnippetSize): string {
  const start = Math.max(0, characterCount(text.slice(0, firstHit(text, terms))) - size.lead);
  return sliceCharacters(text, start, start + size.length);
}

/**
 * One line around the first of the folded `terms` in a text, measured in UTF-16 units. It ends at
 * whole words, and an ellipsis stands where the text goes on.
 */
export function snippetOf(text: string, terms: string[], { length, lead }: SnippetSize): string {
  const line = flatten(text);
  const start = Math.max(0, Math.min(firstHit(line, terms) - lead, line.length - length));
  let snippet = line.slice(start, start + length).replace(/^\p{Cs}|\p{Cs}$/gu, "");
  if (start > 0) snippet = `…${snippet.replace(CUT_FIRST_WORD, "")}`;
  return start + length < line.length ? `${snippet.replace(CUT_LAST_WORD, "")}…` : snippet;
}

/** Text on one line with single spaces. A NUL counts as a space. */
export function flatten(text: string): string {
  return text.replace(/[\s\0]{2,}|[^\S ]|\0/g, " ").trim();
}

/** Where the first term starts, or 0 if none occurs. */
function firstHit(text: string, terms: string[]): number {
  const folded = fold(text);
  const hits = terms.map((term) => folded.indexOf(term)).filter((at) => at >= 0);
  if (hits.length === 0) return 0;
  // Folding changes lengths, so the place in the original text is found by a binary search.
  let rest = Math.min(...hits), low = 0, high = text.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const passed = fold(text.slice(low, middle + 1)).length;
    if (passed > rest) high = middle;
    else [low, rest] = [middle + 1, rest - passed];
  }
  return low;
}
