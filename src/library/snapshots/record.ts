import { join } from "node:path";
import * as z from "zod";
import { assertKnownFormat } from "../../base/errors.ts";
import { validate } from "../../base/schema.ts";
import {
  exists,
  listDirectory,
  removeTree,
  unlessMissing,
  writeAtomically,
} from "../../base/storage/files.ts";
import { formatJson, isRecord, readJsonFile } from "../../base/storage/json.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { FIELDS } from "../../formats/files/columns.ts";
import { aliasesOf, COMPLETENESS, INPUT_KINDS, MODES, type Source } from "../sources/registry.ts";
import { SNAPSHOT_FORMAT_VERSION, snapshotRoot, sourceFolder, VERSION_NAME } from "./store.ts";

const automaticVersionSchema = z.object({
  version_id: z.string().regex(VERSION_NAME),
  /** Where it was first read. */
  input_path: z.string(),
  /** When it last became the current version. */
  current_since: z.string(),
});

/** A version that a live source saved in following its input, and that nobody asked to keep. */
export type AutomaticVersion = z.output<typeof automaticVersionSchema>;

const recordSchema = z.object({
  format_version: z.int(),
  source_id: z.string(),
  mode: z.enum(MODES),
  completeness: z.enum(COMPLETENESS),
  input_kind: z.enum(INPUT_KINDS),
  input_path: z.string(),
  aliases: z.array(z.string()),
  version_id: z.string().regex(VERSION_NAME),
  removed: z.boolean(),
  /** The columns that the user named, by field. */
  columns: z.partialRecord(z.enum(FIELDS), z.string()).optional(),
  /** Only these are ever thinned, so a record that lacks the list loses nothing. */
  automatic_versions: z.array(automaticVersionSchema).optional(),
});

/** `source.json`: what a rebuild of the index needs besides the versions. */
export type SourceRecord = z.output<typeof recordSchema>;

export function recordPath(database: string, sourceId: string): string {
  return join(sourceFolder(database, sourceId), "source.json");
}

/** The `source.json` of every source that has snapshots, removed ones included. */
export function listRecordPaths(database: string): string[] {
  const root = snapshotRoot(database);
  return listDirectory(root).map(({ name }) => join(root, name, "source.json")).filter(exists);
}

export function readRecord(path: string): SourceRecord | undefined {
  const record = readJsonFile(path);
  if (record === undefined) return undefined;
  if (isRecord(record)) assertKnownFormat(path, record.format_version, SNAPSHOT_FORMAT_VERSION);
  return validate(recordSchema, record, `${path} is damaged`);
}

export function recordOf(index: Database, source: Source): SourceRecord {
  const { source_id, mode, completeness, input_kind, input_path, version_id } = source;
  return {
    format_version: SNAPSHOT_FORMAT_VERSION,
    source_id,
    mode,
    completeness,
    input_kind,
    input_path,
    aliases: aliasesOf(index, source),
    version_id,
    removed: false,
  };
}

/** Saves a record, and gives a function that puts the earlier one back. */
export function saveRecord(database: string, record: SourceRecord): () => void {
  const path = recordPath(database, record.source_id);
  const before = unlessMissing(() => Deno.readTextFileSync(path));
  const after = formatJson(record);
  if (after === before) return () => {};
  const version = /"format_version": (\d+)/.exec(before ?? "")?.[1];
  assertKnownFormat(path, Number(version ?? 0), SNAPSHOT_FORMAT_VERSION);
  // Set aside now, because a full disk is the likeliest reason for having to put it back.
  const earlier = `${path}.earlier`;
  if (before !== undefined) writeAtomically(earlier, before);
  writeAtomically(path, after);
  return () => before === undefined ? removeTree(path) : Deno.renameSync(earlier, path);
}
