/** A word, or a whole run of unspaced characters, and where it lies in its text. */
export interface Piece {
  text: string;
  start: number;
  end: number;
}

// Thai and Lao, Burmese, Khmer, kana and Han without the middle dot, 々〆〇, Hangul, symbols, and
// last emoji and rare Han.
const UNSPACED = String.raw`[\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3` +
  String.raw`\u3041-\u30fa\u30fc-\u9fff\u3005-\u3007\uac00-\ud7a3` +
  String.raw`\u2600-\u27bf\u2b00-\u2bff\u{1f000}-\u{3ffff}]`;
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--${UNSPACED}]`;
// A longer word or run is cut into several. It would overflow the stack of the regular expression.
const SOME = "{1,8000}";
// `c#` and `c++` are names of their own, unlike `page#top` and `a+b`.
const WORD = String.raw`[a-z]#(?![a-z\/!])|${LETTER}${SOME}(?:\+\+(?![a-z]))?`;

const PIECE = new RegExp(`${WORD}|${UNSPACED}${SOME}`, "gv");
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, "v");

/**
 * The terms that folded text is indexed under, in order: its words, and each unspaced character
 * together with the next. So `c++写数据库` gives `c++`, `写数`, `数据`, `据库` and `库`, and every
 * unspaced character is the start of a term.
 */
export function termsOf(folded: string): string[] {
  const terms: string[] = [];
  for (const piece of folded.match(PIECE) ?? []) {
    if (isUnspaced(piece)) {
      let previous = "";
      for (const character of piece) {
        if (previous) terms.push(previous + character);
        previous = character;
      }
      terms.push(previous);
    } else terms.push(piece);
  }
  return terms;
}

/** The words and the runs of unspaced characters in folded text, as they are written there. */
export function piecesOf(folded: string): Piece[] {
  return [...folded.matchAll(PIECE)]
    .map(({ 0: text, index }) => ({ text, start: index, end: index + text.length }));
}

/** Whether a term is in a script without spaces between words, or in Hangul, or an emoji. */
export function isUnspaced(term: string): boolean {
  return term.charCodeAt(0) > 0x7f && STARTS_UNSPACED.test(term);
}

/** Whether a term is one unspaced character, which another text may pair with a next one. */
export function isLoneCharacter(term: string): boolean {
  return isUnspaced(term) && [...term].length === 1;
}
