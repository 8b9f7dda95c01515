import { basename, dirname, join } from "node:path";
import { assertKnownFormat, UserError } from "../../base/errors.ts";
import { sha256 } from "../../base/hash.ts";
import { unlessMissing } from "../../base/storage/files.ts";
import { isRecord, readJsonFile } from "../../base/storage/json.ts";
import type { Completeness, InputKind } from "../sources/registry.ts";

export const SNAPSHOT_FORMAT = "bookmark-research-snapshot";
export const SNAPSHOT_FORMAT_VERSION = 1;
export const VERSION_NAME = /^v-[0-9a-f]{64}$/;

/** The section that each copy card and each file node resolved to; null if it was absent. */
export interface Bindings {
  copies: Record<string, string | null>;
  nodes: Record<string, string | null>;
}

export interface Manifest {
  format: typeof SNAPSHOT_FORMAT;
  format_version: number;
  source_id: string;
  version_id: string;
  created_at: string;
  input_path: string;
  input_kind: InputKind;
  completeness: Completeness;
  provided_files: string[];
  /** Path in the package to SHA-256. */
  files: Record<string, string>;
  bindings: Bindings;
}

/** The folder that holds the snapshots of every source. It follows the database's path. */
export function snapshotRoot(database: string): string {
  return `${database}.sources`;
}

export function sourceFolder(database: string, sourceId: string): string {
  return join(snapshotRoot(database), sha256(sourceId));
}

/** Where a version's files are: the path that syncs back. */
export function snapshotPath(
  database: string,
  { source_id, version_id }: { source_id: string; version_id: string },
): string {
  return join(sourceFolder(database, source_id), version_id, "package");
}

export function manifestPath(packagePath: string): string {
  return join(dirname(packagePath), "manifest.json");
}

/** Whether a path is the `package` folder of one of our snapshots, wherever it was copied. */
export function isSnapshotPath(path: string): boolean {
  if (basename(path) !== "package") return false;
  if (VERSION_NAME.test(basename(dirname(path)))) return true;
  const manifest = unlessMissing(() => Deno.readTextFileSync(manifestPath(path))) ?? "";
  return manifest.includes(`"${SNAPSHOT_FORMAT}"`);
}

export function readManifest(packagePath: string): Manifest {
  const path = manifestPath(packagePath);
  const manifest = readJsonFile(path);
  if (isRecord(manifest) && manifest.format === SNAPSHOT_FORMAT) {
    assertKnownFormat(path, manifest.format_version, SNAPSHOT_FORMAT_VERSION);
    if (hasManifestShape(manifest)) return manifest as unknown as Manifest;
  }
  throw new UserError(`${path} is missing or altered. Sync another version, or the original.`);
}

function hasManifestShape(manifest: Record<string, unknown>): boolean {
  const { files, bindings, provided_files, source_id, version_id, created_at } = manifest;
  return isRecord(files) && Array.isArray(provided_files) &&
    isRecord(bindings) && isRecord(bindings.copies) && isRecord(bindings.nodes) &&
    [source_id, version_id, created_at].every((field) => typeof field === "string");
}
