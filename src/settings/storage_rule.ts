import { assertKnownFormat, UserError } from "../base/errors.ts";
import {
  exists,
  listDirectory,
  realPath,
  selfAndAncestors,
  statOf,
} from "../base/storage/files.ts";
import { isRecord, readJsonFile, writeJsonFile } from "../base/storage/json.ts";
import { join } from "../base/storage/path.ts";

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

/** The storage rule: nothing that we write lies in a plugin, a browser profile or a canvas. */
export function assertStorable(path: string, subject: string): void {
  const tree = foreignTreeOf(path);
  if (!tree) return;
  throw new UserError(
    `${subject} (${path}) lies inside the ${tree.kind.replace("_", " ")} ${tree.root}, ` +
      "which its owner may replace. Choose a place outside it.",
  );
}

export type StoreKind = "archive" | "wiki";

const MARKER = ".bookmark-research.json";
const MARKER_VERSION = 1;
const CLUTTER = /^(\.DS_Store|Thumbs\.db|desktop\.ini|\.obsidian|\.git|\.[0-9a-f]{12}\.tmp)$/;

/** The archive and the Wiki take only a folder that is new, empty or already theirs. */
export function assertClaimable(directory: string, store: StoreKind): void {
  const subject = `${store}.directory`;
  assertStorable(directory, subject);
  // Listed before the marker is read: whoever fills the folder meanwhile writes the marker first.
  const empty = statOf(directory)?.isDirectory !== false &&
    listDirectory(directory).every(({ name }) => CLUTTER.test(name));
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
export function claimDirectory(directory: string, store: StoreKind): void {
  assertClaimable(directory, store);
  const marker = join(directory, MARKER);
  if (!exists(marker)) writeJsonFile(marker, { store, format_version: MARKER_VERSION });
}

function isPlugin(directory: string): boolean {
  return [".codex-plugin", ".claude-plugin"]
    .some((folder) => exists(join(directory, folder, "plugin.json")));
}

/** Two files each, since a folder of downloads may well hold one copied from a profile. */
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
