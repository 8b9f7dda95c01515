import { dirname, join } from "node:path";
import { orRefusal, UserError } from "../../base/errors.ts";
import { hashJson, sha256 } from "../../base/hash.ts";
import {
  ensureDirectory,
  removeTree,
  statOf,
  unlessMissing,
  writeDurably,
} from "../../base/storage/files.ts";
import { formatJson } from "../../base/storage/json.ts";
import { listCanvasDirectory } from "../../formats/canvas/directory.ts";
import { type Manifest, manifestPath, readManifest, snapshotPath } from "./store.ts";

export interface HashedFile {
  path: string;
  sha256: string;
  read(): Uint8Array;
  /** How a message names it. */
  origin: string;
}

/** Whether a path is free of `..` and the like, which could lead out of the version's folder. */
function isPlainPath(path: string): boolean {
  // Outside Windows, a backslash is a character of a name like any other.
  const separator = Deno.build.os === "windows" ? /[/\\]/ : "/";
  return path.split(separator).every((name) => !["", ".", ".."].includes(name));
}

export function versionIdOf({ files, bindings }: Pick<Manifest, "files" | "bindings">): string {
  return `v-${hashJson({ files, bindings })}`;
}

/** Reads a snapshot, and refuses one that differs from its manifest in any byte. */
export function readVersion(packagePath: string): { manifest: Manifest; files: HashedFile[] } {
  const manifest = readVerifiedManifest(packagePath);
  const files = Object.entries(manifest.files).map(([path, hash]) => {
    const origin = join(packagePath, path);
    if (!isPlainPath(path)) throw altered(`"${path}" is no plain path in ${packagePath}`);
    const bytes = unlessMissing(() => Deno.readFileSync(origin));
    if (!bytes) throw altered(`${origin} is missing`);
    if (sha256(bytes) !== hash) throw altered(`${origin} does not match its hash`);
    return { path, sha256: hash, read: () => bytes, origin };
  });
  return { manifest, files };
}

/** The manifest, if it matches its version ID and names every package file that is there. */
function readVerifiedManifest(packagePath: string): Manifest {
  const manifest = readManifest(packagePath);
  if (versionIdOf(manifest) !== manifest.version_id) {
    throw altered(`${manifestPath(packagePath)} does not match its version ID`);
  }
  const named = new Set(Object.keys(manifest.files).map((path) => path.normalize()));
  const added = listCanvasDirectory(packagePath).find(({ path }) => !named.has(path.normalize()));
  if (added) throw altered(`${join(packagePath, added.path)} was added`);
  return manifest;
}

function altered(fault: string): UserError {
  return new UserError(
    `The snapshot was altered: ${fault}. Sync another version, or the original.`,
  );
}

export interface NewVersion {
  manifest: Manifest;
  supplied: HashedFile[];
  /** The version before, with which unchanged files are shared. */
  previous: Pick<Manifest, "version_id" | "files">;
}

/**
 * Stores a version, whole or not at all, unless it is there already and sound. Says whether it is
 * new. The caller holds the write lock.
 */
export function storeVersion(
  database: string,
  { manifest, supplied, previous }: NewVersion,
): boolean {
  const target = snapshotPath(database, manifest);
  const isNew = statOf(dirname(target)) === undefined;
  if (!isNew && isSound(target)) return false;

  const suppliedAt = new Map(supplied.map((file) => [file.path, file]));
  const earlier = snapshotPath(database, { ...manifest, version_id: previous.version_id });
  const draft = join(dirname(dirname(target)), ".draft");
  removeTree(draft);
  try {
    for (const [path, hash] of Object.entries(manifest.files)) {
      const file = join(draft, "package", path);
      ensureDirectory(dirname(file));
      // A version that is being mended may share its damaged file with the one before.
      const isIntact = (): boolean =>
        (isNew && isUntouched(earlier, path)) || hasHash(join(earlier, path), hash);
      if (previous.files[path] === hash && isIntact()) {
        share(join(earlier, path), file);
      } else {
        const bytes = suppliedAt.get(path)?.read() ?? throwLostFile(path, manifest.source_id);
        writeDurably(file, bytes);
      }
    }
    writeDurably(join(draft, "manifest.json"), formatJson(manifest));
    removeTree(dirname(target));
    Deno.renameSync(draft, dirname(target));
  } finally {
    removeTree(draft);
  }
  return isNew;
}

function isSound(packagePath: string): boolean {
  return !(orRefusal(() => readVersion(packagePath)) instanceof UserError);
}

/** A file last written before its manifest is as we left it. */
function isUntouched(packagePath: string, path: string): boolean {
  const written = statOf(join(packagePath, path))?.mtime;
  const manifestWritten = statOf(manifestPath(packagePath))?.mtime;
  return !!written && !!manifestWritten && written < manifestWritten;
}

function hasHash(path: string, hash: string): boolean {
  const bytes = unlessMissing(() => Deno.readFileSync(path));
  return bytes !== undefined && sha256(bytes) === hash;
}

function share(existing: string, path: string): void {
  try {
    Deno.linkSync(existing, path);
  } catch {
    // Some file systems have no hard links.
    writeDurably(path, Deno.readFileSync(existing));
  }
}

function throwLostFile(path: string, sourceId: string): never {
  throw new UserError(
    `The input lacks ${path}, and the copy in the snapshot of "${sourceId}" is gone or altered. ` +
      "Sync an export that has it, or drop it by syncing with completeness: complete.",
  );
}
