import { basename } from "node:path";
import { UserError } from "../../base/errors.ts";
import { realPath, statOf } from "../../base/storage/files.ts";
import type { ChosenColumns } from "./columns.ts";
import { MAX_FILE_BYTES } from "./limits.ts";

/** A file's content, from the disk or from a ZIP. */
export interface InputFile {
  /** How messages name it. */
  origin: string;
  /** Its own name, behind any symlink. */
  name: string;
  bytes: Uint8Array;
  /** The columns that the user named, in case it is a table. */
  columns?: ChosenColumns;
  /** Set for a file in a ZIP or a folder, which the user did not pick by itself. */
  isOneOfMany?: boolean;
  /** Takes a file that came with it in a ZIP or a folder, by a path from its own place. */
  beside?(path: string): Uint8Array | undefined;
}

/** The `name` of what comes through a pipe. */
export const STANDARD_INPUT = "-";

export function loadFile(path: string, bytes?: Uint8Array): InputFile {
  assertReadable(path);
  return { origin: path, name: basename(realPath(path)), bytes: bytes ?? Deno.readFileSync(path) };
}

/** The files whose content a read of `path` depends on. They need not exist. */
export function filesToWatch(path: string): string[] {
  return /\.(?:sqlite3?|db)$/i.test(path) ? [path, `${path}-wal`] : [path];
}

/** Refuses, before any of it is read, what is missing, too large, or would never end. */
export function assertReadable(path: string): void {
  const info = statOf(path);
  if (!info) throw new UserError(`${path} does not exist. Check the path.`);
  if (!info.isFile) throw new UserError(`${path} is not a regular file. Name a bookmark file.`);
  assertWithinSize(path, info.size);
}

export function assertWithinSize(origin: string, size: number): void {
  if (size <= MAX_FILE_BYTES) return;
  throw new UserError(
    `${origin} holds more than ${MAX_FILE_BYTES / 2 ** 20} MiB, the limit for one file. ` +
      "Export the bookmarks in parts.",
  );
}

/** Whether the bytes begin with an ASCII signature. */
export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}

export function damaged(origin: string, fault: string): UserError {
  return new UserError(
    `${origin} is damaged or half written: ${fault}. Export it again, or wait until it is saved.`,
  );
}
