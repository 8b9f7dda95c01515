import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { isMissing } from "../errors.ts";
import { randomHex } from "../hash.ts";

/** Runs a file operation, and gives `undefined` if its path does not exist. */
export function unlessMissing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** What is at a path, following symlinks, or `undefined`. */
export function statOf(path: string): Deno.FileInfo | undefined {
  return unlessMissing(() => Deno.statSync(path));
}

export function exists(path: string): boolean {
  return statOf(path) !== undefined;
}

/** A folder's entries by name; none if there is no such folder. */
export function listDirectory(path: string): Deno.DirEntry[] {
  const entries = unlessMissing(() => [...Deno.readDirSync(path)]) ?? [];
  return entries.sort((a, b) => a.name < b.name ? -1 : 1);
}

/** Creates a folder and its parents, for the owner only: bookmarks are private. */
export function ensureDirectory(path: string): void {
  Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Removes a file or a whole tree, if it is there. */
export function removeTree(path: string): void {
  unlessMissing(() => Deno.removeSync(path, { recursive: true }));
}

/** Writes a new file and flushes it to the disk. */
export function writeDurably(path: string, content: string | Uint8Array, mode = 0o600): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  using file = Deno.openSync(path, { write: true, createNew: true, mode });
  writeAll(file, bytes);
  file.syncDataSync();
}

/** Replaces a file so that a reader, or a crash, sees the old content or the new, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array, mode = 0o600): void {
  ensureDirectory(dirname(path));
  const draft = join(dirname(path), `.${randomHex(12)}.tmp`);
  try {
    writeDurably(draft, content, mode);
    Deno.renameSync(draft, path);
  } catch (error) {
    removeTree(draft);
    throw error;
  }
}

export function writeAll(
  target: { writeSync(bytes: Uint8Array): number },
  bytes: Uint8Array,
): void {
  for (let written = 0; written < bytes.length;) {
    written += target.writeSync(bytes.subarray(written));
  }
}

/** The absolute path with symlinks resolved, also when its last parts do not exist yet. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  const real = unlessMissing(() => Deno.realPathSync(absolute));
  if (real !== undefined) return real;
  // The path may be a dangling symlink, or a file that another process has just made.
  const isLink = unlessMissing(() => Deno.lstatSync(absolute))?.isSymlink;
  const danglingTarget = isLink ? Deno.readLinkSync(absolute) : undefined;
  const parent = dirname(absolute);
  if (parent === absolute) return absolute;
  return danglingTarget === undefined
    ? join(realPath(parent), basename(absolute))
    : realPath(resolve(realPath(parent), danglingTarget));
}

/** Whether `path` is `directory` or lies below it. Compares names only; see {@link realPath}. */
export function isWithin(directory: string, path: string): boolean {
  const route = relative(directory, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** The path itself, then each folder above it up to the root. */
export function* selfAndAncestors(path: string): Generator<string> {
  for (let current = path;; current = dirname(current)) {
    yield current;
    if (dirname(current) === current) return;
  }
}
