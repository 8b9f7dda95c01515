import { basename, dirname, extname } from "node:path";
import { exists } from "../../base/storage/files.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { sliceCharacters } from "../../base/text/strings.ts";
import { profileFiles } from "../../formats/browsers/files.ts";
import type { Context } from "../../settings/context.ts";
import { readUndamagedRecord } from "../snapshots/damaged_record.ts";
import { listRecordPaths } from "../snapshots/record.ts";
import { sourceFolder } from "../snapshots/store.ts";
import { findSource } from "../sources/registry.ts";
import type { Input } from "./input.ts";

const LONGEST_NAME = 40;

/**
 * The name for an input that no source holds: that of its browser or file, such as `chrome` or
 * `pocket-2`. A path whose source was removed gets its name back, and with it its history.
 */
export async function nameNewSource(
  context: Context,
  index: Database,
  input: Input,
): Promise<string> {
  const removed = listRecordPaths(index.path).map(readUndamagedRecord)
    .find((record) => record?.removed && record.aliases.includes(input.path));
  if (removed) return removed.source_id;
  const name = input.manifest?.source_id ?? await browserOf(context, input) ?? fileNameOf(input);
  for (let count = 1;; count++) {
    const candidate = count === 1 ? name : `${name}-${count}`;
    // A removed source keeps its name for as long as it has snapshots.
    if (!findSource(index, candidate) && !exists(sourceFolder(index.path, candidate))) {
      return candidate;
    }
  }
}

async function browserOf(context: Context, { path, kind }: Input): Promise<string | undefined> {
  const folder = kind === "browser" ? path : dirname(path);
  if (kind !== "browser" && !profileFiles(folder).includes(path)) return undefined;
  return (await import("../sources/browsers.ts")).browserAt(context, folder);
}

/** A name that can be typed without quotes. */
function fileNameOf({ path, kind }: Input): string {
  const isFolder = kind === "directory" || kind === "folder" || kind === "browser";
  const stem = basename(path, isFolder ? "" : extname(path)).normalize().toLowerCase();
  const words = stem.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["bookmarks"];
  return sliceCharacters(words.join("-"), 0, LONGEST_NAME).replace(/-$/, "");
}
