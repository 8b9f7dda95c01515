import type { Database } from "../../base/storage/sqlite.ts";
import type { Source } from "../sources/registry.ts";
import type { KnownFile } from "./plan.ts";
import { type TakenStamp, untouchedFiles } from "./stamp.ts";

/**
 * The SHA-256 of each file in a directory whose size, times and inode are as the last sync saw them.
 * So, as in Git, a change to a small card costs no reading of a large one.
 */
export function knownHashes(
  index: Database,
  directory: string,
  stamp: string,
): Map<string, string> {
  const source = index.get<Source & TakenStamp>(
    "SELECT * FROM sources WHERE input_path = ? AND input_kind = 'directory' AND stamp IS NOT NULL",
    directory,
  );
  if (!source) return new Map();
  const untouched = untouchedFiles(source, stamp);
  return new Map(
    index.all<KnownFile>("SELECT path, sha256 FROM files WHERE source = ? AND provided", source.id)
      .filter(({ path }) => untouched.has(path))
      .map(({ path, sha256 }) => [path, sha256]),
  );
}
