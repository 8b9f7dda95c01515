import { join, resolve } from "node:path";
import { exists, selfAndAncestors, statOf, unlessMissing } from "../../base/storage/files.ts";

const LOCKS = ["index.lock", "HEAD.lock", "packed-refs.lock", "shallow.lock"];

/** The Git directory of the work tree that holds `path`, found without running Git. */
export function findGitDirectory(path: string): string | undefined {
  for (const folder of selfAndAncestors(path)) {
    const marker = join(folder, ".git");
    const info = statOf(marker);
    if (info?.isDirectory) return marker;
    const linked = info?.isFile && /^gitdir:\s*(.+)/.exec(Deno.readTextFileSync(marker))?.[1];
    if (linked) return resolve(folder, linked.trim());
  }
}

/** The lock file that shows Git at work on the tree around `path`, if there is one. */
export function heldGitLock(path: string): string | undefined {
  const own = findGitDirectory(path);
  if (!own) return undefined;
  const common = unlessMissing(() => Deno.readTextFileSync(join(own, "commondir")).trim());
  return (common ? [own, resolve(own, common)] : [own])
    .flatMap((directory) => LOCKS.map((name) => join(directory, name))).find(exists);
}
