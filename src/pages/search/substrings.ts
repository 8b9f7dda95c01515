/**
 * Finds the texts that hold some substrings. The index knows words, and the vocabulary tells which
 * of them hold a part. Only a text knows what stands between its words, so a longer substring is
 * narrowed down in the index and then checked against the texts that are left.
 */
import { anyOf, type Match, sequence } from "../../base/search/match.ts";
import { Vocabulary } from "../../base/search/vocabulary.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { characterCount } from "../../base/text/strings.ts";
import { isUnspaced, type Piece, piecesOf, termsOf } from "../../base/text/terms.ts";
import type { Context } from "../../settings/context.ts";
import { giveWay } from "../index/catch_up.ts";
import { loadText } from "../index/lookup.ts";
import { PASSAGE_BITS } from "../index/passages.ts";
import { PASSAGE_TERMS } from "../index/schema.ts";
import { isShortPart, shortPartsOf } from "../index/short_parts.ts";
import { byRelevance, countIds, countPassages, type Counts } from "./relevance.ts";
import { searchable } from "./substring_query.ts";

const MIN_RANKED_CHARACTERS = 3;
/** Checking this many texts costs no more than another look into the index. */
const FEW_TEXTS = 20;
const CHECKS_PER_TURN = 1000;
/** Two short parts of words can stand for millions of pairs of words, too many to look up. */
const MOST_PAIRS = 300;

/**
 * The IDs of the texts that hold all the folded `substrings` and were saved for a URL that holds
 * `urlPart`. They come by relevance, or newest first if a substring is too short to have any.
 */
export async function textsHolding(
  context: Context,
  index: Database,
  substrings: string[],
  urlPart: string,
): Promise<number[]> {
  const counts = substrings.map((substring) => candidatesFor(index, substring));
  const allowed = urlPart === "" ? undefined : textsSavedAt(index, urlPart);
  const candidates = [...counts.reduce(intersect).keys()].filter((id) => allowed?.has(id) ?? true);
  const unsure = substrings.filter((one) => !isShortPart(one) && !isOnePiece(one));
  const ids: number[] = [];
  for (const [at, id] of candidates.sort((a, b) => b - a).entries()) {
    if (unsure.length > 0) {
      if ((at + 1) % CHECKS_PER_TURN === 0) await giveWay(context);
      if (!holdsAll(loadText(index, id)?.body ?? "", unsure)) continue;
    }
    ids.push(id);
  }
  const isRanked = substrings.every((one) => characterCount(one) >= MIN_RANKED_CHARACTERS);
  return isRanked ? byRelevance(index, ids, counts) : ids;
}

function holdsAll(body: string, substrings: string[]): boolean {
  const holds = (text: string): boolean => substrings.every((one) => text.includes(one));
  // Folding costs more than reading the file, and most hits differ from the query only in case.
  return holds(body.toLowerCase()) || holds(searchable(body));
}

/** Whether it is letters alone, or one run of unspaced characters. For these the index is exact. */
function isOnePiece(substring: string): boolean {
  return withoutSign(piecesOf(substring)[0]?.text ?? "") === substring;
}

/** Whether `c++` is indexed with its sign depends on what follows it, so signs are not compared. */
function withoutSign(word: string): string {
  return word.replace(/(\+\+|#)$/, "");
}

function candidatesFor(index: Database, substring: string): Counts {
  if (isShortPart(substring)) return countShortParts(index, substring);
  const pieces = piecesOf(substring);
  if (isOnePiece(substring)) return countPiece(index, substring, pieces[0]!);
  let candidates = countShortParts(index, substring);
  for (const counts of clues(index, substring, pieces)) {
    candidates = intersect(counts, candidates);
    if (candidates.size <= FEW_TEXTS) break;
  }
  return candidates;
}

/** What every text that holds the substring has: its pieces, and each one next to the last. */
function* clues(index: Database, substring: string, pieces: Piece[]): Generator<Counts> {
  const unpaired = new Set(pieces);
  for (const [at, second] of pieces.slice(1).entries()) {
    const first = pieces[at]!;
    const pair = pairOf(index, substring, first, second);
    if (!pair) continue;
    for (const piece of [first, second]) if (!isUnspaced(piece.text)) unpaired.delete(piece);
    yield countPassages(index, pair);
  }
  for (const piece of unpaired) {
    if (!isShortPart(piece.text)) yield countPiece(index, substring, piece);
  }
}

/** Matches where one piece ends and the next begins, unless there are too many ways for that. */
function pairOf(index: Database, whole: string, first: Piece, second: Piece): Match | undefined {
  const [ends, starts] = [first, second].map((piece) => {
    if (!isUnspaced(piece.text)) return wordsFor(index, whole, piece);
    return [termsOf(piece.text).at(piece === first ? -1 : 0)!];
  }) as [string[], string[]];
  if (ends.length * starts.length > MOST_PAIRS) return undefined;
  return anyOf(ends.flatMap((end) => starts.map((start) => sequence([end, start]))));
}

/** The indexed words that a word of the substring can be. At either end, it may be part of one. */
function wordsFor(index: Database, substring: string, { text, start }: Piece): string[] {
  const vocabulary = new Vocabulary(index, PASSAGE_TERMS);
  const letters = withoutSign(text);
  const words = start === 0 ? vocabulary.holding(letters) : vocabulary.startingWith(letters);
  if (start + letters.length === substring.length) return words;
  return words.filter((word) =>
    start === 0 ? withoutSign(word).endsWith(letters) : withoutSign(word) === letters
  );
}

function countPiece(index: Database, substring: string, piece: Piece): Counts {
  if (isUnspaced(piece.text)) return countPassages(index, sequence(termsOf(piece.text)));
  return countIds(
    index,
    `SELECT json_group_array(doc >> ${PASSAGE_BITS})
     FROM json_each(?) word CROSS JOIN term_instances ON term = word.value`,
    JSON.stringify(wordsFor(index, substring, piece)),
  );
}

/** Counts each text once. A substring without an ASCII character narrows nothing down. */
function countShortParts(index: Database, substring: string): Counts {
  const parts = shortPartsOf(substring);
  const source = parts ? "short_parts(?)" : "texts WHERE ? = ''";
  return countIds(index, `SELECT json_group_array(rowid) FROM ${source}`, parts);
}

function textsSavedAt(index: Database, urlPart: string): Set<number> {
  const copies: [number, string][] = JSON.parse(
    index.value<string>("SELECT json_group_array(json_array(text, url)) FROM copies")!,
  );
  return new Set(copies.filter(([, url]) => fold(url).includes(urlPart)).map(([id]) => id));
}

/** The counts of `first`, for the texts that are in both. */
function intersect(first: Counts, second: Counts): Counts {
  return new Map([...first].filter(([id]) => second.has(id)));
}
