/** Receives one term as its place in a text, so that indexing need not make a string of it. */
export type SpanVisitor = (text: string, start: number, end: number) => void;

export interface Piece {
  text: string;
  start: number;
  end: number;
}

/**
 * Finds what the index files folded text under: its words, and each unspaced character with the
 * next. So two such characters are one term, and one is the start of its terms.
 */
export function scanTerms(text: string, visit: SpanVisitor): void {
  for (let start = 0; start < text.length;) {
    const code = text.codePointAt(start)!;
    let next = start + widthOf(code);
    if (isLetter(code)) {
      next = endOfWord(text, start);
      visit(text, start, next);
    } else if (isUnspacedCode(code)) {
      const following = next < text.length ? text.codePointAt(next)! : 0;
      visit(text, start, isUnspacedCode(following) ? next + widthOf(following) : next);
    }
    start = next;
  }
}

/**
 * @example
 * termsOf("c++写sql-server数据库"); // ["c++", "写", "sql", "server", "数据", "据库", "库"]
 */
export function termsOf(folded: string): string[] {
  const terms: string[] = [];
  scanTerms(folded, (text, start, end) => terms.push(text.slice(start, end)));
  return terms;
}

/** Where each word, and each whole run of unspaced characters, lies in folded text. */
export function piecesOf(folded: string): Piece[] {
  const pieces: Piece[] = [];
  scanTerms(folded, (text, from, end) => {
    // The terms of one run overlap.
    const start = from < (pieces.at(-1)?.end ?? 0) ? pieces.pop()!.start : from;
    pieces.push({ text: text.slice(start, end), start, end });
  });
  return pieces;
}

/** The terms that every text holding this run has: its pairs of characters. None if it is one. */
export function pairsOf(run: string): string[] {
  return termsOf(run).slice(0, -1);
}

/** Whether a term is in a script without spaces between words, or in Hangul, or an emoji. */
export function isUnspaced(term: string): boolean {
  return isUnspacedCode(term.codePointAt(0) ?? 0);
}

/** Terms are shelved by how they start: two letters of a word, or one unspaced character. */
export function prefixOf(term: string): string {
  const first = term.codePointAt(0)!;
  const second = isUnspacedCode(first) ? undefined : term.codePointAt(widthOf(first));
  return term.slice(0, widthOf(first) + (second === undefined ? 0 : widthOf(second)));
}

/** One term for a whole title, whatever its punctuation and spacing. No word starts with `=`. */
export function titleTerm(folded: string): string {
  let hash = 0x811c9dc5; // FNV-1a
  scanTerms(folded, (text, start, end) => {
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  });
  // Few enough values to keep the vocabulary small: whoever looks one up compares the titles.
  return `=${(hash >>> 18).toString(36)}`;
}

function endOfWord(text: string, start: number): number {
  let end = start;
  for (let code; end < text.length && isLetter(code = text.codePointAt(end)!);) {
    end += widthOf(code);
  }
  const sign = text[end];
  if (sign !== "+" && sign !== "#") return end;
  // `c++` and `c#` are names of their own, unlike `a+b` and `page#top`.
  const name = /^(?:\+\+(?![a-z])|#(?![a-z/!]))/.exec(text.slice(end, end + 3))?.[0] ?? "";
  return sign === "+" || end - start === 1 ? end + name.length : end;
}

function isLetter(code: number): boolean {
  if (code < 0x80) return code >= 0x61 && code <= 0x7a || code >= 0x30 && code <= 0x39;
  return !isUnspacedCode(code) && /[\p{L}\p{N}\p{M}]/u.test(String.fromCodePoint(code));
}

function isUnspacedCode(code: number): boolean {
  if (code < 0x2600) return false;
  return code >= 0x3041 && code <= 0x9fff && code !== 0x30fb || // kana and Han, but no middle dot
    code >= 0x3005 && code <= 0x3007 || // 々〆〇
    code >= 0xac00 && code <= 0xd7a3 || // Hangul
    code <= 0x27bf || code >= 0x2b00 && code <= 0x2bff || // symbols
    code >= 0x1f000 && code <= 0x3ffff; // emoji and rare Han
}

function widthOf(code: number): number {
  return code > 0xffff ? 2 : 1;
}
