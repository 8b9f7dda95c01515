import type { Item } from "./tree.ts";

/**
 * Joins the files of one source into one tree. A folder that several files hold, under the same ID
 * and name, becomes one. Any other item that repeats an ID loses it, and is kept.
 */
export function mergeItems(files: Item[][]): Item[] {
  const merged: Item[] = [];
  for (const items of files) mergeInto(merged, items);
  dropRepeatedIds(merged, new Set());
  return merged;
}

function mergeInto(target: Item[], items: Item[]): void {
  const keyOf = ({ id, title }: Item): string => `${id}\0${title}`;
  const folders = new Map(
    target.filter((item) => item.children).map((f) => [keyOf(f), f.children]),
  );
  for (const item of items) {
    const twin = item.children && folders.get(keyOf(item));
    if (twin) mergeInto(twin, item.children!);
    else target.push(item);
  }
}

function dropRepeatedIds(items: Item[], seen: Set<string>): void {
  for (const item of items) {
    if (item.id !== undefined && seen.has(item.id)) delete item.id;
    if (item.id !== undefined) seen.add(item.id);
    if (item.children) dropRepeatedIds(item.children, seen);
  }
}
