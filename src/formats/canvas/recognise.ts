import { listDirectory, statOf } from "../../base/storage/files.ts";
import { join } from "../../base/storage/path.ts";
import { innerPackage, listCanvasDirectory, looseCardIn } from "./directory.ts";
import { looksLikeSection } from "./document.ts";
import { isLayoutPath } from "./paths.ts";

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
  // An Obsidian vault may have canvases of its own.
  const isVault = !!statOf(join(directory, ".obsidian"));
  if (!isVault && listed.some(isLayoutPath)) return true;
  if (listed.some(isCard)) return true;
  return !isVault && (!!looseCardIn(directory) || !!innerPackage(directory) || isEmpty(directory));
}

function isEmpty(directory: string): boolean {
  return listDirectory(directory).every(({ name }) => name.startsWith("."));
}
