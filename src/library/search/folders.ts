import { UserError } from "../../base/errors.ts";
import { say, typedAs } from "../../base/message.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { clip } from "../../base/text/strings.ts";
import { suggestion } from "../../base/text/suggest.ts";

export interface Folder {
  id: number;
  parent: number | null;
  source_id: string;
  section_id: string;
  section_label: string;
  item_id: string;
  /** The titles from the root to itself. */
  path: string[];
}

const MOST_CHOICES_SHOWN = 10;
const PATH_CHARACTERS_SHOWN = 100;

/** The folders of some trees, by source, section ID and place in the tree. */
export function listFolders(index: Database, trees: number[]): Folder[] {
  return index.all<Omit<Folder, "path"> & { path: string }>(
    `SELECT item.id, item.parent, source_id, section_id, label AS section_label, item_id, item.path
     FROM items item INDEXED BY folders_by_parent
     JOIN sections card ON card.id = item.section JOIN sources ON sources.id = card.source
     WHERE url IS NULL AND section IN (SELECT value FROM json_each(?))
     ORDER BY source_id, section_id, position`,
    JSON.stringify(trees),
  ).map((folder) => ({ ...folder, path: JSON.parse(folder.path) }));
}

/** The rows of the folder of that ID, or else of that name, and of all folders below it. */
export function foldersWithin(index: Database, trees: number[], idOrName: string): number[] {
  const byId = index.column<number>(
    `SELECT id FROM items INDEXED BY folders_by_parent
     WHERE url IS NULL AND item_id = ? AND section IN (SELECT value FROM json_each(?))`,
    idOrName,
    JSON.stringify(trees),
  );
  return withAllBelow(
    index,
    byId.length > 0 ? byId : rowsNamed(listFolders(index, trees), idOrName),
  );
}

/** The rows of every folder that has one of some names, and of all folders below them. */
export function foldersNamed(index: Database, trees: number[], names: string[]): number[] {
  const folders = listFolders(index, trees);
  return withAllBelow(index, names.flatMap((name) => withName(folders, name)).map(({ id }) => id));
}

function withAllBelow(index: Database, folders: number[]): number[] {
  return index.column(
    `WITH RECURSIVE within(id) AS (
       SELECT value FROM json_each(?)
       UNION SELECT item.id FROM within JOIN items item ON item.parent = within.id AND url IS NULL
     ) SELECT id FROM within`,
    JSON.stringify(folders),
  );
}

/** A name is the end of a path, such as `Rust` or `Work / Rust`. */
function withName(folders: Folder[], name: string): Folder[] {
  const wanted = comparable(name);
  return folders.filter(({ path }) => {
    const titles = path.map(comparable);
    return titles.some((_title, from) => titles.slice(from).join("/") === wanted);
  });
}

/** The name must fit only one folder ID. */
function rowsNamed(folders: Folder[], name: string): number[] {
  const named = withName(folders, name);
  if (named.length === 0) {
    const titles = folders.map(({ path }) => path.at(-1)!);
    throw new UserError(
      say`There is no folder with the ID or name "${name}" in the selection.${
        suggestion(name, titles)
      }
        ${typedAs("library_overview", "`bookmark-research overview`")} lists folders.`,
    );
  }
  if (named.every(({ item_id }) => item_id === named[0]!.item_id)) return named.map(({ id }) => id);
  const choices = named.slice(0, MOST_CHOICES_SHOWN).map(({ source_id, path, item_id }) =>
    `\n  ${item_id}  ${source_id} › ${clip(path.join(" / "), PATH_CHARACTERS_SHOWN)}`
  );
  throw new UserError(
    `${named.length} folders are named "${name}". Give more of the path, the source, or an ID ` +
      `such as:${choices.join("")}`,
  );
}

function comparable(path: string): string {
  return fold(path).split("/").map((step) => step.trim()).join("/");
}
