import { UserError } from "../../base/errors.ts";
import { sha256 } from "../../base/hash.ts";
import { statOf } from "../../base/storage/files.ts";
import { join } from "../../base/storage/path.ts";
import { compareText } from "../../base/text/strings.ts";
import { isProfile } from "../../formats/browsers/files.ts";
import { readCanvasDirectory } from "../../formats/canvas/directory.ts";
import { readCanvasFile } from "../../formats/canvas/file.ts";
import type { CanvasPackage, PackageFile } from "../../formats/canvas/package.ts";
import { assertWithinLimits } from "../../formats/files/limits.ts";
import type { BookmarkTree } from "../../formats/tree/tree.ts";
import { isSnapshotPath, type Manifest } from "../snapshots/store.ts";
import { type HashedFile, readVersion } from "../snapshots/versions.ts";
import { CANVAS_FORMAT, type InputKind } from "../sources/registry.ts";
import {
  BOOKMARK_LIST_PATH,
  decodeBookmarkList,
  encodeBookmarkList,
  isBookmarkList,
} from "./bookmark_list.ts";

/** Anything that can be synced, as the files that its snapshot will hold. */
export interface Input {
  path: string;
  kind: InputKind;
  format: string;
  files: HashedFile[];
  warnings: string[];
  singleCard?: boolean;
  /** Set for a bookmark file or a browser, whose only file is made from it. */
  tree?: BookmarkTree;
  /** Set for one of our snapshots. */
  manifest?: Manifest;
}

/** Tells a folder's kind by its names alone. A file is a `file` until it has been read. */
export function guessKind(path: string): InputKind {
  const info = statOf(path);
  if (!info) throw new UserError(`${path} does not exist. Check the path.`);
  if (info.isDirectory) return isProfile(path) ? "browser" : "directory";
  if (info.isFile) return "file";
  throw new UserError(`${path} is neither a file nor a folder. Save it as a file first.`);
}

/** `hashes` holds the SHA-256 of the files of a directory that need not be read again. */
export async function readInput(
  path: string,
  kind: InputKind,
  hashes: Map<string, string>,
): Promise<Input> {
  if (kind === "browser") {
    const { readProfile } = await import("../../formats/read_profile.ts");
    return treeInput(path, kind, await readProfile(path));
  }
  if (kind === "directory") {
    return isSnapshotPath(path) ? readSnapshot(path) : readDirectory(path, hashes);
  }
  return readFile(path);
}

export function readSnapshot(path: string): Input {
  const { manifest, files } = readVersion(path);
  const list = files.find((file) => file.path === BOOKMARK_LIST_PATH);
  const tree = list && decodeBookmarkList(list.read(), list.origin);
  const format = tree?.format ?? CANVAS_FORMAT;
  return { path, kind: tree ? "file" : "directory", format, files, warnings: [], tree, manifest };
}

function readDirectory(directory: string, hashes: Map<string, string>): Input {
  const canvas = readCanvasDirectory(directory, (path) => hashes.has(path));
  const input = canvasInput(directory, canvas);
  const unread = canvas.unread.map((path): HashedFile => {
    const origin = join(directory, path), expected = hashes.get(path)!;
    const read = (): Uint8Array => {
      const bytes = Deno.readFileSync(origin);
      if (sha256(bytes) === expected) return bytes;
      throw new UserError(`${origin} changed while it was being read. Sync again.`);
    };
    return { path, sha256: expected, read, origin };
  });
  return {
    ...input,
    files: [...input.files, ...unread].sort((a, b) => compareText(a.path, b.path)),
  };
}

async function readFile(path: string): Promise<Input> {
  assertWithinLimits([{ path, size: Deno.statSync(path).size }], path);
  const bytes = Deno.readFileSync(path);
  if (isBookmarkList(bytes)) return treeInput(path, "file", decodeBookmarkList(bytes, path), bytes);
  const canvas = readCanvasFile(bytes, path);
  if (canvas) return canvasInput(path, canvas);
  const { readBookmarkFile } = await import("../../formats/read.ts");
  return treeInput(path, "file", await readBookmarkFile(path, bytes));
}

function canvasInput(path: string, { kind, singleCard, files, warnings }: CanvasPackage): Input {
  const hashed = files.map(withHash);
  return { path, kind, format: CANVAS_FORMAT, files: hashed, warnings, singleCard };
}

function treeInput(
  path: string,
  kind: InputKind,
  tree: BookmarkTree,
  bytes = encodeBookmarkList(tree),
): Input {
  const file = withHash({ path: BOOKMARK_LIST_PATH, bytes, origin: path });
  return { path, kind, format: tree.format, files: [file], warnings: tree.warnings, tree };
}

function withHash({ path, bytes, origin }: PackageFile): HashedFile {
  return { path, sha256: sha256(bytes), read: () => bytes, origin };
}
