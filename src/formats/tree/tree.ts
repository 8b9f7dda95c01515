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

export interface PageText {
  url: string;
  title: string;
  text: string;
  isHtml: boolean;
  /** When it was saved, in Unix milliseconds. */
  savedAt?: number;
}

/** What one file, or one browser profile, holds. */
export interface BookmarkTree {
  format: string;
  title?: string;
  description?: string;
  items: Item[];
  skipped: SkippedRecord[];
  warnings: string[];
  /**
   * The path of the file, ZIP or folder if any of it was read without a known export's shape: a
   * plain list, notes, anyone's JSON or database, or a table whose columns were chosen or guessed.
   */
  freeFormPath?: string;
  /** Set for a list of links in HTML that nothing marks as an export. */
  isWebPage?: boolean;
  /** The names in the tables that were read, and those whose values went into no bookmark. */
  columns?: { all: string[]; ignored: string[] };
  /** The saved pages that came with the bookmarks. They are no part of a snapshot. */
  pages?: PageText[];
  /** The bookmark files of a Chromium profile that now exist in encrypted form only. */
  encryptedFiles?: string[];
}

/** The bookmarks of one source or one canvas card, on their way into a file. */
export interface Collection {
  title: string;
  description?: string;
  items: Item[];
}
