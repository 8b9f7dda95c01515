import { join } from "node:path";
import { listDirectory, unlessMissing } from "../../base/storage/files.ts";
import { assertFileCount, assertPathDepth, assertWithinLimits } from "./limits.ts";

export interface FolderListing {
  /** The files that may hold bookmarks. Paths are relative, with `/` between names. */
  files: { path: string; size: number }[];
  /** Pictures, databases, links and whatever else is never opened. */
  others: string[];
}

const READ_NAME =
  /\.(?:md|markdown|txt|url|website|webloc|inetloc|desktop|html?|(?:nd)?json|jsonl|[ct]sv|xlsx|xbel|opml)$/i;
const CLUTTER = /^(?:\.|node_modules$|__MACOSX$|desktop\.ini$|Thumbs\.db$)/;

/** Lists a folder of notes, shortcuts or exports. It enters no hidden folder and follows no link. */
export function listFolder(directory: string): FolderListing {
  const listing: FolderListing = { files: [], others: [] };

  function visit(folder: string): void {
    assertPathDepth(folder, directory);
    for (const { name, isDirectory, isFile } of listDirectory(join(directory, folder))) {
      const path = folder + name;
      if (CLUTTER.test(name)) continue;
      if (isDirectory) visit(`${path}/`);
      else if (!isFile || !READ_NAME.test(name)) listing.others.push(path);
      else {
        const info = unlessMissing(() => Deno.lstatSync(join(directory, path)));
        if (info) assertFileCount(listing.files.push({ path, size: info.size }), directory);
      }
    }
  }

  visit("");
  assertWithinLimits(listing.files, directory);
  return listing;
}
