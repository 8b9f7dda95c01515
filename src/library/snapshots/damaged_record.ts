import { dirname, join } from "node:path";
import { assertKnownFormat, orRefusal, UserError } from "../../base/errors.ts";
import { listDirectory } from "../../base/storage/files.ts";
import { isRecord, readJsonFile } from "../../base/storage/json.ts";
import { compareText } from "../../base/text/strings.ts";
import { readRecord, recordPath, type SourceRecord } from "./record.ts";
import { type Manifest, readManifest, SNAPSHOT_FORMAT_VERSION, VERSION_NAME } from "./store.ts";

/** A `source.json`, or null if it is damaged. One that a later release wrote is still refused. */
export function readUndamagedRecord(path: string): SourceRecord | null {
  let saved: unknown;
  try {
    saved = readJsonFile(path);
    return readRecord(path) ?? null;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (isRecord(saved)) assertKnownFormat(path, saved.format_version, SNAPSHOT_FORMAT_VERSION);
    return null;
  }
}

/** Stands in for the damaged `source.json` at `path`, with what the newest version says. */
export function recordFromVersions(database: string, path: string): SourceRecord {
  const folder = dirname(path);
  const [newest] = listDirectory(folder).filter(({ name }) => VERSION_NAME.test(name))
    .flatMap(({ name }) => readableManifest(join(folder, name, "package")) ?? [])
    .filter(({ source_id }) => recordPath(database, source_id) === path)
    .sort((a, b) => compareText(b.created_at, a.created_at));
  if (!newest) {
    throw new UserError(
      `${path} is damaged, and no version beside it names its source. Delete that folder.`,
    );
  }
  const { source_id, version_id, completeness, input_kind, input_path } = newest;
  return {
    format_version: SNAPSHOT_FORMAT_VERSION,
    source_id,
    // No manifest holds the mode, and following an input unasked could replace what was restored.
    mode: "snapshot",
    completeness,
    input_kind,
    input_path,
    aliases: [input_path],
    version_id,
    removed: false,
  };
}

function readableManifest(packagePath: string): Manifest | undefined {
  const manifest = orRefusal(() => readManifest(packagePath));
  return manifest instanceof UserError ? undefined : manifest;
}
