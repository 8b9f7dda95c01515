import type { Database } from "../../../base/storage/sqlite.ts";

/** What a sync compares of a section's items, a column at a time and in tree order. */
export interface StoredRows {
  itemIds: string[];
  ids: ArrayLike<number>;
  positions: ArrayLike<number>;
  digests: ArrayLike<number>;
}

/** Reads one packed row, where gathering the same from `items` would visit every item. */
export function loadRows(index: Database, section: number): StoredRows {
  const packed = index.get<{ item_ids: string; numbers: Uint8Array }>(
    "SELECT item_ids, numbers FROM packed_rows WHERE section = ?",
    section,
  );
  const itemIds: string[] = JSON.parse(packed?.item_ids ?? "[]");
  const numbers = new Float64Array(packed?.numbers.buffer ?? new ArrayBuffer(0));
  const column = (at: number): Float64Array =>
    numbers.subarray(at * itemIds.length, (at + 1) * itemIds.length);
  return { itemIds, ids: column(0), positions: column(1), digests: column(2) };
}

export function saveRows(index: Database, section: number, rows: StoredRows): void {
  const { itemIds, ids, positions, digests } = rows;
  if (itemIds.length === 0) {
    index.run("DELETE FROM packed_rows WHERE section = ?", section);
    return;
  }
  const numbers = new Float64Array(3 * itemIds.length);
  [ids, positions, digests].forEach((column, at) => numbers.set(column, at * itemIds.length));
  // An update that keeps the row's size writes only the pages that differ. REPLACE would write all.
  index.run(
    `INSERT INTO packed_rows (section, item_ids, numbers) VALUES (?1, ?2, ?3)
     ON CONFLICT DO UPDATE SET item_ids = ?2, numbers = ?3`,
    section,
    JSON.stringify(itemIds),
    new Uint8Array(numbers.buffer),
  );
}
