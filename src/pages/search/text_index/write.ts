import type { Database } from "../../../base/storage/sqlite.ts";
import { compareText } from "../../../base/text/strings.ts";
import {
  type Block,
  listBlocks,
  packPositions,
  saveBlock,
  sizeOf,
  slotAt,
  unpackPositions,
  vocabularyOf,
} from "./blocks.ts";
import { Postings } from "./postings.ts";
import { shortPartsIn } from "./short_parts.ts";
import { eachToken, isWord, type Token } from "./tokens.ts";

// Some two thousand pages. Larger blocks are quicker to search, but a block is built in memory and
// in one write, which other processes wait for.
const BLOCK_SIZE = 10_000_000;

/** Adds texts to the newest block. It lives within one write, which must end with `save`. */
export class BlockWriter {
  readonly #index: Database;
  readonly #block: Block;
  readonly #postings = new Postings();

  constructor(index: Database) {
    const newest = listBlocks(index).at(-1);
    this.#index = index;
    this.#block = newest && sizeOf(newest) < BLOCK_SIZE
      ? newest
      : { id: (newest?.id ?? 0) + 1, documents: [], ends: [] };
  }

  get isFull(): boolean {
    return sizeOf(this.#block) >= BLOCK_SIZE;
  }

  add(document: number, text: string): void {
    const start = sizeOf(this.#block);
    const end = eachToken(text, start, (token, position) => this.#postings.add(token, position));
    for (const part of shortPartsIn(text)) this.#postings.add(part, start);
    this.#block.documents.push(document);
    this.#block.ends.push(end);
  }

  save(): void {
    // In the order of the table's key, so that writing and reading go from page to page.
    const postings = this.#postings.byToken().sort(([a], [b]) => compareText(`${a}`, `${b}`));
    if (postings.length === 0) return;
    const append = this.#index.prepare(
      `INSERT INTO postings VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET positions = CAST(positions || excluded.positions AS BLOB)`,
    );
    const words = new Set(vocabularyOf(this.#index, this.#block).match(/[^ ]+/g));
    for (const [token, positions] of postings) {
      append.run(this.#block.id, token, packPositions(positions));
      if (isWord(token)) words.add(token);
    }
    saveBlock(this.#index, this.#block, words);
  }
}

/** Takes the tokens of removed documents out of their blocks. */
export function purgeRemoved(index: Database): void {
  if (!index.value("SELECT 1 FROM removed")) return;
  index.write(() => {
    const removed = new Set<number | null>(index.column("DELETE FROM removed RETURNING document"));
    for (const block of listBlocks(index)) {
      if (!block.documents.some((id) => removed.has(id))) continue;
      const documents = block.documents.map((id) => removed.has(id) ? null : id);
      purgeBlock(index, { ...block, documents });
    }
  });
}

function purgeBlock(index: Database, block: Block): void {
  const rows = index.all<{ id: number; token: Token; positions: Uint8Array }>(
    "SELECT rowid id, token, positions FROM postings WHERE block = ?",
    block.id,
  );
  const words: string[] = [];
  for (const { id, token, positions } of rows) {
    const all = unpackPositions(positions);
    const kept = all.filter((position) => block.documents[slotAt(block, position)] !== null);
    if (kept.length === 0) {
      index.run("DELETE FROM postings WHERE rowid = ?", id);
      continue;
    }
    if (kept.length < all.length) {
      index.run("UPDATE postings SET positions = ? WHERE rowid = ?", packPositions(kept), id);
    }
    if (isWord(token)) words.push(token);
  }
  saveBlock(index, block, words);
}
