import { fingerprint } from "../../../base/fingerprint.ts";
import type { Item } from "../../../formats/tree/tree.ts";
import { DerivedIds } from "./derived_ids.ts";

/** What an item's ID and digest take from the folder that holds it. */
interface Folder {
  /** Its row, or -1 for the top. */
  row: number;
  pathFingerprint: number;
  idFingerprint: number;
  pathLength: number;
}

/** A tree's items in tree order, a column at a time: an object for each would double the heap. */
export class Rows {
  readonly items: Item[] = [];
  readonly itemIds: string[] = [];
  /** The row of each item's folder, or -1. */
  readonly parents: number[] = [];
  /** Each covers everything that is stored or searched of its item, except its order. */
  readonly digests: number[] = [];
  folders = 0;
  /** The lengths of all items' folder paths, added up. */
  pathCharacters = 0;
  readonly #derivedIds = new DerivedIds();
  readonly #paths = new Map<number, string[]>([[-1, []]]);

  constructor(tree: Item[]) {
    const top = { row: -1, pathFingerprint: 0, idFingerprint: fingerprint(0, ""), pathLength: 0 };
    for (const item of tree) this.#add(item, top);
  }

  /** The titles from the root down to the folder in a row. Siblings share one array. */
  pathTo(folder: number): string[] {
    return this.#paths.getOrInsertComputed(
      folder,
      () => [...this.pathTo(this.parents[folder]!), this.items[folder]!.title],
    );
  }

  #add(item: Item, folder: Folder): void {
    const { title, url, children = [] } = item;
    const ownFingerprint = fingerprint(
      folder.pathFingerprint + (url === undefined ? 0 : 1),
      url ?? title,
    );
    const id = item.id ?? this.#derivedIds.next(ownFingerprint);
    const row = this.items.push(item) - 1;
    this.itemIds.push(id);
    this.parents.push(folder.row);
    this.digests.push(digestOf(item, ownFingerprint - folder.idFingerprint));
    this.pathCharacters += folder.pathLength;
    if (url !== undefined) return;
    this.folders++;
    const pathLength = folder.pathLength + title.length;
    const inside = {
      row,
      pathFingerprint: ownFingerprint,
      idFingerprint: fingerprint(0, id),
      pathLength,
    };
    for (const child of children) this.#add(child, inside);
  }
}

function digestOf({ title, note, tags, addedAt = 0 }: Item, seed: number): number {
  let digest = fingerprint(fingerprint(seed, title) - addedAt, note ?? "");
  for (const { text, color } of tags ?? []) {
    digest = fingerprint(digest, color ? `${color}\0${text}` : text);
  }
  return digest;
}
