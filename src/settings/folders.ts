import { join, resolve } from "node:path";
import { isRecord, readJsonFile } from "../base/storage/json.ts";
import { expandHome, type Locations } from "./locations.ts";

const DEFAULT_NAMES = { archive: "knowledge", wiki: "wiki", output: "research" };

/** The absolute `directory` of each section of the settings that has one. */
export type Folders = Record<keyof typeof DEFAULT_NAMES, string>;

/** Where saved settings put the folders. A value that is no text counts as unset. */
export function foldersOf(saved: unknown, { data, home }: Locations): Folders {
  const folder = (section: keyof Folders): string => {
    const { directory } = isRecord(saved) && isRecord(saved[section]) ? saved[section] : {};
    return typeof directory === "string"
      ? resolve(expandHome(directory, home))
      : join(data, DEFAULT_NAMES[section]);
  };
  return { archive: folder("archive"), wiki: folder("wiki"), output: folder("output") };
}

/** The folders in force. Broken settings give the defaults, since they must not stop a sync. */
export function savedFolders(locations: Locations): Folders {
  try {
    return foldersOf(readJsonFile(locations.config), locations);
  } catch {
    return foldersOf({}, locations);
  }
}
