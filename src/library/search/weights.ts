import { fold } from "../../base/text/fold.ts";
import { titleTerm } from "./old_terms.ts";
import type { Fields } from "./texts.ts";

const LENGTH_EFFECT = 0.6;
const HALF_SATURATION = 20;

/** BM25F: one occurrence is worth `worth` in a field of the usual length, and less in a longer. */
function field(worth: number, usualTerms: number): (terms: number) => number {
  return (terms) => Math.ceil(worth / (1 - LENGTH_EFFECT + LENGTH_EFFECT * terms / usualTerms));
}

const IN_TITLE = field(40, 8);
const IN_TAGS = field(20, 3);
const IN_NOTE = field(10, 16);
const IN_FOLDER = field(10, 4);
const IN_URL = field(10, 8);

/** A `data:` or `javascript:` URL can be a megabyte of noise. Only its start becomes terms. */
const MAX_URL_LENGTH = 2000;

/** Files the bookmarks whose terms do not cover all of their text. */
export const OVERLONG_TERM = "==overlong";

/** Calls `visit` with each stretch of a bookmark that holds terms, and what one is worth there. */
export function weighFields(
  [title, wholeUrl, folder, note, ...tags]: Fields,
  visit: (text: string, weightAmong: (terms: number) => number) => void,
): void {
  const url = wholeUrl.slice(0, MAX_URL_LENGTH);
  visit(title, IN_TITLE);
  visit(url, IN_URL);
  visit(folder, IN_FOLDER);
  if (note) visit(note, IN_NOTE);
  if (tags.length > 0) visit(tags.join(" "), IN_TAGS);
  if (url.includes("%")) visit(decodedParts(url), IN_URL);
}

/** The terms that describe a bookmark as a whole. */
export function markersOf([title, url]: Fields): string[] {
  return url.length > MAX_URL_LENGTH ? [titleTerm(title), OVERLONG_TERM] : [titleTerm(title)];
}

/** A second occurrence adds little: a URL that repeats its title is no more about the word. */
export function combine(first: number, second: number): number {
  return Math.max(first, second) + Math.floor(Math.min(first, second) / 8);
}

/** From 0 towards 1, so that no one term of a query outweighs the others. */
export function saturate(weight: number): number {
  return weight / (weight + HALF_SATURATION);
}

/** BM25's inverse document frequency. */
export function rarity(holders: number, bookmarks: number): number {
  return Math.log(1 + (Math.max(0, bookmarks - holders) + 0.5) / (holders + 0.5));
}

/** The percent-encoded parts of a URL as the address bar shows them. */
function decodedParts(url: string): string {
  const parts = url.split(/[/?&=#]/).filter((part) => part.includes("%"));
  return fold(new URLSearchParams(`text=${parts.join(" ")}`).get("text")!);
}
