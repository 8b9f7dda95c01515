import { isUnspaced, type Piece, piecesOf } from "../../base/text/terms.ts";
import { foldField } from "../sources/text_index.ts";

/** One thing that a query asks for, in folded text. */
export interface Clause {
  /**
   * - `word`: letters and digits, or a name such as `c++`
   * - `compound`: words joined by punctuation, such as `rfc-9110`
   * - `run`: unspaced characters, which may be several words
   * - `phrase`: whatever stood in quotes
   */
  kind: "word" | "compound" | "run" | "phrase";
  text: string;
}

/**
 * Reads any text as a query. Only a pair of quotes has a meaning, so nothing is a syntax error.
 * Punctuation alone gives no clause.
 */
export function parseQuery(query: string): Clause[] {
  const folded = foldField(query);
  const clauses = [...folded.matchAll(/["“”]([^"“”]*)["“”]|[^\s"“”]+/g)]
    .flatMap(([chunk, quoted]) => quoted === undefined ? clausesIn(chunk) : phrase(quoted));
  return [...new Map(clauses.map((clause) => [clause.text, clause])).values()];
}

function phrase(text: string): Clause[] {
  return piecesOf(text).length === 0 ? [] : [{ kind: "phrase", text: text.trim() }];
}

function clausesIn(chunk: string): Clause[] {
  const groups: Piece[][] = [];
  for (const piece of piecesOf(chunk)) {
    const last = groups.at(-1)?.at(-1);
    const joins = last && !isUnspaced(last.text) && !isUnspaced(piece.text) &&
      !/[,;、]/.test(chunk.slice(last.end, piece.start));
    if (joins) groups.at(-1)!.push(piece);
    else groups.push([piece]);
  }
  return groups.map((pieces) => {
    const text = chunk.slice(pieces[0]!.start, pieces.at(-1)!.end);
    return { kind: isUnspaced(text) ? "run" : pieces.length > 1 ? "compound" : "word", text };
  });
}

// Matching these inside other words finds nothing that anyone meant.
const FUNCTION_WORD =
  /^(an|and|are|as|at|be|by|for|from|how|in|is|it|not|of|on|or|the|to|with|you)$/;

/** Where in a longer word this one counts as a match. */
export function reachOf(word: string): "nowhere" | "start" | "anywhere" {
  if (/^.[+#]*$/u.test(word) && !word.endsWith("++") || FUNCTION_WORD.test(word)) return "nowhere";
  return [...word].length === 2 ? "start" : "anywhere";
}
