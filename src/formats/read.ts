import { UserError } from "../base/errors.ts";
import { plural } from "../base/text/strings.ts";
import { readContent, SQLITE_SIGNATURE, WHAT_IS_READ } from "./detect.ts";
import { type InputFile, loadFile, startsWith } from "./files/input_file.ts";
import { isZip } from "./files/zip.ts";
import type { BookmarkTree, Item } from "./tree/tree.ts";

/**
 * Reads a bookmark file of any format but a canvas package or card. Finding nothing is an error.
 * A caller that has the file's `bytes` already spares it a second read.
 */
export async function readBookmarkFile(
  path: string,
  bytes?: Uint8Array,
): Promise<BookmarkTree> {
  const tree = await readAnyFile(loadFile(path, bytes));
  if (holdsBookmark(tree.items)) return tree;
  const [first] = tree.skipped;
  const count = plural(tree.skipped.length, "record");
  const why = first ? [`${count} had to be skipped; ${first.position}: ${first.reason}`] : [];
  throw new UserError(
    [`${path} holds no bookmarks.`, ...why, ...tree.warnings.slice(0, 1), WHAT_IS_READ].join(" "),
  );
}

async function readAnyFile(file: InputFile): Promise<BookmarkTree> {
  if (startsWith(file.bytes, SQLITE_SIGNATURE)) {
    return (await import("./firefox/database.ts")).readPlacesFile(Deno.realPathSync(file.origin));
  }
  if (isZip(file.bytes)) {
    return (await import("./zipped_exports.ts")).readZippedExports(file);
  }
  return await readContent(file);
}

function holdsBookmark(items: Item[]): boolean {
  return items.some(({ children }) => !children || holdsBookmark(children));
}
