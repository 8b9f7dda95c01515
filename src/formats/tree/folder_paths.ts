import type { TreeBuilder } from "./builder.ts";
import type { Item } from "./tree.ts";

/** Makes each folder when a row first names it. */
export class FolderPaths {
  readonly top: Item[] = [];
  readonly #subfolders = new Map<Item[], Map<string, Item[]>>();

  constructor(readonly builder: TreeBuilder) {}

  contentsOf(path: string[], position: string): Item[] {
    this.builder.assertDepth(path.length);
    let contents = this.top;
    for (const title of path) {
      const known = this.#subfolders.getOrInsertComputed(contents, () => new Map());
      if (!known.has(title)) {
        const folder = this.builder.folder({ title }, position);
        contents.push(folder);
        known.set(title, folder.children);
      }
      contents = known.get(title)!;
    }
    return contents;
  }
}
