import { fingerprint } from "../../base/fingerprint.ts";
import type { Branch, ItemFields, Run } from "../../formats/tree/tree.ts";
import { DerivedIds } from "./derived_ids.ts";
import { type KnownRun, runKey, type StoredRows } from "./stored_rows.ts";

/** Where a list of items stands. */
interface Folder {
  /** Its row, or -1 for the top. */
  row: number;
  /** The fingerprints of its path and of its ID. */
  pathPrint: number;
  idPrint: number;
  pathLength: number;
}

/**
 * A tree's items in tree order, a column at a time: an object for each would double the heap.
 * A run that `stored` knows gives its stored IDs and digests, and is never parsed.
 */
export class Rows {
  /** Absent for the rows of such a run. */
  readonly items: (ItemFields | undefined)[] = [];
  readonly itemIds: string[] = [];
  /** The row of each item's folder, or -1. */
  readonly parents: number[] = [];
  /** Each covers everything that is stored or searched of its item, except its order. */
  readonly digests: number[] = [];
  readonly runs: Record<string, KnownRun> = {};
  folders = 0;
  /** The lengths of all items' folder paths, added up. */
  pathCharacters = 0;
  readonly #stored?: StoredRows;
  readonly #derivedIds = new DerivedIds();
  readonly #paths = new Map<number, string[]>([[-1, []]]);

  constructor(tree: Branch[], stored?: StoredRows) {
    this.#stored = stored;
    this.#addList(tree, { row: -1, pathPrint: 0, idPrint: fingerprint(0, ""), pathLength: 0 });
  }

  /** The titles from the root down to the folder in a row. Siblings share one array. */
  pathTo(folder: number): string[] {
    return this.#paths.getOrInsertComputed(
      folder,
      () => [...this.pathTo(this.parents[folder]!), this.items[folder]!.title],
    );
  }

  #addList(branches: Branch[], folder: Folder): void {
    for (const branch of branches) {
      if ("hash" in branch) this.#addRun(branch, folder);
      else this.#addItem(branch, folder);
    }
  }

  #addItem(item: Exclude<Branch, Run>, folder: Folder): void {
    const { title, url, children } = item;
    const print = fingerprint(folder.pathPrint + (url === undefined ? 0 : 1), url ?? title);
    const id = item.id ?? this.#derivedIds.next(print);
    const row = this.#addRow(item, id, folder.row, digestOf(item, print - folder.idPrint));
    this.pathCharacters += folder.pathLength;
    if (url !== undefined) return;
    this.folders++;
    const pathLength = folder.pathLength + title.length;
    this.#addList(children ?? [], {
      row,
      pathPrint: print,
      idPrint: fingerprint(0, id),
      pathLength,
    });
  }

  #addRun(run: Run, folder: Folder): void {
    const key = runKey(run.hash, folder.pathPrint - folder.idPrint);
    const { items: { length: start }, folders, pathCharacters } = this;
    let context = this.#addIfKnown(run, key);
    if (context === undefined) {
      this.#addList(run.read(), folder);
      context = run.contextHash(this.itemIds.slice(start));
    }
    this.runs[key] = {
      start,
      end: this.items.length,
      folders: this.folders - folders,
      pathCharacters: this.pathCharacters - pathCharacters,
      context,
      inSnapshot: run.inSnapshot,
    };
  }

  /** The same bytes in the same folder and context give the same rows. Gives that context's hash. */
  #addIfKnown(run: Run, key: string): string | undefined {
    const stored = this.#stored, known = stored?.runs[key];
    if (!stored || !known) return undefined;
    const ids = stored.itemIds.slice(known.start, known.end);
    if (run.contextHash(ids) !== known.context) return undefined;
    run.skip(ids);
    ids.forEach((id, at) => this.#addRow(undefined, id, -1, stored.digests[known.start + at]!));
    this.folders += known.folders;
    this.pathCharacters += known.pathCharacters;
    return known.context;
  }

  #addRow(item: ItemFields | undefined, id: string, parent: number, digest: number): number {
    this.itemIds.push(id);
    this.parents.push(parent);
    this.digests.push(digest);
    return this.items.push(item) - 1;
  }
}

function digestOf({ title, note, tags, addedAt = 0 }: ItemFields, seed: number): number {
  let digest = fingerprint(fingerprint(seed, title) - addedAt, note ?? "");
  for (const { text, color } of tags ?? []) {
    digest = fingerprint(digest, color ? `${color}\0${text}` : text);
  }
  return digest;
}
