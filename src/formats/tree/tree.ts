/** A bookmark or a folder, as every reader gives it. */
export interface Item {
  /** The format's own stable ID, if it has one. Unique within a tree. */
  id?: string;
  title: string;
  /** As written. Set on bookmarks only. */
  url?: string;
  /** In the user's order. Set on folders only, also empty ones. */
  children?: Item[];
  note?: string;
  tags?: Tag[];
  /** Milliseconds since 1970; absent when the file has no usable date. */
  addedAt?: number;
}

export type ItemFields = Omit<Item, "children">;

/** A tree in which runs may stand for some of the items. Every `Item` is one. */
export type Branch = Run | ItemFields & { children?: Branch[] };

/** Neighbouring items of a large file, left unparsed in case they are known from an earlier sync. */
export interface Run {
  /** Of its own bytes. */
  hash: string;
  /** Of what the rest of the file says about the items with these IDs. */
  contextHash(itemIds: string[]): string;
  read(): Branch[];
  /** In place of `read`, for a caller that knows the IDs in it: they still must not repeat. */
  skip(itemIds: string[]): void;
  /** Its bytes in a snapshot that is written from the tree, once that has been encoded. */
  inSnapshot?: [start: number, end: number];
}

export interface Tag {
  text: string;
  /** Only Bookmark Canvas colours its tags. */
  color?: string;
}

export interface SkippedRecord {
  /** Where a person finds it, such as `line 12` or `roots.other.children[3]`. */
  position: string;
  reason: string;
}

/** What one file, or one browser profile, holds. */
export interface BookmarkTree {
  format: string;
  title?: string;
  description?: string;
  items: Item[];
  skipped: SkippedRecord[];
  warnings: string[];
}
