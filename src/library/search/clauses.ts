/** Cuts the text of a query into the things that are each looked up in their own way. */
import { isUnspaced, type Piece, piecesOf } from "../../base/text/terms.ts";
import { similarityKey } from "../sources/addresses.ts";
import { umlautsSpelledOut } from "../sources/other_spellings.ts";
import { foldField } from "../sources/text_index.ts";
import { type Condition, isQuoted } from "./query.ts";

export interface Clause {
  /**
   * - `word`: letters and digits, or a name such as `c++`
   * - `compound`: words joined by punctuation, such as `rfc-9110`
   * - `run`: unspaced characters, which may be several words
   * - `phrase`: whatever stood in quotes, or a word of Thai or a script like it
   */
  kind: "word" | "compound" | "run" | "phrase";
  /** Folded. */
  text: string;
  /** For a word that was typed with an umlaut or ß: `muenchen` for `München`. */
  german?: string;
}

export const PASTED_URL = /^https?:\/\/\S+$/i;
/** Thai, Lao, Burmese and Khmer are unspaced, but a pair of their letters means nothing. */
const UNSPACED_ALPHABET = /^[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]/;

// Matching these inside other words finds nothing that anyone meant.
const FUNCTION_WORD =
  /^(an|and|are|as|at|be|by|for|from|how|in|is|it|not|of|on|or|the|to|with|you|[的了是在和与與及之])$/;

/** The clauses of one word or quoted phrase, as it was typed. Punctuation alone gives none. */
function clausesOf(typed: string): Clause[] {
  const folded = foldField(PASTED_URL.test(typed) ? similarityKey(typed) : typed);
  const pieces = piecesOf(folded);
  if (isQuoted(typed) && pieces.length > 0) {
    return [{ kind: "phrase", text: folded.slice(1, -1).trim() }];
  }
  const groups: Piece[][] = [];
  for (const piece of pieces) {
    const last = groups.at(-1)?.at(-1);
    const joins = last && !isUnspaced(last.text) && !isUnspaced(piece.text) &&
      !/[,;、]/.test(folded.slice(last.end, piece.start));
    if (joins) groups.at(-1)!.push(piece);
    else groups.push([piece]);
  }
  const isGerman = pieces.length === 1 && /[äöüß]/i.test(typed.normalize());
  return groups.flatMap((group): Clause | Clause[] => {
    const text = folded.slice(group[0]!.start, group.at(-1)!.end);
    if (UNSPACED_ALPHABET.test(text)) return wordsByDictionary(text);
    if (isUnspaced(text)) return { kind: "run", text };
    if (group.length > 1) return { kind: "compound", text };
    return {
      kind: "word",
      text,
      german: isGerman ? umlautsSpelledOut(typed)[0] ?? text : undefined,
    };
  });
}

/** Beside an operator, a run or a mixture of scripts is taken as a phrase. */
export function asOneClause(typed: string): Clause[] {
  const clauses = clausesOf(typed);
  return clauses.length > 1 ? clausesOf(`"${typed}"`) : clauses;
}

/** The clauses that a query seeks, in order. Those that are joined by OR share one list. */
export function choicesOf(sought: Condition[]): Clause[][] {
  return sought.flatMap(({ any_of }) =>
    any_of.length > 1 ? [any_of.flatMap(asOneClause)] : clausesOf(any_of[0]!).map((one) => [one])
  ).filter((choice) => choice.length > 0);
}

export function textOfChoice(choice: Clause[]): string {
  return choice.map(({ text }) => text).join(" OR ");
}

/** Where in a longer word this one counts as a match. */
export function reachOf(word: string): "nowhere" | "start" | "anywhere" {
  if (/^.[+#]*$/u.test(word) && !word.endsWith("++") || isFunctionWord(word)) return "nowhere";
  return [...word].length === 2 ? "start" : "anywhere";
}

export function isFunctionWord(word: string): boolean {
  return FUNCTION_WORD.test(word);
}

function wordsByDictionary(run: string): Clause[] {
  // Folding takes the vowels ำ and ຳ apart, and the dictionary knows them whole.
  const written = run.replaceAll("\u0e4d\u0e32", "\u0e33").replaceAll("\u0ecd\u0eb2", "\u0eb3");
  return [...new Intl.Segmenter("th", { granularity: "word" }).segment(written)]
    .map(({ segment }) => ({ kind: "phrase", text: foldField(segment) }));
}
