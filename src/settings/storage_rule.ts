import { basename, dirname, join } from "node:path";
import { assertKnownFormat, UserError } from "../base/errors.ts";
import { exists, listDirectory, realPath, selfAndAncestors } from "../base/storage/files.ts";
import { isRecord, readJsonFile, writeJsonFile } from "../base/storage/json.ts";
import { type Folders, savedFolders } from "./folders.ts";
import { type Locations, usualIndex } from "./locations.ts";
import {
  covers,
  isVacant,
  MARKER,
  placesAround,
  placesFor,
  placesInUse,
  type Purpose,
  TITLES,
} from "./own_places.ts";

export type ForeignTree = "plugin_directory" | "browser_profile" | "canvas_package";

const TREE_TESTS: [ForeignTree, (directory: string) => boolean][] = [
  ["plugin_directory", isPlugin],
  ["browser_profile", isBrowserProfile],
  ["canvas_package", isCanvasPackage],
];

/** The folder around `path` that another program owns and may replace, if there is one. */
export function foreignTreeOf(path: string): { kind: ForeignTree; root: string } | undefined {
  for (const root of selfAndAncestors(realPath(path))) {
    const kind = TREE_TESTS.find(([, matches]) => unlessDenied(() => matches(root)))?.[0];
    if (kind) return { kind, root };
  }
}

/** A place that a caller has chosen. `subject` is how the caller named it, such as `--db`. */
export interface Choice {
  purpose: Purpose;
  path: string;
  subject: string;
}

/**
 * The storage rule for a chosen place: it is storable, it lies in none of our other stores, and it
 * takes in none of them. `folders` are those that it must keep clear of.
 */
export function assertChoosable(
  locations: Locations,
  { purpose, path, subject }: Choice,
  folders: Partial<Folders> = savedFolders(locations),
): void {
  const wanted = placesFor(purpose, path);
  const others = placesInUse(locations, folders).filter(({ owner }) => owner !== purpose);
  const refuse = (conflict: string): never => {
    throw new UserError(`${subject} (${path}) ${conflict}. ${cureFor(subject, path)}`);
  };
  const outer = [...others, ...placesAround(path)].find((place) => covers(place, wanted[0]!.path));
  if (outer) refuse(`is in the way of ${TITLES[outer.owner]}, at ${outer.path}`);
  const inner = others.find((other) => wanted.some((place) => covers(place, other.path)));
  if (inner) refuse(`would take in ${inner.path}, which is kept for ${TITLES[inner.owner]}`);
  assertStorable(path, subject);
}

/**
 * Says how to choose another place. An earlier release that did not check may have saved the
 * setting and filled its folder already.
 */
function cureFor(subject: string, path: string): string {
  if (!subject.endsWith(".directory")) return "Choose another place.";
  const move = exists(join(path, MARKER))
    ? " If its files are there already, move that folder too."
    : "";
  return `Choose another folder with \`bookmark-research config set ${subject}=DIR\`.${move}`;
}

/** The storage rule for the folder that a section of the settings names. */
export function assertFolderChoosable(
  locations: Locations,
  section: keyof Folders,
  folders: Folders = savedFolders(locations),
): void {
  const choice = { purpose: section, path: folders[section], subject: `${section}.directory` };
  assertChoosable(locations, choice, folders);
}

/**
 * The storage rule for the settings, the credentials or the index. Where a saved folder collides
 * with a file that exists, or with the usual index, it is the folder that gets refused.
 */
export function assertFileChoosable(locations: Locations, choice: Choice): void {
  const isSettled = exists(choice.path) || choice.path === usualIndex(locations.data);
  assertChoosable(locations, choice, isSettled ? {} : savedFolders(locations));
}

/** Nothing that we write lies in a snapshot, a plugin, a browser profile or a canvas. */
export function assertStorable(path: string, subject: string): void {
  const snapshot = selfAndAncestors(realPath(path)).find(isSnapshot);
  if (snapshot) {
    throw new UserError(
      `${subject} (${path}) lies inside the snapshot ${snapshot}, which could then no longer be ` +
        "restored. Choose a place outside it.",
    );
  }
  const tree = foreignTreeOf(path);
  if (!tree) return;
  throw new UserError(
    `${subject} (${path}) lies inside the ${tree.kind.replace("_", " ")} ${tree.root}, ` +
      "which its owner may replace. Choose a place outside it.",
  );
}

export type StoreKind = "archive" | "wiki";

const MARKER_VERSION = 1;

/** The archive and the Wiki take only a folder that is new, empty or already theirs. */
export function assertClaimable(directory: string, store: StoreKind): void {
  const subject = `${store}.directory`;
  assertStorable(directory, subject);
  // Listed before the marker is read: whoever fills the folder meanwhile writes the marker first.
  const empty = isVacant(directory);
  const marker = readJsonFile(join(directory, MARKER));
  if (isRecord(marker) && marker.store === store) {
    return assertKnownFormat(directory, marker.format_version, MARKER_VERSION);
  }
  if (empty && marker === undefined) return;
  throw new UserError(
    `${subject} (${directory}) already holds other files. Choose a new or empty folder.`,
  );
}

/** Checks the folder, then creates it and marks it as that store's. */
export function claimDirectory(locations: Locations, directory: string, store: StoreKind): void {
  const subject = directory === locations.wikiRoot ? "--directory" : `${store}.directory`;
  assertChoosable(locations, { purpose: store, path: directory, subject });
  assertClaimable(directory, store);
  const marker = join(directory, MARKER);
  if (!exists(marker)) writeJsonFile(marker, { store, format_version: MARKER_VERSION });
}

function isSnapshot(directory: string): boolean {
  return basename(directory) === "package" && /^v-[0-9a-f]{64}$/.test(basename(dirname(directory)));
}

function isPlugin(directory: string): boolean {
  return [".codex-plugin", ".claude-plugin"]
    .some((folder) => exists(join(directory, folder, "plugin.json")));
}

/**
 * A profile is known by a pair of files, since a folder of downloads may well hold a single file
 * that was copied from one.
 */
const PROFILE_SIGNS = [
  ["Preferences", "Bookmarks"],
  ["Preferences", "History"],
  ["Preferences", "AccountBookmarks"],
  ["Local State", "Default"],
  ["places.sqlite", "prefs.js"],
  ["places.sqlite", "times.json"],
  ["Bookmarks.plist", "History.db"],
];

function isBrowserProfile(directory: string): boolean {
  return PROFILE_SIGNS.some((names) => names.every((name) => exists(join(directory, name))));
}

const SECTION_FOLDERS = [
  ...["Permanent", "Permanent Sections", "Permanent Bookmarks", "永久栏目", "永久书签"],
  ...["Temporary", "Temporary Sections", "临时栏目"],
];

function isCanvasPackage(directory: string): boolean {
  return SECTION_FOLDERS.some((folder) => holdsSectionFile(join(directory, folder), 2));
}

function holdsSectionFile(directory: string, levelsBelow: number): boolean {
  return listDirectory(directory).some((entry) => {
    const path = join(directory, entry.name);
    if (entry.isDirectory) return levelsBelow > 0 && holdsSectionFile(path, levelsBelow - 1);
    return entry.isFile && /\.(json|md)$/i.test(path) &&
      /"format"\s*:\s*"bookmark-canvas-section"/.test(Deno.readTextFileSync(path));
  });
}

/** A folder that we may not look into is not one that we could write into by mistake. */
function unlessDenied(test: () => boolean): boolean {
  try {
    return test();
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return false;
    throw error;
  }
}
