import { exists } from "../../base/storage/files.ts";
import type { Source } from "../sources/registry.ts";
import { deleteVersion } from "./history.ts";
import type { AutomaticVersion, SourceRecord } from "./record.ts";
import { snapshotPath } from "./store.ts";

const RECENT_VERSIONS_KEPT = 30;

/**
 * The versions that may be thinned, after a sync has made `source.version_id` the current one. Only
 * a version that a live sync has just created joins them, and a sync in snapshot mode takes its
 * version off the list for good. They are in the order in which they were last current.
 */
export function automaticVersionsAfter(
  database: string,
  source: Source,
  earlier: AutomaticVersion[],
  isNewVersion: boolean,
): AutomaticVersion[] {
  const { source_id, version_id, input_path, mode, synced_at } = source;
  const others = earlier.filter((version) =>
    version.version_id !== version_id && exists(snapshotPath(database, { source_id, ...version }))
  );
  const listed = earlier.find((version) => version.version_id === version_id);
  if (mode === "snapshot" || !(isNewVersion || listed)) return others;
  const current = { version_id, input_path, ...listed, current_since: synced_at };
  // A sync that finds no change leaves the time at which its version became current.
  return [listed && listed === earlier[0] ? listed : current, ...others];
}

/**
 * Keeps the automatic versions that were current most recently, and the last of each earlier month.
 * Those read from another path stay, or a misled agent could push them out by syncing other files.
 */
export function thinHistory(database: string, record: SourceRecord): void {
  const { source_id, input_path, automatic_versions = [] } = record;
  const versions = automatic_versions.filter((version) => version.input_path === input_path);
  const monthAt = (at: number): string => versions[at]!.current_since.slice(0, 7);
  versions.forEach(({ version_id }, at) => {
    if (at < RECENT_VERSIONS_KEPT || monthAt(at) !== monthAt(at - 1)) return;
    deleteVersion(snapshotPath(database, { source_id, version_id }));
  });
}
