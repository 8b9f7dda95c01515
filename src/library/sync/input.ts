import { basename, join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { sha256 } from "../../base/hash.ts";
import { statOf } from "../../base/storage/files.ts";
import { clip, compareText } from "../../base/text/strings.ts";
import { isProfile } from "../../formats/browsers/files.ts";
import { readCanvasDirectory } from "../../formats/canvas/directory.ts";
import { readCanvasFile } from "../../formats/canvas/file.ts";
import type { CanvasPackage, PackageFile } from "../../formats/canvas/package.ts";
import { isCanvasFolder } from "../../formats/canvas/recognise.ts";
import type { ChosenColumns } from "../../formats/files/columns.ts";
import { STANDARD_INPUT } from "../../formats/files/input_file.ts";
import { assertWithinLimits } from "../../formats/files/limits.ts";
import { joinTrees, type Part } from "../../formats/tree/merge.ts";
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

/** Tells a folder's kind by what is in it. A file is a `file` until it has been read. */
export function guessKind(path: string): InputKind {
  const info = statOf(path);
  if (!info) throw new UserError(`${path} does not exist. Check the path.`);
  if (info.isDirectory) {
    if (isProfile(path)) return "browser";
    return isSnapshotPath(path) || isCanvasFolder(path) ? "directory" : "folder";
  }
  if (info.isFile) return "file";
  throw new UserError(`${path} is neither a file nor a folder. Pipe it into \`sync -\` instead.`);
}

/** `hashes` holds the SHA-256 of the files of a directory that need not be read again. */
export async function readInput(
  path: string,
  kind: InputKind,
  hashes: Map<string, string>,
  columns: ChosenColumns,
): Promise<Input> {
  if (kind === "folder") {
    const { readBookmarkFolder } = await import("../../formats/read.ts");
    return treeInput(path, kind, await readBookmarkFolder(path, columns));
  }
  if (kind === "browser") {
    const { readProfile } = await import("../../formats/read_profile.ts");
    return treeInput(path, kind, await readProfile(path));
  }
  if (kind === "directory") {
    return isSnapshotPath(path) ? readSnapshot(path) : readDirectory(path, hashes);
  }
  assertWithinLimits([{ path, size: Deno.statSync(path).size }], path);
  const bytes = Deno.readFileSync(path);
  return ownFormatIn(bytes, path) ?? treeInput(
    path,
    "file",
    await (await import("../../formats/read.ts")).readBookmarkFile(path, bytes, columns),
  );
}

/** Reads what came through a pipe. */
export async function readPiped(bytes: Uint8Array, columns: ChosenColumns): Promise<Input> {
  const { readBookmarkBytes } = await import("../../formats/read.ts");
  const origin = "(standard input)";
  const file = { origin, name: STANDARD_INPUT, bytes, columns };
  return ownFormatIn(bytes, origin) ?? treeInput(origin, "file", await readBookmarkBytes(file));
}

/** Reads several files or folders as one input. Its `path` only names them, and leads nowhere. */
export async function readTogether(paths: string[], columns: ChosenColumns): Promise<Input> {
  const parts: Part[] = [];
  for (const path of paths) {
    const { tree } = await readInput(path, guessKind(path), new Map(), columns);
    if (!tree) throw new UserError(`${path} is a canvas, which needs a source of its own.`);
    parts.push({ name: basename(path), tree });
  }
  const origin = `(${clip(parts.map(({ name }) => name).join(", "), 200)})`;
  return treeInput(origin, "file", joinTrees(parts, origin, "mixed"));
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

/** A canvas, or the list of bookmarks from one of our snapshots. */
function ownFormatIn(bytes: Uint8Array, path: string): Input | undefined {
  if (isBookmarkList(bytes)) return treeInput(path, "file", decodeBookmarkList(bytes, path), bytes);
  const canvas = readCanvasFile(bytes, path);
  return canvas && canvasInput(path, canvas);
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
