import type { Database } from "../../base/storage/sqlite.ts";
import { damaged } from "../files/input_file.ts";
import { keywordNote, TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree, Item } from "../tree/tree.ts";
import { presentRoots, TAGS_GUID, TOP_GUID } from "./roots.ts";

type Row = Record<
  "id" | "parent" | "type" | "fk" | "guid" | "title" | "added" | "url" | "keyword" | "note",
  unknown
>;

const LINK = 1, FOLDER = 2;

/** Reads the bookmarks in `places.sqlite`, and nothing of the history beside them. */
export function readPlaces(database: Database, tables: string[], origin: string): BookmarkTree {
  const rows = database.all<Row>(rowsQuery(tables));
  const top = rows.find((row) => row.guid === TOP_GUID);
  if (!top) throw damaged(origin, "its bookmarks have no root");
  const unread = Map.groupBy(rows.filter((row) => row !== top), (row) => row.parent);
  const builder = new TreeBuilder(origin);

  function take(folder: Row | undefined): Row[] {
    const children = unread.get(folder?.id) ?? [];
    unread.delete(folder?.id);
    return children;
  }

  // A folder under the tags root is a tag, and its children name the pages that have it.
  const tagsByPage = new Map<unknown, unknown[]>();
  for (const tag of take(rows.find((row) => row.guid === TAGS_GUID))) {
    for (const { fk } of take(tag)) tagsByPage.getOrInsert(fk, []).push(tag.title);
  }

  function readRow(row: Row): Item | undefined {
    const fields = { ...row, id: row.guid, notes: [row.note, keywordNote(row.keyword)] };
    if (row.type === LINK) {
      return builder.bookmark({ ...fields, tags: tagsByPage.get(row.fk) }, positionOf(row));
    }
    if (row.type !== FOLDER || row.guid === TAGS_GUID) return undefined;
    return builder.folder(fields, positionOf(row), contentsOf(row));
  }

  function contentsOf(folder: Row): Item[] {
    return builder.list(take(folder), positionOf(folder), (row) => readRow(row as Row));
  }

  const roots = presentRoots(contentsOf(top));
  for (const orphan of [...unread.values()].flat().filter((row) => row.type === LINK)) {
    builder.skip(positionOf(orphan), "It lies in no folder that Firefox shows.");
  }
  return builder.finish("firefox-sqlite", roots);
}

function positionOf(row: Row): string {
  return `moz_bookmarks row ${row.id}`;
}

const NOTHING = "SELECT NULL, NULL";
const KEYWORDS = "SELECT place_id AS page, min(keyword) AS keyword FROM moz_keywords GROUP BY 1";
const DESCRIPTIONS = `
  SELECT item_id AS item, min(content) AS note
  FROM moz_items_annos JOIN moz_anno_attributes AS attribute ON attribute.id = anno_attribute_id
  WHERE attribute.name = 'bookmarkProperties/description' GROUP BY 1`;

/** Keywords and descriptions are in tables that only some versions of Firefox have. */
function rowsQuery(tables: string[]): string {
  const has = (...needed: string[]): boolean => needed.every((name) => tables.includes(name));
  const keywords = has("moz_keywords") ? KEYWORDS : NOTHING;
  const notes = has("moz_items_annos", "moz_anno_attributes") ? DESCRIPTIONS : NOTHING;
  return `
    WITH keywords(page, keyword) AS (${keywords}), notes(item, note) AS (${notes})
    SELECT mark.id, mark.parent, mark.type, mark.fk, mark.guid, mark.title,
      CAST(mark.dateAdded AS REAL) AS added, place.url, keywords.keyword, notes.note
    FROM moz_bookmarks AS mark
    LEFT JOIN moz_places AS place ON place.id = mark.fk
    LEFT JOIN keywords ON keywords.page = mark.fk
    LEFT JOIN notes ON notes.item = mark.id
    ORDER BY mark.position, mark.id`;
}
