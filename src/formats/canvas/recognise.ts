import { join } from "node:path";
import { listDirectory, statOf } from "../../base/storage/files.ts";
import { listFolder } from "../files/folder.ts";
import { innerPackage, listCanvasDirectory, looseCardIn } from "./directory.ts";
import { looksLikeSection } from "./document.ts";
import { areNotes, isLayoutPath } from "./paths.ts";

/**
 * Whether a folder is to be read as a Bookmark Canvas package, and not as notes and exports. One
 * that is nearly a package counts too, so that the reader of packages says what is wrong with it.
 */
export function isCanvasFolder(directory: string): boolean {
  const listed = listCanvasDirectory(directory).map(({ path }) => path);
  // People keep their own notes in a folder named Permanent too.
  const isCard = (path: string): boolean =>
    /\.json$/i.test(path) ||
    (!isLayoutPath(path) && looksLikeSection(Deno.readFileSync(join(directory, path))));
  if (listed.some(isCard)) return true;
  // An Obsidian vault may have canvases of its own, and so may any folder in it.
  if (statOf(join(directory, ".obsidian"))) return false;
  if (looseCardIn(directory) || isEmpty(directory)) return true;
  const isNearlyPackage = listed.some(isLayoutPath) || innerPackage(directory) !== undefined;
  return isNearlyPackage && !areNotes(listFolder(directory).files.map(({ path }) => path));
}

function isEmpty(directory: string): boolean {
  return listDirectory(directory).every(({ name }) => name.startsWith("."));
}
