import { dirname } from "node:path";
import { isWithin, realPath, selfAndAncestors, statOf } from "../../base/storage/files.ts";

interface Watch {
  folder: string;
  recursive: boolean;
}

/**
 * Calls back when something happens to any of a set of paths. Each is watched from the folder above
 * it as well, since a watch on the path itself ends when a rename replaces it.
 */
export class FileEvents implements Disposable {
  readonly #onEvent: () => void;
  readonly #open = new Map<string, Deno.FsWatcher>();
  #paths: string[] = [];

  constructor(onEvent: () => void) {
    this.#onEvent = onEvent;
  }

  /**
   * Watches these files and folders from now on, and says whether all could be watched. Call it
   * again after an event: they may be new.
   *
   * `databaseFolders` are never watched. Deno opens the file of each event to compare it, and closing
   * it drops every lock that SQLite holds on that file in this process.
   */
  follow(paths: string[], databaseFolders: string[]): boolean {
    this.#paths = paths;
    const needed = paths.flatMap(watchesFor);
    const safe = needed.filter((watch) => !databaseFolders.some((folder) => covers(watch, folder)));
    this.#renew(safe);
    return safe.length === needed.length;
  }

  #renew(watches: Watch[]): void {
    const wanted = new Map(watches.map((watch) => [identityOf(watch), watch]));
    // Watches on one folder share a handle in the system, so all are renewed when any changes.
    if (wanted.size === this.#open.size && wanted.keys().every((key) => this.#open.has(key))) {
      return;
    }
    this[Symbol.dispose]();
    for (const [key, { folder, recursive }] of wanted) {
      const watcher = Deno.watchFs(folder, { recursive });
      this.#open.set(key, watcher);
      void this.#listen(key, watcher);
    }
  }

  [Symbol.dispose](): void {
    for (const watcher of this.#open.values()) watcher.close();
    this.#open.clear();
  }

  async #listen(key: string, watcher: Deno.FsWatcher): Promise<void> {
    try {
      for await (const event of watcher) if (this.#matters(event)) this.#onEvent();
    } catch {
      // The next `follow` opens it again.
      if (this.#open.get(key) === watcher) this.#open.delete(key);
    }
  }

  #matters({ kind, paths, flag }: Deno.FsEvent): boolean {
    if (kind === "access") return false;
    return flag === "rescan" ||
      paths.some((at) => this.#paths.some((path) => isWithin(path, at) || isWithin(at, path)));
  }
}

function watchesFor(path: string): Watch[] {
  const above = selfAndAncestors(dirname(path)).find((folder) => statOf(folder)?.isDirectory);
  return [
    ...above ? [{ folder: above, recursive: false }] : [],
    ...statOf(path)?.isDirectory ? [{ folder: path, recursive: true }] : [],
  ];
}

function covers({ folder, recursive }: Watch, other: string): boolean {
  const [watched, real] = [realPath(folder), realPath(other)];
  return recursive ? isWithin(watched, real) : watched === real;
}

/** Differs for a folder that was replaced by another of the same name. */
function identityOf({ folder, recursive }: Watch): string {
  const info = statOf(folder);
  return JSON.stringify([folder, recursive, info?.ino, info?.birthtime]);
}
