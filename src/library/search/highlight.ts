import { variantsOf } from "../../base/search/variants.ts";
import { formTest } from "../../base/search/word_forms.ts";
import { fold } from "../../base/text/fold.ts";
import { isUnspaced, piecesOf, termsOf } from "../../base/text/terms.ts";
import { reachOf } from "./clauses.ts";

export type Span = [start: number, end: number];

/** Finds what matched in folded text. */
export type Finder = (folded: string) => Span[];

export function literalFinder(literal: string): Finder {
  const sought = fold(literal);
  return (folded) => occurrences(folded, sought);
}

/** Finds a query's words as search does: with their forms, written apart, and inside longer words. */
export function queryFinder(query: string): Finder {
  const pieces = piecesOf(fold(query)).map(({ text }) => text);
  if (pieces.length === 0) return literalFinder(query.trim());
  const finders = pieces.flatMap((piece) => {
    if (!isUnspaced(piece)) return variantsOf(piece).map(wordFinder);
    const pairs = termsOf(piece).slice(0, -1);
    return (pairs.length > 0 ? pairs : [piece]).flatMap(variantsOf).map(literalFinder);
  });
  return (folded) => finders.flatMap((find) => find(folded));
}

function wordFinder(word: string): Finder {
  const isForm = formTest(word), reach = reachOf(word);
  const isWord = (text: string): boolean => text === word || isForm(text);
  return (folded) =>
    piecesOf(folded).flatMap(({ text, start, end }, place, pieces): Span[] => {
      if (isWord(text)) return [[start, end]];
      const next = pieces[place + 1];
      if (next && word.startsWith(text) && isWord(text + next.text)) return [[start, next.end]];
      const at = text.indexOf(word);
      const reached = at === 0 ? reach !== "nowhere" : at > 0 && reach === "anywhere";
      return reached ? [[start + at, start + at + word.length]] : [];
    });
}

function occurrences(text: string, sought: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(sought); sought && at >= 0; at = text.indexOf(sought, at + 1)) {
    spans.push([at, at + sought.length]);
  }
  return spans;
}

/**
 * Cuts text, as it is written, into stretches that matched and stretches that did not.
 */
export function highlight(text: string, find: Finder): { text: string; matched: boolean }[] {
  // Folding changes lengths, so each character is folded apart to keep its place.
  const characters = text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
  const folded = characters.map(fold);
  const spans = find(folded.join(""));
  const stretches: { text: string; matched: boolean }[] = [];
  let position = 0;
  characters.forEach((character, at) => {
    const from = position;
    position += folded[at]!.length;
    const matched = spans.some(([start, end]) => start < position && end > from);
    const last = stretches.at(-1);
    if (last?.matched === matched) last.text += character;
    else stretches.push({ text: character, matched });
  });
  return stretches;
}
