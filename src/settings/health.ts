import { join } from "node:path";
import { messageOf } from "../base/errors.ts";
import { exists, listDirectory } from "../base/storage/files.ts";
import type { Context } from "./context.ts";
import { type Folders, savedFolders } from "./folders.ts";
import { assertFolderChoosable } from "./storage_rule.ts";

/** What `doctor` says of one store. Each area checks its own, and creates nothing to do so. */
export interface StoreHealth {
  store: string;
  path: string;
  /** `absent` is normal: a store appears on first use. */
  status: "ok" | "absent" | "problem";
  /** What it holds, or what is wrong and how to mend it. */
  detail?: string;
  /** Its size. `doctor` measures `path`, unless the check has given one. */
  bytes?: number;
}

/** Runs a check that says what the store holds, or throws what is wrong with it. */
export function examineStore(store: string, path: string, check: () => string): StoreHealth {
  if (!exists(path)) return { store, path, status: "absent" };
  try {
    return { store, path, status: "ok", detail: check() };
  } catch (error) {
    return { store, path, status: "problem", detail: messageOf(error) };
  }
}

/** A problem for each folder in the settings that breaks the storage rule, present or not. */
export function checkFolders({ locations }: Context): StoreHealth[] {
  return Object.entries(savedFolders(locations)).flatMap(([section, path]): StoreHealth[] => {
    try {
      assertFolderChoosable(locations, section as keyof Folders);
      return [];
    } catch (error) {
      return [{
        store: `${section}.directory`,
        path,
        status: "problem",
        detail: messageOf(error),
        bytes: 0,
      }];
    }
  });
}

/** The size of files and whole folders. A file that hard links share is counted once. */
export function sizeOf(paths: string[]): number {
  const sizes = new Map<string, number>();
  function visit(path: string, stat: typeof Deno.statSync): void {
    try {
      const { isDirectory, size, dev, ino } = stat(path);
      if (!isDirectory) sizes.set(ino ? `${dev} ${ino}` : path, size);
      else for (const { name } of listDirectory(path)) visit(join(path, name), Deno.lstatSync);
    } catch {
      // What is gone or unreadable adds nothing. The store's own check says if that is a fault.
    }
  }
  for (const path of paths) visit(path, Deno.statSync);
  return sizes.values().reduce((sum, size) => sum + size, 0);
}
