import { fingerprint } from "../../base/fingerprint.ts";
import { Tally } from "../../base/tally.ts";
import type { Item } from "../../formats/tree.ts";

/** A tree's items in tree order, a column at a time: an object for each would double the heap. */
export interface Rows {
  items: Item[];
  itemIds: string[];
  /** The index of each item's folder, or -1. */
  parents: number[];
  /** Each covers everything that is stored or searched of its item, except its order. */
  digests: number[];
}

/**
 * Lists a tree's items in tree order. One without an ID gets one from its folder path, its URL (a
 * folder's title) and how many such came before, so the same file always gives the same IDs.
 */
export function flattenTree(items: Item[]): Rows {
  const rows: Rows = { items: [], itemIds: [], parents: [], digests: [] };
  const occurrences = new Tally();

  function deriveId(print: number): string {
    const high = print / 2 ** 32 & 0xfffff, low = print >>> 12;
    const stem = spell(high, low);
    const occurrence = occurrences.add(high * 2 ** 20 + low);
    return occurrence === 1 ? stem : `${stem}-${occurrence}`;
  }

  function visit(siblings: Item[], parent: number, pathPrint: number): void {
    const parentPrint = fingerprint(0, rows.itemIds[parent] ?? "");
    for (const item of siblings) {
      const { id, title, url, children } = item;
      const print = fingerprint(pathPrint + (url === undefined ? 0 : 1), url ?? title);
      rows.items.push(item);
      rows.itemIds.push(id ?? deriveId(print));
      rows.parents.push(parent);
      rows.digests.push(digestOf(item, print - parentPrint));
      if (children?.length) visit(children, rows.items.length - 1, print);
    }
  }

  visit(items, -1, 0);
  return rows;
}

/** Gives the titles from the root down to the folder at an index. Each is worked out once. */
export function folderPathsOf({ items, parents }: Rows): (folder: number) => string[] {
  const paths = new Map<number, string[]>([[-1, []]]);
  const pathOf = (folder: number): string[] =>
    paths.getOrInsertComputed(folder, () => [...pathOf(parents[folder]!), items[folder]!.title]);
  return pathOf;
}

function digestOf({ title, note, tags, addedAt = 0 }: Item, seed: number): number {
  let digest = fingerprint(fingerprint(seed, title) - addedAt, note ?? "");
  for (const { text, color } of tags ?? []) {
    digest = fingerprint(digest, color ? `${color}\0${text}` : text);
  }
  return digest;
}

const DIGITS = new TextEncoder().encode("0123456789abcdefghijklmnopqrstuv");

/** Twice twenty bits in base 32. Two stems that clash are told apart as occurrences. */
function spell(high: number, low: number): string {
  return String.fromCharCode(
    DIGITS[high >> 15]!,
    DIGITS[high >> 10 & 31]!,
    DIGITS[high >> 5 & 31]!,
    DIGITS[high & 31]!,
    DIGITS[low >> 15]!,
    DIGITS[low >> 10 & 31]!,
    DIGITS[low >> 5 & 31]!,
    DIGITS[low & 31]!,
  );
}
