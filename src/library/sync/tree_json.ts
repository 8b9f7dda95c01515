import type { RunItem } from "../../formats/chromium/runs.ts";
import type { Item } from "../../formats/tree/tree.ts";

const BOOKMARKS_PER_PIECE = 200;
const MOST_BYTES_PER_CHARACTER = 3;

/**
 * Gives `{ ...fields, items }` as JSON in UTF-8. It works in small pieces: one string for a large
 * tree takes several times the memory, and twice the time. Each run learns where it lies.
 */
export function encodeTree(fields: object, items: Item[]): Uint8Array {
  const encoder = new TextEncoder();
  let bytes = new Uint8Array(0), size = 0;

  function reserve(count: number): void {
    const needed = size + count;
    if (needed > bytes.length) bytes = new Uint8Array(bytes.buffer.transfer(needed * 4));
  }

  function write(text: string): void {
    reserve(text.length * MOST_BYTES_PER_CHARACTER);
    size += encoder.encodeInto(text, bytes.subarray(size)).written;
  }

  function writeParent(fields: object, key: string, items: Item[]): void {
    write(JSON.stringify({ ...fields, [key]: [] }).slice(0, -"]}".length));
    writeItems(items);
    write("]}");
  }

  function writeItems(items: (Item | RunItem)[]): void {
    for (let start = 0, end: number; start < items.length; start = end) {
      if (start > 0) write(",");
      end = endOfBookmarks(items, start);
      if (end > start) {
        write(JSON.stringify(items.slice(start, end)).slice(1, -1));
        continue;
      }
      const item = items[end++]!, { children, ...folder } = item;
      if ("hash" in item) writeRun(item);
      else writeParent(folder, "children", children!);
    }
  }

  function writeRun(run: RunItem): void {
    const start = size, json = run.saved?.json;
    if (json) {
      reserve(json.length);
      bytes.set(json, size);
      size += json.length;
    } else writeItems(run.read() as Item[]);
    run.inSnapshot = [start, size];
  }

  writeParent(fields, "items", items);
  return bytes.subarray(0, size);
}

function endOfBookmarks(items: Item[], start: number): number {
  const limit = Math.min(items.length, start + BOOKMARKS_PER_PIECE);
  let end = start;
  while (end < limit && items[end]!.url !== undefined) end++;
  return end;
}
