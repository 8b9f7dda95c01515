import { UserError } from "../../base/errors.ts";
import { readProfile } from "../../formats/browsers/read.ts";
import { isRegular, readChromiumInRuns, type SavedRun } from "../../formats/chromium/runs.ts";
import { readContent } from "../../formats/detect.ts";
import type { FileReader } from "../../formats/files/source_file.ts";
import { readBookmarkFile } from "../../formats/read.ts";
import type { BookmarkTree } from "../../formats/tree/tree.ts";

/**
 * Reads a bookmark file from its `bytes`, or without them a profile. Large Chromium files are read
 * in runs, and again in the plain way if they prove irregular or are refused.
 */
export async function readTree(
  path: string,
  bytes: Uint8Array | undefined,
  loadRuns: () => Map<string, SavedRun>,
): Promise<BookmarkTree> {
  const readWith = (readFile: FileReader): Promise<BookmarkTree> =>
    bytes ? readBookmarkFile(path, bytes, readFile) : readProfile(path, readFile);
  let saved: Map<string, SavedRun> | undefined;
  const recall = (hash: string): SavedRun | undefined => (saved ??= loadRuns()).get(hash);
  const hasRuns = (): boolean => saved !== undefined;
  try {
    const tree = await readWith(async (file) =>
      readChromiumInRuns(file, recall) ?? await readContent(file)
    );
    if (!hasRuns() || isRegular(tree)) return tree;
  } catch (error) {
    // A message counts a run as one record, and so would name the wrong place.
    if (!hasRuns() || !(error instanceof UserError)) throw error;
  }
  return await readWith(readContent);
}
