import { join } from "node:path";
import { UserError } from "../base/errors.ts";
import { plural } from "../base/text/strings.ts";
import { readContent, SQLITE_SIGNATURE, WHAT_IS_READ } from "./detect.ts";
import type { ChosenColumns } from "./files/columns.ts";
import { listFolder } from "./files/folder.ts";
import { type InputFile, loadFile, startsWith } from "./files/input_file.ts";
import { isWorkbook, isZip, readZip } from "./files/zip.ts";
import { describeMistakenFile } from "./mistaken_files.ts";
import { readMembers } from "./read_many.ts";
import type { BookmarkTree, Item } from "./tree/tree.ts";

/**
 * Reads a bookmark file of any format but a canvas package or card. Finding nothing is an error.
 * A caller that has the file's `bytes` already spares it a second read.
 */
export async function readBookmarkFile(
  path: string,
  bytes?: Uint8Array,
  columns?: ChosenColumns,
): Promise<BookmarkTree> {
  const file = { ...loadFile(path, bytes), columns };
  if (!startsWith(file.bytes, SQLITE_SIGNATURE)) return await readBookmarkBytes(file);
  const { readDatabaseFile } = await import("./sqlite/read.ts");
  return withBookmarks(await readDatabaseFile(Deno.realPathSync(path), file), path);
}

/** The same for content that is in no file, such as standard input. */
export async function readBookmarkBytes(file: InputFile): Promise<BookmarkTree> {
  const members = isZip(file.bytes) && readZip(file.bytes, file.origin);
  if (!members || isWorkbook(members)) {
    return withBookmarks(await readContent(file), file.origin);
  }
  // Office files are ZIPs too.
  const mistake = !/\.[ct]sv$/i.test(file.name) && describeMistakenFile(file);
  if (mistake) throw new UserError(mistake);
  return withBookmarks(await readMembers(members, file, "zip"), file.origin);
}

/** Reads a folder of notes, shortcuts or exports, and all the folders in it. */
export async function readBookmarkFolder(
  origin: string,
  columns?: ChosenColumns,
): Promise<BookmarkTree> {
  const { files, others } = listFolder(origin);
  const members = files.map(({ path }) => ({
    path,
    read: () => loadFile(join(origin, path)).bytes,
  }));
  const tree = await readMembers(members, { origin, columns }, "folder");
  const reason = "It is a kind of file that is not read in a folder.";
  tree.skipped = [...tree.skipped, ...others.map((position) => ({ position, reason }))];
  return withBookmarks(tree, origin);
}

function withBookmarks(tree: BookmarkTree, origin: string): BookmarkTree {
  if (holdsBookmark(tree.items)) return tree;
  const [first] = tree.skipped;
  const count = plural(tree.skipped.length, "record");
  const why = first ? [`${count} had to be skipped; ${first.position}: ${first.reason}`] : [];
  throw new UserError(
    [`${origin} holds no bookmarks.`, ...why, ...tree.warnings.slice(0, 1), WHAT_IS_READ].join(" "),
  );
}

function holdsBookmark(items: Item[]): boolean {
  return items.some(({ children }) => !children || holdsBookmark(children));
}
