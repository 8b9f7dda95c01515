import { basename, join, relative, sep } from "node:path";
import {
  exists,
  isWithin,
  listDirectory,
  realPath,
  selfAndAncestors,
  statOf,
} from "../base/storage/files.ts";
import { isRecord, readJsonFile } from "../base/storage/json.ts";
import type { Folders } from "./folders.ts";
import { type Locations, usualIndex } from "./locations.ts";

/** What a caller can choose a place for. `output` holds tasks; `export` is any other product. */
export type Purpose = "settings" | "credentials" | "index" | keyof Folders | "export";

/** A file or folder that one of our stores needs, whether or not it is there yet. */
export interface Place {
  owner: keyof typeof TITLES;
  path: string;
  /**
   * In a folder that can be shared, these names are ours. If this is absent, the whole place is
   * ours.
   */
  names?: RegExp;
}

export const TITLES = {
  settings: "the settings",
  credentials: "the credential file",
  index: "an index and its snapshots",
  archive: "an archive of pages",
  wiki: "a Wiki",
  output: "research tasks",
  task: "a research task",
  export: "an export",
  data: "the program's own records",
};

/** The file by which the archive or the Wiki knows its folder. */
export const MARKER = ".bookmark-research.json";

const CLUTTER = /^(\.DS_Store|Thumbs\.db|desktop\.ini|\.obsidian|\.git|\.[0-9a-f]{12}\.tmp)$/;

const SQLITE_SUFFIXES = ["-journal", "-wal", "-shm"];
const INDEX_SUFFIXES = [...SQLITE_SUFFIXES, ".sources", ".checks", ".writer"];

/**
 * People keep folders of their own in the data folder, so only these names are taken there. The
 * list is closed: every new store goes below `stores/`, and is protected by that.
 */
const DATA_NAMES = [
  "stores",
  "service-runs",
  "installations",
  "readiness",
  "cooldowns",
  ...["", ".lock"].map((suffix) => `research-locations.json${suffix}`),
  ...["", ...SQLITE_SUFFIXES].map((suffix) => `raw-library.sqlite3${suffix}`),
];

const TASK_FOLDER = /^r-[0-9a-f]{16}$/;
const NAMES_INSIDE = {
  archive: /^(\.bookmark-research\.json|pages|sources|captures\.sqlite3.*)$/,
  wiki: /^(\.bookmark-research\.json|\.lock|pages|revisions|index\.(md|json)|log\.md)$/,
  task: /^(evidence|operations|external-runs|state\.sqlite3.*|.*\.json|report\.(md|html))$/,
};

/** Every place that this set-up uses, with the given folders in force. */
export function placesInUse(locations: Locations, folders: Partial<Folders>): Place[] {
  const { config, credentials, database, data } = locations;
  return [
    ...placesFor("settings", config),
    ...placesFor("credentials", credentials),
    ...[...new Set([database, usualIndex(data)])]
      .flatMap((index) => placesFor("index", index)),
    ...DATA_NAMES.map((name): Place => ({ owner: "data", path: resolved(join(data, name)) })),
    ...Object.entries(folders).flatMap(([purpose, path]) => placesFor(purpose as Purpose, path)),
  ];
}

/** The places that choosing `path` for a purpose would take up. */
export function placesFor(owner: Purpose, chosen: string): Place[] {
  const path = resolved(chosen);
  switch (owner) {
    case "export":
      return [{ owner, path }];
    case "output":
      return [{ owner, path, names: TASK_FOLDER }];
    case "archive":
    case "wiki":
      // The store takes only a vacant folder, so until its first write nothing else may go there.
      return [{
        owner,
        path,
        names: orUndefined(() => isVacant(path)) ? undefined : NAMES_INSIDE[owner],
      }];
    default: {
      // Some companions of a symlinked file lie beside the link, and others beside its target.
      const companions = [...new Set([chosen, path])].flatMap((file) =>
        (owner === "index" ? INDEX_SUFFIXES : [".lock"]).map((suffix) => resolved(file + suffix))
      );
      return [path, ...companions].map((path) => ({ owner, path }));
    }
  }
}

/** The stores around a path that show on the disk, which may be those of another set-up. */
export function placesAround(chosen: string): Place[] {
  return [...selfAndAncestors(resolved(chosen))].flatMap((path): Place[] => {
    const name = folded(basename(path));
    if (TASK_FOLDER.test(name)) return [{ owner: "task", path, names: NAMES_INSIDE.task }];
    const suffix = INDEX_SUFFIXES.find((suffix) => name.endsWith(suffix));
    if (suffix && exists(`${path.slice(0, -suffix.length)}.writer`)) {
      return [{ owner: "index", path }];
    }
    const owner = markedAs(path);
    return owner ? [{ owner, path, names: NAMES_INSIDE[owner] }] : [];
  });
}

/** Whether writing at `path`, which has no symlinks left, would disturb a place. */
export function covers(place: Place, path: string): boolean {
  const [outer, inner] = [folded(place.path), folded(path)];
  if (!isWithin(outer, inner)) return false;
  return place.names?.test(relative(outer, inner).split(sep)[0]!) ?? true;
}

/** Whether a folder is absent, or holds only what file managers and editors leave behind. */
export function isVacant(directory: string): boolean {
  return statOf(directory)?.isDirectory !== false &&
    listDirectory(directory).every(({ name }) => CLUTTER.test(name));
}

/** Many disks ignore case and the form of accents, and a folder may be copied to such a disk. */
function folded(path: string): string {
  return path.normalize("NFC").toLowerCase();
}

function markedAs(directory: string): "archive" | "wiki" | undefined {
  const marker = orUndefined(() => readJsonFile(join(directory, MARKER)));
  const store = isRecord(marker) ? marker.store : undefined;
  return store === "archive" || store === "wiki" ? store : undefined;
}

function resolved(path: string): string {
  return orUndefined(() => realPath(path)) ?? path;
}

/** A store that cannot be read reports that when it is used, and must not stop the others. */
function orUndefined<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
