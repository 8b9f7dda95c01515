// An index for substrings of any length. Texts are laid end to end in blocks, and a block knows
// where each of its tokens stands. A scan of its vocabulary finds the words that hold a part.
//
// FTS5 is no fit: its trigrams are slow to build and miss most Chinese words, and its word index
// cannot start a phrase in the middle of a word.
import type { Database } from "../../../base/storage/sqlite.ts";

export const TEXT_INDEX_SCHEMA = `
  CREATE TABLE blocks (id INTEGER PRIMARY KEY, documents TEXT, ends TEXT, vocabulary TEXT);
  CREATE TABLE postings (block INTEGER, token, positions BLOB, PRIMARY KEY (block, token));

  -- Documents whose tokens have yet to be taken out of their block.
  CREATE TABLE removed (document INTEGER PRIMARY KEY);
`;

export interface Block {
  id: number;
  /** `null` keeps the place of one that was removed. */
  documents: (number | null)[];
  /** For each document, the position at which the next one starts. */
  ends: number[];
}

export function listBlocks(index: Database): Block[] {
  return index.all<{ id: number; documents: string; ends: string }>(
    "SELECT id, documents, ends FROM blocks ORDER BY id",
  ).map((row) => ({ ...row, documents: JSON.parse(row.documents), ends: JSON.parse(row.ends) }));
}

/** A block's words as one text, with a space on both sides of each. */
export function vocabularyOf(index: Database, block: Block): string {
  return index.value<string>("SELECT vocabulary FROM blocks WHERE id = ?", block.id) ?? " ";
}

export function saveBlock(index: Database, block: Block, words: Iterable<string>): void {
  index.run(
    "REPLACE INTO blocks VALUES (?, ?, ?, ?)",
    block.id,
    JSON.stringify(block.documents),
    JSON.stringify(block.ends),
    ["", ...words, ""].join(" "),
  );
}

export function sizeOf({ ends }: Block): number {
  return ends.at(-1) ?? 0;
}

/** The place in `documents` of the one that a position lies in. */
export function slotAt({ ends }: Block, position: number): number {
  let low = 0;
  for (let high = ends.length - 1; low < high;) {
    const middle = (low + high) >>> 1;
    if (ends[middle]! > position) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function packPositions({ buffer, byteOffset, byteLength }: Uint32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export function unpackPositions({ buffer, byteOffset, length }: Uint8Array): Uint32Array {
  return new Uint32Array(buffer, byteOffset, length / Uint32Array.BYTES_PER_ELEMENT);
}
