import type { Losses } from "./losses.ts";
import type { Item } from "./tree.ts";

/** A bookmark with the path of its folder, as a table holds it. A search result is one too. */
export interface BookmarkFields {
  url: string;
  title?: string;
  folder_path?: string[];
  tags?: string[];
  note?: string;
  /** An ISO time. */
  added_at?: string | null;
}

/** A tree's bookmarks in order. Only a folder's name fits in a row, so the rest of it is lost. */
export function* rowsOf(
  items: Item[],
  losses: Losses,
  folder_path: string[] = [],
): Generator<BookmarkFields> {
  const folderNames = new Set<string>();
  for (const item of items) {
    const { url, title, note, children, addedAt } = item;
    if (children) {
      if (children.length === 0) losses.add("emptyFolder", item);
      else if (folderNames.has(title)) losses.add("twinFolder", item);
      if (note || item.tags?.length) losses.add("folderDetails", item);
      if (addedAt !== undefined) losses.add("folderDate", item);
      folderNames.add(title);
      yield* rowsOf(children, losses, [...folder_path, title]);
    } else {
      const added_at = addedAt === undefined
        ? undefined
        : new Date(addedAt).toISOString().replace(".000", "");
      yield { url: url!, title, folder_path, tags: tagTexts(item, losses), note, added_at };
    }
  }
}

/** An item's tags for a format that has no colours. */
export function tagTexts(item: Item, losses: Losses): string[] {
  const { tags = [] } = item;
  if (tags.some(({ color }) => color)) losses.add("tagColour", item);
  return tags.map(({ text }) => text).filter(Boolean);
}
