import { dirname, join } from "node:path";
import { exists, listDirectory, removeTree } from "../../base/storage/files.ts";
import { isLocked, tryLock } from "../../base/storage/lock.ts";

const PREFIX = "bookmark-research-places-";
const DATABASE = "places.sqlite";
const LOCK = "lock";

/**
 * Lends a path for a copy of a database, in a temporary folder that only this user can
 * open. The copy may hold browsing history, so it is deleted afterwards, and so are any that a killed
 * process left behind.
 */
export function withPrivateCopy<Result>(work: (copy: string) => Result): Result {
  const folder = Deno.makeTempDirSync({ prefix: PREFIX });
  try {
    using _inUse = tryLock(join(folder, LOCK));
    sweep(dirname(folder));
    return work(join(folder, DATABASE));
  } finally {
    removeTree(folder);
  }
}

function sweep(temporary: string): void {
  for (const { name, isDirectory } of attempt(() => listDirectory(temporary)) ?? []) {
    if (!isDirectory || !name.startsWith(PREFIX)) continue;
    const folder = join(temporary, name);
    // The lock is taken before the copy is made, so a copy with a free lock has no living owner.
    attempt(() => {
      if (exists(join(folder, DATABASE)) && !isLocked(join(folder, LOCK))) removeTree(folder);
    });
  }
}

/** Another user's folders are closed to us, and are no reason to fail an import. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
