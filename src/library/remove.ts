import { removeTree } from "../base/storage/files.ts";
import type { Database } from "../base/storage/sqlite.ts";
import type { Context } from "../settings/context.ts";
import { locateHistory } from "./history.ts";
import { forgetCheck } from "./live/freshness.ts";
import { listVersions } from "./snapshots/history.ts";
import { recordOf, saveRecord } from "./snapshots/record.ts";
import { snapshotPath, sourceFolder } from "./snapshots/store.ts";
import { countsOf, findSource, type Source } from "./sources/registry.ts";
import { readIndex } from "./sources/store.ts";
import { eraseRemovedBookmarks } from "./sources/text_index.ts";
import { ItemWriter } from "./sync/items/item_writer.ts";
import { withWriter } from "./sync/writer.ts";

export interface Removal {
  source_id: string;
  bookmarks_removed: number;
  versions_kept: number;
  /** Syncing this brings the source back. Null once purged. */
  snapshot_path: string | null;
}

/** Drops a source from the index. Only `purge` deletes its snapshots, also after an earlier removal. */
export async function removeSource(
  context: Context,
  { source_id, purge }: { source_id: string; purge: boolean },
): Promise<Removal> {
  // An unknown ID is refused before any file is created.
  readIndex(context, (index) => locateHistory(index, context.locations.database, source_id));
  return await withWriter(context, (index) => {
    const current = locateHistory(index, index.path, source_id);
    const source = findSource(index, source_id);
    const bookmarks_removed = source ? countsOf(index, source).bookmarks : 0;
    if (source) dropSource(index, source);
    if (purge) removeTree(sourceFolder(index.path, source_id));
    return {
      source_id,
      bookmarks_removed,
      versions_kept: listVersions(index.path, current).length,
      snapshot_path: purge ? null : snapshotPath(index.path, current),
    };
  });
}

function dropSource(index: Database, source: Source): void {
  using undo = new DisposableStack();
  index.write(() => {
    undo.defer(saveRecord(index.path, { ...recordOf(index, source), removed: true }));
    const items = new ItemWriter(index, source.id, () => {});
    const sections = index.column<number>(
      "DELETE FROM sections WHERE source = ? RETURNING id",
      source.id,
    );
    for (const section of sections) items.clear(section);
    items.finish();
    eraseRemovedBookmarks(index);
    for (const table of ["aliases", "files", "nodes", "edges"]) {
      index.run(`DELETE FROM ${table} WHERE source = ?`, source.id);
    }
    index.run("DELETE FROM sources WHERE id = ?", source.id);
  });
  undo.move();
  forgetCheck(index.path, source);
}
