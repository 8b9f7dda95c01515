import { plural } from "../../base/text/strings.ts";
import type { BookmarkTree, Item, SkippedRecord } from "./tree.ts";

/** A file, sheet or table of a larger input: its tree and where that goes, or why it was left out. */
export type Part =
  | { name: string; tree: BookmarkTree; folder?: string[] }
  | { name: string; tree?: undefined; reason: string };

/** One tree of the parts of `origin`. It has their format, or `mixed` if they differ in that. */
export function joinTrees(parts: Part[], origin: string, mixed: string): BookmarkTree {
  const read = parts.filter((part) => part.tree !== undefined);
  const trees = read.map(({ tree }) => tree);
  const filled = trees.filter(({ items }) => items.length > 0);
  const formats = new Set(filled.map(({ format }) => format));
  const names = (which: "all" | "ignored"): string[] => [
    ...new Set(trees.flatMap(({ columns }) => columns?.[which] ?? [])),
  ];
  return {
    format: formats.size === 1 ? filled[0]!.format : mixed,
    items: mergeItems(read.map(({ tree, folder = [] }) => inFolders(tree.items, folder))),
    skipped: parts.flatMap(skippedIn),
    warnings: warningsIn(read),
    columns: { all: names("all"), ignored: names("ignored") },
    pages: trees.flatMap(({ pages }) => pages ?? []),
    ...trees.some(({ freeFormPath }) => freeFormPath) && { freeFormPath: origin },
  };
}

const MOST_WARNINGS = 20;

/** Each names its part, and a folder of a thousand notes does not give a thousand. */
function warningsIn(parts: { name: string; tree: BookmarkTree }[]): string[] {
  const all = parts.flatMap(({ name, tree }) =>
    tree.warnings.map((warning) => warning.includes(name) ? warning : `${name}: ${warning}`)
  );
  const more = all.length - MOST_WARNINGS;
  return more > 0 ? [...all.slice(0, MOST_WARNINGS), `And ${plural(more, "more warning")}.`] : all;
}

function inFolders(items: Item[], path: string[]): Item[] {
  if (items.length === 0) return items;
  return path.reduceRight((children, title): Item[] => [{ title, children }], items);
}

function skippedIn(part: Part): SkippedRecord[] {
  if (!part.tree) return [{ position: part.name, reason: part.reason }];
  return part.tree.skipped
    .map(({ position, reason }) => ({ position: `${part.name}: ${position}`, reason }));
}

/**
 * Joins the files of one source into one tree. A folder that several files hold, under the same ID
 * and name, becomes one. Any other item that repeats an ID loses it, and is kept.
 */
export function mergeItems(files: Item[][]): Item[] {
  const merged: Item[] = [];
  const subfolders = new Map<Item[], Map<string, Item[]>>();
  for (const items of files) mergeInto(merged, items, subfolders);
  dropRepeatedIds(merged, new Set());
  return merged;
}

/** `subfolders` remembers the folders of each list, which thousands of files would each look for. */
function mergeInto(
  target: Item[],
  items: Item[],
  subfolders: Map<Item[], Map<string, Item[]>>,
): void {
  const keyOf = ({ id, title }: Item): string => `${id}\0${title}`;
  const foldersAmong = (list: Item[]): [string, Item[]][] =>
    list.flatMap((item) => item.children ? [[keyOf(item), item.children]] : []);
  const known = subfolders.getOrInsertComputed(target, () => new Map(foldersAmong(target)));
  const start = target.length;
  for (const item of items) {
    const twin = item.children && known.get(keyOf(item));
    if (twin) mergeInto(twin, item.children!, subfolders);
    else target.push(item);
  }
  for (const [key, children] of foldersAmong(target.slice(start))) known.set(key, children);
}

function dropRepeatedIds(items: Item[], seen: Set<string>): void {
  for (const item of items) {
    if (item.id !== undefined && seen.has(item.id)) delete item.id;
    if (item.id !== undefined) seen.add(item.id);
    if (item.children) dropRepeatedIds(item.children, seen);
  }
}
