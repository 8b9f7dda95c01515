import { UserError } from "../base/errors.ts";
import { plural } from "../base/text/strings.ts";
import type { Context } from "../settings/context.ts";
import { examineStore, type StoreHealth } from "../settings/health.ts";
import { readUndamagedRecord } from "./snapshots/damaged_record.ts";
import { listRecordPaths, type SourceRecord } from "./snapshots/record.ts";
import { snapshotPath, snapshotRoot } from "./snapshots/store.ts";
import { readVersion } from "./snapshots/versions.ts";
import { countsOf, listSources } from "./sources/registry.ts";
import { assertIndexUndamaged, readIndex } from "./sources/store.ts";

/** Checks every page of the index, and the hashes of each source's current snapshot. */
export function checkHealth(context: Context): StoreHealth[] {
  const { database } = context.locations;
  const saved = new Set<string>();
  const snapshots = examineStore("snapshots", snapshotRoot(database), () => {
    const records = listRecordPaths(database).map(requireRecord);
    const kept = records.filter(({ removed }) => !removed);
    for (const { source_id } of kept) saved.add(source_id);
    for (const record of kept) readVersion(snapshotPath(database, record));
    return plural(records.length, "source");
  });

  const indexed = new Set<string>();
  const index = examineStore("index", database, () => {
    assertIndexUndamaged(context);
    return readIndex(context, (index) => {
      const sources = listSources(index);
      for (const { source_id } of sources) indexed.add(source_id);
      const bookmarks = sources.reduce((sum, source) => sum + countsOf(index, source).bookmarks, 0);
      return `${plural(sources.length, "source")}, ${plural(bookmarks, "bookmark")}`;
    });
  });

  return [
    lacking(index, saved.difference(indexed), "`bookmark-research doctor --repair` restores them."),
    lacking(snapshots, indexed.difference(saved), "Syncing them again makes new snapshots."),
  ];
}

function requireRecord(path: string): SourceRecord {
  const record = readUndamagedRecord(path);
  if (record) return record;
  throw new UserError(`${path} is damaged. \`bookmark-research doctor --repair\` writes it again.`);
}

function lacking(health: StoreHealth, sourceIds: Set<string>, cure: string): StoreHealth {
  if (health.status === "problem" || sourceIds.size === 0) return health;
  const detail = `These sources are missing from it: ${[...sourceIds].join(", ")}. ${cure}`;
  return { ...health, status: "problem", detail };
}
