import { distance } from "fastest-levenshtein";
import { exactly } from "../../base/search/match.ts";
import type { BookmarkIndex } from "./bookmark_index.ts";

const MIN_LETTERS = 4;
/** Nearly every shorter word is one slip from another real one, as `cafe` is from `case`. */
const MIN_LETTERS_IF_KNOWN = 5;
const LETTERS_FOR_TWO_SLIPS = 8;
const MOST_SPELLINGS = 8;

/**
 * The indexed words nearest to one that may be mistyped, commonest first. For a word that `isKnown`
 * to the library, only those one slip away and with its first letter are tried.
 */
export function nearSpellings(bookmarks: BookmarkIndex, word: string, isKnown: boolean): string[] {
  const near = nearestTo(bookmarks, word, isKnown);
  // `startrs` is one slip from `starters`, and the library may have only `starter`.
  const bare = word.replace(/(?:s|ed|ing)$/, "");
  return near.length > 0 || isKnown || bare === word ? near : nearestTo(bookmarks, bare, false);
}

function nearestTo(bookmarks: BookmarkIndex, word: string, isKnown: boolean): string[] {
  if (word.length < (isKnown ? MIN_LETTERS_IF_KNOWN : MIN_LETTERS) || /\d/.test(word)) return [];
  const allowed = isKnown || word.length < LETTERS_FOR_TWO_SLIPS ? 1 : 2;
  const [first = "", second, third = ""] = word;
  // The patterns are the ways in which a word can start after one slip in its first two letters.
  const candidates = isKnown
    ? bookmarks.vocabulary.startingWith(first)
    : bookmarks.vocabulary.fitting([`${first}*`, `?[${first}${second}]*`, `${second}${third}*`]);
  const near = candidates
    .filter((other) => other !== word && Math.abs(other.length - word.length) <= allowed)
    .filter((other) => slips(word, other) <= allowed)
    .map((other) => ({ other, holders: bookmarks.holders(exactly(other)) }))
    .filter(({ holders }) => holders > 0)
    .sort((a, b) => b.holders - a.holders)
    .map(({ other }) => other);
  const nearest = near.filter((other) => slips(word, other) === 1);
  return (nearest.length > 0 ? nearest : near).slice(0, MOST_SPELLINGS);
}

/** Edit distance, in which two swapped neighbours are one slip. */
function slips(typed: string, word: string): number {
  const edits = distance(typed, word);
  if (edits !== 2 || typed.length !== word.length) return edits;
  let at = 0;
  while (typed[at] === word[at]) at++;
  return typed.slice(at) === word[at + 1]! + word[at] + word.slice(at + 2) ? 1 : 2;
}
