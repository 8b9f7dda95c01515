// A stamp is the sizes, times and inodes of an input's files. Comparing two of them shows whether the
// input has changed, without reading it.
import { basename, join } from "node:path";
import { statOf } from "../../base/storage/files.ts";
import { profileFiles } from "../../formats/browsers/files.ts";
import { listCanvasDirectory } from "../../formats/canvas/directory.ts";
import { listFolder } from "../../formats/files/folder.ts";
import { filesToWatch } from "../../formats/files/input_file.ts";
import type { InputKind } from "../sources/registry.ts";

/** The stamp of an input that is gone, or holds none of the files that it should. */
export const EMPTY_STAMP = "{}";

// A second write within one tick of the file system's clock leaves a file's time as it was.
const USUAL_TICK_MS = 20;
/** For one that counts whole seconds, such as FAT. */
const COARSE_TICK_MS = 2000;
/** Deno gives the time of a file's last change of status, which nobody can set, in whole seconds. */
const CHANGE_TICK_MS = 1000 + USUAL_TICK_MS;

export interface TakenStamp {
  stamp: string;
  stamped_at: number;
}

type FileStats = Record<string, [size: number, modified: number, changed: number, inode: number]>;

/** An input's stamp, as text to compare. No file is opened to take it. */
export function stampOf(path: string, kind: InputKind): string {
  return JSON.stringify(statFiles(path, kind));
}

/** A stamp that any later ordinary write will change, and when it was taken. Take it before reading. */
export async function settledStampOf(path: string, kind: InputKind): Promise<TakenStamp> {
  const stats = statFiles(path, kind);
  const now = Date.now();
  const waitMs = Object.values(stats).reduce((longest, [, modified, changed]) => {
    const tick = modified % 1000 === 0 ? COARSE_TICK_MS : USUAL_TICK_MS;
    // Whatever dated this file back, as unzip and rsync do, may give the next one the same date.
    const [since, span] = modified < changed - tick ? [changed, CHANGE_TICK_MS] : [modified, tick];
    return Math.abs(now - since) < span ? Math.max(longest, since + span - now) : longest;
  }, 0);
  if (waitMs > 0) await new Promise((resume) => setTimeout(resume, waitMs));
  return { stamp: JSON.stringify(stats), stamped_at: Date.now() };
}

/**
 * The files that are certainly as they were at an earlier stamp. As in Git, one that had only just
 * changed then is not among them: an edit that put its time back would have left no trace.
 */
export function untouchedFiles({ stamp, stamped_at }: TakenStamp, after: string): Set<string> {
  const earlier: FileStats = JSON.parse(stamp), later: FileStats = JSON.parse(after);
  return new Set(
    Object.entries(earlier).filter(([name, stat]) => {
      const [, , changed] = stat;
      return String(stat) === String(later[name]) && changed + CHANGE_TICK_MS <= stamped_at;
    }).map(([name]) => name),
  );
}

/**
 * A file stamped in the second of its last change may have been edited again in that second, with
 * its size kept and its time put back. Gives the time after which it should be read once more.
 */
export function doubtfulUntil({ stamp, stamped_at }: TakenStamp): number | undefined {
  const stats: FileStats = JSON.parse(stamp);
  const latest = Object.values(stats).reduce((time, [, , changed]) => Math.max(time, changed), 0);
  return latest + CHANGE_TICK_MS > stamped_at ? latest + CHANGE_TICK_MS : undefined;
}

/** The names of the files that were there when a stamp was taken. */
export function stampedFiles(stamp: string): string[] {
  return Object.keys(JSON.parse(stamp));
}

/** The files that differ between two stamps, and whether any of them is gone. */
export function compareStamps(before: string, after: string): { files: string[]; lost: boolean } {
  const earlier: FileStats = JSON.parse(before), later: FileStats = JSON.parse(after);
  const files = Object.keys({ ...earlier, ...later })
    .filter((name) => String(earlier[name]) !== String(later[name])).sort();
  return { files, lost: files.some((name) => !later[name]) };
}

/** Whether a file was added, removed or written. A mere copy or change of owner does not count. */
export function wasEdited(before: string, after: string): boolean {
  const contentOf = (stamp: string): string =>
    Object.entries(JSON.parse(stamp) as FileStats)
      .map(([name, [size, modified]]) => [name, size, modified].join()).sort().join();
  return contentOf(before) !== contentOf(after);
}

/** The files, or the whole folder, whose change matters. Some may not exist. */
export function followedPaths(path: string, kind: InputKind): string[] {
  if (kind === "directory" || kind === "folder") return [path];
  return kind === "browser" ? profileFiles(path) : filesToWatch(path);
}

function statFiles(path: string, kind: InputKind): FileStats {
  const listed = kind === "directory"
    ? listCanvasDirectory(path)
    : kind === "folder" && listFolder(path).files;
  const files = listed
    ? listed.map((file) => [file.path, join(path, file.path)] as const)
    : followedPaths(path, kind).map((file) => [basename(file), file] as const);
  const stats: FileStats = {};
  for (const [name, file] of files) {
    const info = statOf(file);
    if (info) stats[name] = [info.size, Number(info.mtime), Number(info.ctime), info.ino ?? 0];
  }
  return stats;
}
