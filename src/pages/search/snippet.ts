import { fold } from "../../base/text/fold.ts";
import { flatten } from "./query.ts";

const LENGTH = 240;
const LEAD = 80;
const STEP = 16;
const CUT_FIRST_WORD = /^\S{0,20} /;
const CUT_LAST_WORD = / \S{0,20}$/;

/** The passage around the first place where any of the folded `terms` occurs. */
export function snippetOf(body: string, terms: string[]): string {
  const text = flatten(body);
  const folded = fold(text);
  const first = Math.min(...terms.map((term) => folded.indexOf(term)).filter((at) => at >= 0));
  const hit = folded.length === text.length ? first : unfoldedPosition(text, first);
  const start = Math.max(0, Math.min(hit - LEAD, text.length - LENGTH));
  const end = start + LENGTH;
  let passage = text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, "");
  if (start > 0) passage = `…${passage.replace(CUT_FIRST_WORD, "")}`;
  return end < text.length ? `${passage.replace(CUT_LAST_WORD, "")}…` : passage;
}

/** Folding changes lengths: "ß" becomes two letters, and a loose accent none. */
function unfoldedPosition(text: string, foldedPosition: number): number {
  let foldedLength = 0;
  for (const { 0: piece, index } of text.matchAll(new RegExp(`.{1,${STEP}}\\p{M}*`, "gsu"))) {
    if ((foldedLength += fold(piece).length) > foldedPosition) return index;
  }
  return text.length;
}
