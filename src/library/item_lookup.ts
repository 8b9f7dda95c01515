import { UserError } from "../base/errors.ts";
import { say, typedAs } from "../base/message.ts";
import type { Database } from "../base/storage/sqlite.ts";
import { type BookmarkRow, resultRows } from "./search/bookmarks.ts";
import { type Filters, Scope } from "./search/scope.ts";

export interface LocatedItem extends Omit<BookmarkRow, "url"> {
  url?: string;
  item_type: "bookmark" | "folder";
  /** From the root down. */
  ancestors: { item_id: string; title: string }[];
}

/**
 * The bookmarks or folders of one ID. An ID is unique within a section only: a card that was
 * imported again repeats its items' IDs.
 */
export function locateItems(
  index: Database,
  itemId: string,
  filters: Filters & { source_id: string },
): LocatedItem[] {
  const scope = new Scope(index, filters);
  const rows = rowsOf(index, scope, itemId);
  if (rows.length === 0) throw notFound(index, itemId, filters.source_id);
  return resultRows(index, rows, scope).map((item, at) => ({
    ...item,
    item_type: item.url === undefined ? "folder" : "bookmark",
    ancestors: ancestorsOf(index, rows[at]!),
  }));
}

function rowsOf(index: Database, { trees }: Scope, itemId: string): number[] {
  return trees.flatMap((tree) =>
    index.column<number>("SELECT id FROM items WHERE section = ? AND item_id = ?", tree, itemId)
  );
}

function ancestorsOf(index: Database, row: number): LocatedItem["ancestors"] {
  return index.all(
    `WITH RECURSIVE line(id, height) AS (
       SELECT parent, 1 FROM items WHERE id = ?
       UNION ALL SELECT parent, height + 1 FROM line JOIN items USING (id)
     )
     SELECT item_id, title FROM line JOIN items USING (id) ORDER BY height DESC`,
    row,
  );
}

function notFound(index: Database, itemId: string, sourceId: string): UserError {
  const [row] = rowsOf(index, new Scope(index, { source_id: sourceId }), itemId);
  if (row === undefined) {
    return new UserError(
      say`There is no item "${itemId}" in ${sourceId}.
        ${typedAs("search_bookmarks", "`bookmark-research find WORD --json`")} gives each
        bookmark's item_id.`,
    );
  }
  const section = index.value("SELECT section_id FROM item_rows WHERE id = ?", row);
  return new UserError(
    `The item "${itemId}" is outside the selected section or group. ` +
      `It is in the section ${section}; select that, or neither.`,
  );
}
