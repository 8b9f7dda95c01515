import { sha256 } from "../../base/hash.ts";
import { join } from "../../base/storage/path.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import type { SavedRun } from "../../formats/chromium/runs.ts";
import { snapshotPath } from "../snapshots/store.ts";
import type { Source } from "../sources/registry.ts";
import { BOOKMARK_LIST_PATH } from "./bookmark_list.ts";
import { hashInKey, loadRows } from "./stored_rows.ts";

/** By hash, the runs of the last sync of a path, cut out of its snapshot if that is intact. */
export function savedRuns(index: Database, path: string): Map<string, SavedRun> {
  const saved = new Map<string, SavedRun>();
  const last = index.get<Source & { section: number; sha256: string }>(
    `SELECT source_id, version_id, sections.id AS section, sha256 FROM sources
     JOIN sections ON sections.source = sources.id JOIN files ON files.source = sources.id
     WHERE input_path = ? AND path = ?`,
    path,
    BOOKMARK_LIST_PATH,
  );
  const list = last && readIfPossible(join(snapshotPath(index.path, last), BOOKMARK_LIST_PATH));
  if (!list || sha256(list) !== last.sha256) return saved;
  const { runs, itemIds } = loadRows(index, last.section);
  for (const [key, { start, end, inSnapshot }] of Object.entries(runs)) {
    if (!inSnapshot) continue;
    const run = { itemIds: itemIds.slice(start, end), json: list.subarray(...inSnapshot) };
    saved.set(hashInKey(key), run);
  }
  return saved;
}

/** The snapshot only saves time here, so no fault of it may stop a sync. */
function readIfPossible(path: string): Uint8Array | undefined {
  try {
    return Deno.readFileSync(path);
  } catch {
    return undefined;
  }
}
