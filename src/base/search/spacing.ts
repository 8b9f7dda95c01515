/** Words that one person writes together and another apart: `cheatsheet` and `cheat sheet`. */
import { isUnspaced } from "../text/terms.ts";
import type { Vocabulary } from "./vocabulary.ts";

const SHORTEST_SPLIT = 4;
const LONGEST_SPLIT = 40;
/** Almost any word can be cut into three shorter scraps that some text has. */
const SHORTEST_OF_THREE = 3;

/** The two or three listed words that one may stand for, such as `rfc 9110` for `rfc9110`. */
export function splitsOf(word: string, vocabulary: Vocabulary): string[][] {
  const atDigits = word.split(/(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])/);
  if (/\d/.test(word)) return atDigits.length > 1 ? [atDigits] : [];
  if (word.length < SHORTEST_SPLIT || word.length > LONGEST_SPLIT) return [];
  const isLong = (part: string): boolean => part.length >= SHORTEST_OF_THREE;
  const ending = (start: string[], rest: string): string[][] =>
    vocabulary.withForms(rest).map((last) => [...start, last]);
  return cutsOf(word, vocabulary).flatMap(([first, rest]) => [
    ...ending([first], rest),
    ...(isLong(first) ? cutsOf(rest, vocabulary) : []).filter((cut) => cut.every(isLong))
      .flatMap(([second, last]) => ending([first, second], last)),
  ]);
}

/**
 * For each word of a query, what it gives when written together with one or two neighbours. An
 * `undefined` stands for something that is no plain word, and joins nothing.
 */
export function joinsOf(words: (string | undefined)[]): string[][] {
  const joins = words.map((): string[] => []);
  for (const length of [2, 3]) {
    for (let start = 0; start + length <= words.length; start++) {
      const row = words.slice(start, start + length).filter((word) => word !== undefined);
      if (row.length < length || row.some(isUnspaced) || !canJoin(row)) continue;
      for (const own of joins.slice(start, start + length)) own.push(row.join(""));
    }
  }
  return joins;
}

/** Joined, `1.0` would be another number. */
export function canJoin(terms: string[]): boolean {
  return terms.length > 1 && !/\d \d/.test(terms.join(" "));
}

/** Each listed word that `word` starts with, and what is left after it. */
function cutsOf(word: string, vocabulary: Vocabulary): [first: string, rest: string][] {
  const starts = Array.from({ length: word.length - 1 }, (_, at) => word.slice(0, at + 1));
  return vocabulary.among(starts).map((first) => [first, word.slice(first.length)]);
}
