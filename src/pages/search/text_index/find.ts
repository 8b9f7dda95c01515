import type { Database } from "../../../base/storage/sqlite.ts";
import { type Block, listBlocks, sizeOf, slotAt, unpackPositions, vocabularyOf } from "./blocks.ts";
import { shortPartOf } from "./short_parts.ts";
import { eachToken, isWord, type Token } from "./tokens.ts";

// The usual constants of BM25.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

export interface Match {
  document: number;
  score: number;
}

/** One token of a term. */
interface Piece {
  token: Token;
  /** Its distance from the term's start. */
  offset: number;
  /** What to look for in the vocabulary, if the term may start or end inside this word. */
  part?: string;
}

/** The documents that hold every term as a substring, each with its BM25 score. */
export function findDocuments(index: Database, terms: string[]): Match[] {
  const pieces = terms.map(piecesOf);
  const blocks = listBlocks(index);
  const counts = blocks.map((block) => {
    const vocabulary = pieces.flat().some(({ part }) => part) ? vocabularyOf(index, block) : "";
    const locate = (piece: Piece): Uint32Array => positionsOf(index, block, vocabulary, piece);
    return pieces.map((term) => countByDocument(block, startsOf(block, term, locate)));
  });

  const documents = sum(blocks.map(({ documents }) => documents.length));
  const meanLength = sum(blocks.map(sizeOf)) / documents;
  const rarities = terms.map((_, term) => {
    const holders = sum(counts.map((ofBlock) => ofBlock[term]!.filter(Boolean).length));
    return Math.log(1 + (documents - holders + 0.5) / (holders + 0.5));
  });
  return blocks.flatMap((block, at) => scoreBlock(block, counts[at]!, rarities, meanLength));
}

function piecesOf(term: string): Piece[] {
  const short = shortPartOf(term);
  if (short) return [{ token: short, offset: 0 }];
  const pieces: Piece[] = [];
  eachToken(term, 0, (token, offset) => pieces.push({ token, offset }));
  return pieces.map((piece, at) => {
    const [isFirst, isLast] = [at === 0, at === pieces.length - 1];
    if (!isWord(piece.token) || !(isFirst || isLast)) return piece;
    return { ...piece, part: (isFirst ? "" : " ") + piece.token + (isLast ? "" : " ") };
  });
}

/** Where a piece stands in a block, in no order. */
function positionsOf(index: Database, block: Block, vocabulary: string, piece: Piece): Uint32Array {
  const packed = index.value<Uint8Array | null>(
    `SELECT CAST(group_concat(positions, '') AS BLOB) FROM postings
     WHERE block = ? AND token IN (SELECT value FROM json_each(?))`,
    block.id,
    JSON.stringify(piece.part ? wordsWith(vocabulary, piece.part) : [piece.token]),
  );
  return unpackPositions(packed ?? new Uint8Array());
}

function wordsWith(vocabulary: string, part: string): string[] {
  const words: string[] = [];
  for (let at = vocabulary.indexOf(part); at >= 0;) {
    const end = vocabulary.indexOf(" ", at + 1);
    words.push(vocabulary.slice(vocabulary.lastIndexOf(" ", at) + 1, end));
    at = vocabulary.indexOf(part, end);
  }
  return words;
}

/** The positions of a term's first piece that all its others follow, each at its distance. */
function startsOf(
  block: Block,
  [first, ...others]: Piece[],
  locate: (piece: Piece) => Uint32Array,
): Uint32Array {
  let starts = locate(first!);
  for (const piece of others) {
    if (starts.length === 0) break;
    const bits = new Uint8Array((sizeOf(block) >>> 3) + 1);
    for (const position of locate(piece)) bits[position >>> 3]! |= 1 << (position & 7);
    let kept = 0;
    for (const start of starts) {
      const position = start + piece.offset;
      if (bits[position >>> 3]! & 1 << (position & 7)) starts[kept++] = start;
    }
    starts = starts.subarray(0, kept);
  }
  return starts;
}

function countByDocument(block: Block, positions: Uint32Array): number[] {
  const counts = block.ends.map(() => 0);
  let [slot, start, end] = [0, 0, 0];
  for (let at = 0; at < positions.length; at++) {
    const position = positions[at]!;
    if (position < start || position >= end) {
      slot = slotAt(block, position);
      start = block.ends[slot - 1] ?? 0;
      end = block.ends[slot]!;
    }
    counts[slot]!++;
  }
  return counts;
}

function scoreBlock(
  { documents, ends }: Block,
  counts: number[][],
  rarities: number[],
  meanLength: number,
): Match[] {
  const matches: Match[] = [];
  documents.forEach((document, slot) => {
    if (document === null || counts.some((ofTerm) => ofTerm[slot] === 0)) return;
    const length = ends[slot]! - (ends[slot - 1] ?? 0);
    const damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length / meanLength);
    const score = counts.reduce(
      (score, ofTerm, term) => score + rarities[term]! * ofTerm[slot]! / (ofTerm[slot]! + damping),
      0,
    );
    matches.push({ document, score });
  });
  return matches;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
