import type { Database } from "../../base/storage/sqlite.ts";

/** What a sync compares of a section's items, a column at a time and in tree order. */
export interface StoredRows {
  itemIds: string[];
  ids: ArrayLike<number>;
  positions: ArrayLike<number>;
  digests: ArrayLike<number>;
  /** By {@link runKey}. */
  runs: Record<string, KnownRun>;
}

/** The rows that a run gave, and what else they depend on. */
export interface KnownRun {
  start: number;
  end: number;
  folders: number;
  pathCharacters: number;
  context: string;
  inSnapshot?: [start: number, end: number];
}

/** The same bytes give other rows in another folder, so a run is known by both. */
export function runKey(hash: string, folderPrint: number): string {
  return `${hash} ${folderPrint}`;
}

export function hashInKey(key: string): string {
  return key.slice(0, key.indexOf(" "));
}

/** Reads one packed row, where gathering the same from `items` would visit every item. */
export function loadRows(index: Database, section: number): StoredRows {
  const packed = index.get<{ item_ids: string; numbers: Uint8Array; runs: string }>(
    "SELECT item_ids, numbers, runs FROM packed_rows WHERE section = ?",
    section,
  );
  const itemIds: string[] = JSON.parse(packed?.item_ids ?? "[]");
  const numbers = new Float64Array(packed?.numbers.buffer ?? new ArrayBuffer(0));
  const column = (at: number): Float64Array =>
    numbers.subarray(at * itemIds.length, (at + 1) * itemIds.length);
  const runs = JSON.parse(packed?.runs ?? "{}");
  return { itemIds, ids: column(0), positions: column(1), digests: column(2), runs };
}

export function saveRows(index: Database, section: number, rows: StoredRows): void {
  const { itemIds, ids, positions, digests, runs } = rows;
  if (itemIds.length === 0) {
    index.run("DELETE FROM packed_rows WHERE section = ?", section);
    return;
  }
  const numbers = new Float64Array(3 * itemIds.length);
  [ids, positions, digests].forEach((column, at) => numbers.set(column, at * itemIds.length));
  // An update that keeps the row's size writes only the pages that differ. REPLACE would write all.
  index.run(
    `INSERT INTO packed_rows VALUES (?1, ?2, ?3, ?4)
     ON CONFLICT DO UPDATE SET item_ids = ?2, numbers = ?3, runs = ?4`,
    section,
    JSON.stringify(itemIds),
    new Uint8Array(numbers.buffer),
    JSON.stringify(runs),
  );
}
