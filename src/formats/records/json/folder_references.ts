// Services that keep bookmarks in a database export their folders as a list of their own. Each folder
// names its parent by ID, and each bookmark its folders.
import { isRecord } from "../../../base/storage/json.ts";
import { MAX_FOLDER_DEPTH } from "../../files/limits.ts";
import { recordsIn } from "../../tree/builder.ts";
import type { Row } from "../table.ts";
import { labelOf } from "../values.ts";

const FOLDER_LISTS = ["lists", "collections", "folders", "categories", "groups"];
const REFERENCE = /^(?:lists|(?:list|collection|folder|category|group|parent)_?ids?)$/i;

/** The rows in the folders that they refer to. One that is in several folders is repeated. */
export function fileByReference(rows: Row[], document: unknown): Row[] {
  if (!isRecord(document)) return rows;
  const folders = new Map(
    FOLDER_LISTS.flatMap((key) => recordsIn(document[key]))
      .filter(({ id }) => id !== undefined && id !== null).map((folder) => [folder.id, folder]),
  );
  if (folders.size === 0) return rows;
  const paths = new Map<unknown, string[]>();

  function pathOf(id: unknown): string[] {
    const chain = new Set<Record<string, unknown>>();
    let folder = folders.get(id);
    // One name past the limit is enough for the tree's builder to refuse the path.
    while (folder && !chain.has(folder) && chain.size <= MAX_FOLDER_DEPTH) {
      chain.add(folder);
      folder = folders.get(folder.parentId ?? folder.parent_id ?? folder.parent);
    }
    return [...chain].map(labelOf).filter((name) => typeof name === "string").reverse();
  }

  return rows.flatMap((row) => {
    const name = row.fields.keys().find((name) => REFERENCE.test(name));
    const ids = new Set([row.fields.get(name ?? "")].flat().filter((id) => folders.has(id)));
    if (!name || ids.size === 0) return row;
    // The name stays, since a service is recognised by its names. It is not an ignored column.
    row.fields.set(name, null);
    return [...ids].map((id) => ({ ...row, folder: paths.getOrInsertComputed(id, pathOf) }));
  });
}
