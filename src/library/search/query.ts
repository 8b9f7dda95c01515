import { isUnspaced, type Piece, piecesOf } from "./old_terms.ts";
import { foldField } from "./texts.ts";

/** One thing that a query asks for, in folded text. */
export interface Clause {
  /**
   * - `word`: letters and digits, or a name such as `c++`
   * - `compound`: words joined by punctuation, such as `rfc-9110`
   * - `run`: unspaced characters, which may be several words
   * - `phrase`: whatever stood in quotes
   * - `signs`: a query of punctuation alone
   */
  kind: "word" | "compound" | "run" | "phrase" | "signs";
  text: string;
}

/**
 * Reads any text as a query. Only a pair of quotes has a meaning, so nothing is a syntax error.
 *
 * @example
 * parseQuery('"Hash map" 用C++ RFC-9110').map(({ text }) => text);
 * // ["hash map", "用", "c++", "rfc-9110"]
 */
export function parseQuery(query: string): Clause[] {
  const folded = foldField(query);
  const clauses = [...folded.matchAll(/["“”]([^"“”]*)["“”]|[^\s"“”]+/g)]
    .flatMap(([chunk, quoted]) => quoted === undefined ? clausesIn(chunk) : phrase(quoted));
  if (clauses.length === 0) {
    const signs = folded.trim().replace(/^["“](.+)["”]$/s, "$1");
    return signs ? [{ kind: "signs", text: signs }] : [];
  }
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

// Spaces and punctuation, but not the break between two fields.
const GAP = String.raw`[\t-\r -/:-@[-\x60{-\xbf\u2000-\u206f\u3000-\u3004\u3008-\u303f]`;

/** Finds the pieces of a text in their order, whatever spaces or punctuation stand between them. */
export function sequencePattern(folded: string, { whole }: { whole: boolean }): RegExp {
  const pieces = piecesOf(folded).map(({ text }) => text);
  const source = pieces.map((piece, at) => {
    // Without its gaps `1.0.21` would be 1021.
    const gapNeeded = /\d$/.test(pieces[at - 1] ?? "") && /^\d/.test(piece);
    return (at === 0 ? "" : `${GAP}${gapNeeded ? "+" : "*"}`) + RegExp.escape(piece);
  }).join("");
  const before = whole && /^[a-z\d]/.test(pieces[0]!) ? "(?<![a-z\\d])" : "";
  const after = whole && /[a-z\d]$/.test(pieces.at(-1)!) ? "(?![a-z\\d])" : "";
  return new RegExp(before + source + after);
}
