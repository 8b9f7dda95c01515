import { dirname, join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { listDirectory, removeTree } from "../../base/storage/files.ts";
import { compareText } from "../../base/text/strings.ts";
import type { Completeness, InputKind, Source } from "../sources/registry.ts";
import { readManifest, snapshotPath, sourceFolder, VERSION_NAME } from "./store.ts";

export interface Version {
  version_id: string;
  created_at: string;
  snapshot_path: string;
  current: boolean;
  file_count: number;
  input_path: string;
  input_kind: InputKind;
  completeness: Completeness;
}

export type CurrentVersion = Pick<Source, "source_id" | "version_id">;

/** A source's versions, newest first. One whose manifest cannot be read is of no use, and left out. */
export function listVersions(database: string, source: CurrentVersion): Version[] {
  return listDirectory(sourceFolder(database, source.source_id))
    .filter(({ name }) => VERSION_NAME.test(name))
    .flatMap(({ name }) => describeVersion(database, source, name) ?? [])
    .sort((a, b) => compareText(b.created_at, a.created_at) || +b.current - +a.current);
}

function describeVersion(
  database: string,
  source: CurrentVersion,
  version_id: string,
): Version | undefined {
  const snapshot_path = snapshotPath(database, { source_id: source.source_id, version_id });
  try {
    const { created_at, files, input_path, input_kind, completeness } = readManifest(snapshot_path);
    return {
      version_id,
      created_at,
      snapshot_path,
      current: version_id === source.version_id,
      file_count: Object.keys(files).length,
      input_path,
      input_kind,
      completeness,
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

/** Deletes all but the newest `count` versions and the current one. Gives the deleted IDs. */
export function keepNewest(database: string, source: CurrentVersion, count: number): string[] {
  const older = listVersions(database, source).slice(count).filter(({ current }) => !current);
  for (const { snapshot_path } of older) deleteVersion(snapshot_path);
  return older.map(({ version_id }) => version_id);
}

/** The version is renamed first, so that a crash leaves no half-deleted one in the history. */
export function deleteVersion(packagePath: string): void {
  const bin = join(dirname(dirname(packagePath)), ".draft");
  removeTree(bin);
  Deno.renameSync(dirname(packagePath), bin);
  removeTree(bin);
}
