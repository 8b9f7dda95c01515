import { Seen } from "../../base/seen.ts";
import { isRecord } from "../../base/storage/json.ts";
import { checkUnclaimed, parseJsonInRuns } from "../../base/storage/json_runs.ts";
import { CHROMIUM_OPENING, isUtf8Opening } from "../files/decode.ts";
import type { SourceFile } from "../files/source_file.ts";
import type { BookmarkTree, Item, Run } from "../tree/tree.ts";
import { readChromium } from "./read.ts";

/** What an earlier sync made of a run. */
export interface SavedRun {
  itemIds: string[];
  /** Its items as JSON, with commas between them. */
  json: Uint8Array;
}

/** Stands in a tree as one item, for all those of a run. */
export type RunItem = Item & Run & { saved?: SavedRun };

/**
 * Reads a Chromium file with its long lists in runs, and parses only those that `recall` does not
 * know. Gives nothing for a file of another kind. Check the result with {@link isRegular}.
 */
export function readChromiumInRuns(
  { bytes, origin }: SourceFile,
  recall: (hash: string) => SavedRun | undefined,
): BookmarkTree | undefined {
  if (!isUtf8Opening(bytes, CHROMIUM_OPENING)) return undefined;
  const { value, runs } = parseJsonInRuns(bytes, origin, ["children"]);
  if (!isRecord(value) || !isRecord(value.roots)) return undefined;
  const tree = readChromium(value.roots, origin, (run, depth, readItems): RunItem => {
    run.isClaimed = true;
    // Deeper down, the same bytes might pass the limit on folders.
    const hash = `${run.hash}@${depth}`, saved = recall(hash);
    const items = saved ? undefined : readItems();
    const read = (): Item[] => items ?? JSON.parse(`[${new TextDecoder().decode(saved!.json)}]`);
    return { title: "", hash, saved, read, contextHash: () => "", skip(): void {} };
  });
  checkUnclaimed(runs);
  return tree;
}

/**
 * Whether a tree in runs is what reading it whole would give. What a skipped record, a bad date or a
 * repeated ID leads to depends on the rest of the file, so a tree with one is not.
 */
export function isRegular({ items, skipped, warnings }: BookmarkTree): boolean {
  const seen = new Seen();
  const hasOwnIds = (item: Item | RunItem): boolean =>
    "hash" in item
      ? item.saved?.itemIds.every((id) => seen.add(id)) ?? (item.read() as Item[]).every(hasOwnIds)
      : item.id !== undefined && seen.add(item.id) && (item.children ?? []).every(hasOwnIds);
  return skipped.length + warnings.length === 0 && items.every(hasOwnIds);
}
