import { messageOf, orRefusal, UserError } from "../base/errors.ts";
import { exists, unlessMissing } from "../base/storage/files.ts";
import { Database, isDamaged } from "../base/storage/sqlite.ts";
import type { Context } from "../settings/context.ts";
import { readUndamagedRecord, recordFromVersions } from "./snapshots/damaged_record.ts";
import { listVersions } from "./snapshots/history.ts";
import {
  listRecordPaths,
  recordOf,
  recordPath,
  saveRecord,
  type SourceRecord,
} from "./snapshots/record.ts";
import { snapshotPath } from "./snapshots/store.ts";
import { findSource, listSources } from "./sources/registry.ts";
import { MIGRATIONS } from "./sources/schema.ts";
import { assertUndamaged } from "./sources/store.ts";
import { commitInput } from "./sync/commit.ts";
import { type Input, readSnapshot } from "./sync/input.ts";
import { emptyJournal, lockLibrary, openForWriting } from "./sync/writer.ts";

export interface Repair {
  /** Where the damaged index now is. */
  set_aside: string | null;
  restored: string[];
  /** Why a source was not restored, or not from its current version. The others are unaffected. */
  problems: string[];
}

/**
 * Sets a damaged index aside, and restores from its snapshot every source that the index lacks. So
 * it also finishes a repair that was cut short, and leaves a healthy index as it is.
 */
export async function repairIndex(context: Context): Promise<Repair> {
  const { database } = context.locations;
  const repair: Repair = { set_aside: null, restored: [], problems: [] };
  if (!exists(database) && listRecordPaths(database).length === 0) return repair;

  using _lock = await lockLibrary(context);
  if (isIndexDamaged(database)) repair.set_aside = setAside(database, context.now());
  using index = openForWriting(database);
  for (const path of listRecordPaths(database)) {
    try {
      const saved = readUndamagedRecord(path) ?? rewriteRecord(index, database, path);
      const record = saved ?? recordFromVersions(database, path);
      if (record.removed || findSource(index, record.source_id)) continue;
      context.progress(`Restoring ${record.source_id}`);
      const { snapshot, problem } = readSoundSnapshot(database, record);
      restore(context, index, record, snapshot);
      repair.restored.push(record.source_id);
      if (!saved) repair.problems.push(describeLostOptions(record));
      if (problem) repair.problems.push(problem);
    } catch (error) {
      repair.problems.push(messageOf(error));
    }
  }
  emptyJournal(index);
  repair.restored.sort();
  return repair;
}

/** Writes a damaged `source.json` again, if the index still has its source. */
function rewriteRecord(index: Database, database: string, path: string): SourceRecord | undefined {
  const source = listSources(index).find(({ source_id }) =>
    recordPath(database, source_id) === path
  );
  if (!source) return undefined;
  const record = recordOf(index, source);
  saveRecord(database, record);
  return record;
}

function describeLostOptions({ source_id }: SourceRecord): string {
  return `"${source_id}" was restored from its newest version, as a snapshot source, since its ` +
    "source.json was damaged. If it was live, sync it again with --mode live; if you had " +
    "removed it, remove it again.";
}

function isIndexDamaged(database: string): boolean {
  if (!exists(database)) return false;
  try {
    using index = new Database(database, { migrations: MIGRATIONS, readOnly: true });
    assertUndamaged(index);
    return false;
  } catch (error) {
    if (isDamaged(error)) return true;
    throw error;
  }
}

function setAside(database: string, now: Date): string {
  const destination = `${database}.damaged-${now.toISOString().replace(/[-:.]/g, "")}`;
  // The journal goes first: left behind by a crash, it would be replayed into the new index.
  for (const suffix of ["-wal", "-shm", ""]) {
    unlessMissing(() => Deno.renameSync(database + suffix, destination + suffix));
  }
  return destination;
}

/** The current version, or if that is damaged the newest that is not, with the reason. */
function readSoundSnapshot(
  database: string,
  record: SourceRecord,
): { snapshot: Input; problem?: string } {
  const current = orRefusal(() => readSnapshot(snapshotPath(database, record)));
  if (!(current instanceof UserError)) return { snapshot: current };
  for (const version of listVersions(database, record).filter(({ current }) => !current)) {
    const snapshot = orRefusal(() => readSnapshot(version.snapshot_path));
    if (snapshot instanceof UserError) continue;
    const problem = `"${record.source_id}" was restored as it was at ${version.created_at}, ` +
      `since its current version is damaged. ${current.message}`;
    return { snapshot, problem };
  }
  throw new UserError(`"${record.source_id}" has no sound version to restore. ${current.message}`);
}

/** Without a stamp, a live source is compared with its input at the next check. */
function restore(context: Context, index: Database, record: SourceRecord, snapshot: Input): void {
  const input = { ...snapshot, path: record.input_path, kind: record.input_kind };
  index.write(() => {
    const { source } = commitInput(context, index, input, { ...record, stamp: null });
    index.run(
      "UPDATE files SET provided = path IN (SELECT value FROM json_each(?)) WHERE source = ?",
      JSON.stringify(snapshot.manifest!.provided_files),
      source.id,
    );
  });
}
