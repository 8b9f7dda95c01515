import { fold } from "../base/text/fold.ts";
import { isUnspaced, piecesOf } from "../base/text/terms.ts";
import { wholeMarkup, withoutLinkTargets, wordingOf } from "./markup.ts";
import type { Span } from "./search/passage_id.ts";

const LEAST_LETTERS = 10;
/** Thai and some other scripts set no spaces, so a whole sentence passes for one word. */
const LEAST_LETTERS_OF_ONE_WORD = 25;
const CODE_POINTS = 0x110000;
const WORD_LETTER = /[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{N}]/u;

/** Text without the slips of copying (case, spaces, quotation marks), and each letter's origin. */
interface Outline {
  letters: number[];
  starts: number[];
}

/**
 * Where a quote first stands in a text, in UTF-16 units. Recording, verifying, the report and the
 * Wiki all ask here, so that they cannot disagree about whether a text holds a quote.
 */
export function findQuote(text: string, quote: string): Span | undefined {
  // Half of a surrogate pair would match half of a character.
  const start = quote.isWellFormed() ? text.indexOf(quote) : -1;
  return start < 0 ? undefined : { start, end: start + quote.length };
}

/**
 * What `text` says where it has the words of `quote`, whatever the white space, the quotation marks
 * and the Markdown of either. This is what gets stored, so that `findQuote` can be exact.
 */
export function originalOf(text: string, quote: string): string | undefined {
  if (findQuote(text, quote)) return quote;
  const wanted = wordingOf(quote).wording;
  const { wording, origins } = wordingOf(text);
  const found = wanted ? findQuote(wording, wanted) : undefined;
  if (!found) return undefined;
  const span = wholeMarkup(text, {
    start: origins[found.start]!,
    end: origins[found.end - 1]! + 1,
  });
  return text.slice(span.start, span.end);
}

/** Whether a quote is too short to mean anything: a single word, or under ten letters. */
export function isTrivialQuote(quote: string): boolean {
  // A character of Chinese, Japanese or Korean says as much as a short word.
  const words = piecesOf(fold(withoutLinkTargets(quote)))
    .flatMap(({ text }) => isUnspaced(text) ? [...text].map((one) => one + one) : text);
  const isOneWord = words.length < 2;
  return words.join("").length < (isOneWord ? LEAST_LETTERS_OF_ONE_WORD : LEAST_LETTERS);
}

/**
 * The stretch of `text` that takes the fewest edits to become `quote`, as it is written there.
 */
export function closestPassage(text: string, quote: string): string | undefined {
  const { letters, starts } = outline(text);
  const wanted = outline(quote).letters;
  const likeliest = likeliestStart(letters, wanted);
  if (likeliest === undefined) return undefined;
  // Aligning costs the product of both lengths, so only the likeliest region gets it.
  const margin = Math.ceil(wanted.length / 2) + 20;
  const from = Math.max(0, likeliest - margin);
  const { start, end } = align(letters.slice(from, likeliest + wanted.length + margin), wanted);
  const span = wholeMarkup(text, wholeWords(text, starts[from + start]!, starts[from + end]!));
  return text.slice(span.start, span.end).trim() || undefined;
}

function outline(text: string): Outline {
  const letters: number[] = [], starts: number[] = [];
  for (const { 0: part, index } of withoutLinkTargets(text).matchAll(/\s+|.\p{M}*/gsu)) {
    letters.push(plain(part).codePointAt(0) ?? 0);
    starts.push(index);
  }
  return { letters, starts: [...starts, text.length] };
}

function plain(part: string): string {
  if (/^\s/.test(part)) return " ";
  if (/['"`‘’“”«»「」]/.test(part)) return "'";
  return /\p{Pd}/u.test(part) ? "-" : fold(part);
}

/** Where the window of the quote's length begins that shares the most letter pairs with it. */
function likeliestStart(letters: number[], wanted: number[]): number | undefined {
  const lacking = new Map<number, number>();
  for (const pair of pairsOf(wanted)) lacking.set(pair, (lacking.get(pair) ?? 0) + 1);
  const pairs = pairsOf(letters);
  const width = wanted.length - 1;
  let shared = 0, best = 0, start: number | undefined;
  pairs.forEach((entering, at) => {
    const needed = lacking.get(entering);
    if (needed !== undefined) lacking.set(entering, needed - 1);
    if (needed !== undefined && needed > 0) shared++;
    const leaving = pairs[at - width] ?? -1;
    const surplus = lacking.get(leaving);
    if (surplus !== undefined) lacking.set(leaving, surplus + 1);
    if (surplus !== undefined && surplus >= 0) shared--;
    if (shared > best) [best, start] = [shared, Math.max(0, at - width + 1)];
  });
  return start;
}

function pairsOf(letters: number[]): number[] {
  return letters.slice(1).map((second, at) => letters[at]! * CODE_POINTS + second);
}

/**
 * Edit distance with a free start and end in `letters` (Sellers' algorithm). The library
 * approx-string-match traces back every tie, which takes seconds in a repetitive text.
 */
function align(letters: number[], wanted: number[]): { start: number; end: number } {
  // For the first `row` wanted letters: the cheapest match ending here, and where it begins.
  const costs = Int32Array.from({ length: wanted.length + 1 }, (_zero, row) => row);
  const origins = new Int32Array(wanted.length + 1);
  let best = { cost: Infinity, start: 0, end: 0 };
  letters.forEach((letter, at) => {
    let diagonalCost = 0, diagonalOrigin = at;
    origins[0] = at + 1;
    for (let row = 1; row <= wanted.length; row++) {
      const replaced = diagonalCost + (letter === wanted[row - 1] ? 0 : 1);
      const cheaperNeighbour = costs[row]! <= costs[row - 1]! ? row : row - 1;
      const skipped = costs[cheaperNeighbour]! + 1;
      const origin = replaced <= skipped ? diagonalOrigin : origins[cheaperNeighbour]!;
      diagonalCost = costs[row]!;
      diagonalOrigin = origins[row]!;
      costs[row] = Math.min(replaced, skipped);
      origins[row] = origin;
    }
    const cost = costs[wanted.length]!;
    if (cost < best.cost) best = { cost, start: origins[wanted.length]!, end: at + 1 };
  });
  return best;
}

function wholeWords(text: string, start: number, end: number): Span {
  const splitsWord = (at: number): boolean =>
    WORD_LETTER.test(text[at - 1] ?? "") && WORD_LETTER.test(text[at] ?? "");
  let from = start, to = end;
  while (start - from < 30 && splitsWord(from)) from--;
  while (to - end < 30 && splitsWord(to)) to++;
  return { start: from, end: to };
}
