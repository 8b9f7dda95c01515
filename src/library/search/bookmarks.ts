import type { Database } from "../../base/storage/sqlite.ts";
import { retrievalKey } from "../../base/url.ts";
import { foldField } from "../sources/text_index.ts";
import { type Filters, Scope } from "./scope.ts";

export interface Bookmark {
  source_id: string;
  section_id: string;
  section_label: string;
  item_id: string;
  parent_id: string | null;
  title: string;
  url: string;
  folder_path: string[];
  tags: string[];
  note: string;
  added_at: string | null;
}

/** A bookmark in a result: without its empty fields. */
export type BookmarkRow =
  & Pick<Bookmark, "section_id" | "item_id" | "url">
  & { [Field in keyof Bookmark]?: NonNullable<Bookmark[Field]> };

export interface Selection extends Filters {
  /** Literal substrings, of which a bookmark must hold one. */
  targets?: string[];
}

/** Every bookmark of a selection, by source, section ID and place in the tree. */
export function selectBookmarks(index: Database, selection: Selection): Bookmark[] {
  const held = selection.targets?.length
    ? selection.targets.flatMap((target) => rowsHolding(index, target))
    : undefined;
  return readBookmarks(index, new Scope(index, selection).inOrder(held));
}

/** The rows of all bookmarks that hold `literal` in one of their fields, both sides folded. */
export function rowsHolding(index: Database, literal: string): number[] {
  return JSON.parse(
    index.value<string>(
      "SELECT json_group_array(id) FROM item_texts WHERE instr(text, ?)",
      foldField(literal),
    )!,
  );
}

/** The bookmarks, in any source, of the page that a URL names. */
export function bookmarksWithUrl(index: Database, url: string): Bookmark[] {
  const key = retrievalKey(url);
  const rows = index.column<number>(
    "SELECT id FROM items WHERE url_key IS ?1 AND (?1 IS NOT NULL OR url = ?2)",
    key,
    url,
  );
  return readBookmarks(index, new Scope(index, {}).inOrder(rows));
}

/** The bookmarks at some rows, in the same order. */
function readBookmarks(index: Database, rows: number[]): Bookmark[] {
  type Stored = Omit<Bookmark, "tags" | "added_at"> & {
    tags: { text: string }[] | null;
    added_at: number | null;
  };
  const stored: Stored[] = JSON.parse(
    index.value<string>(
      `SELECT json_group_array(json_object(
       'source_id', source_id, 'section_id', section_id, 'section_label', section_label,
       'item_id', item_id, 'parent_id', parent_id, 'title', title, 'url', url,
       'folder_path', json(folder_path), 'tags', json(tags), 'note', coalesce(note, ''),
       'added_at', added_at))
     FROM json_each(?) wanted CROSS JOIN item_rows item ON item.id = wanted.value
     CROSS JOIN sources source ON source.id = item.source`,
      JSON.stringify(rows),
    )!,
  );
  return stored.map((bookmark) => ({
    ...bookmark,
    tags: bookmark.tags?.map(({ text }) => text).filter(Boolean) ?? [],
    added_at: bookmark.added_at === null
      ? null
      : new Date(bookmark.added_at).toISOString().replace(".000", ""),
  }));
}

/** Bookmarks as a result shows them. */
export function resultRows(
  index: Database,
  rows: number[],
  scope: Scope,
): BookmarkRow[] {
  return readBookmarks(index, rows).map((bookmark) => {
    const shown = { ...bookmark, source_id: scope.sources.length > 1 ? bookmark.source_id : "" };
    const filled: [string, unknown][] = Object.entries(shown).filter(([, value]) => value?.length);
    return Object.fromEntries(filled) as BookmarkRow;
  });
}
