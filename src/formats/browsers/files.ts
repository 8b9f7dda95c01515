import { join } from "node:path";
import { HOW_TO_GET_ACCESS, UserError } from "../../base/errors.ts";
import { statOf } from "../../base/storage/files.ts";

export const PLACES = "places.sqlite";
export const SAFARI_BOOKMARKS = "Bookmarks.plist";
export const ARC_SIDEBAR = "StorableSidebar.json";
/** A signed-in profile keeps the account's bookmarks apart, and may have only those. */
export const CHROMIUM_BOOKMARKS = ["Bookmarks", "AccountBookmarks"];

export type ProfileKind = "firefox" | "safari" | "arc" | "chromium";

/** For each kind of profile, the files that hold its bookmarks. */
const BOOKMARK_FILES: Record<ProfileKind, string[]> = {
  firefox: [PLACES, `${PLACES}-wal`],
  safari: [SAFARI_BOOKMARKS],
  arc: [ARC_SIDEBAR],
  chromium: [...CHROMIUM_BOOKMARKS, ...CHROMIUM_BOOKMARKS.map(encryptedName)],
};

/**
 * Chromium first writes this file beside the plain one, and in the last stage of its encryption in
 * place of it. Files without the `2` are left over from an earlier trial.
 */
export function encryptedName(plainName: string): string {
  return `Encrypted${plainName}2`;
}

export function describeEncryption(directory: string, plainName: string): string {
  return `${directory} keeps bookmarks in ${
    encryptedName(plainName)
  } only, which is not decrypted. ` +
    "Export them as HTML from the browser's bookmark manager, and sync that file.";
}

/** Whose profile a folder is. Chromium writes no `Bookmarks` until the first one is added. */
export function kindOfProfile(directory: string): ProfileKind | undefined {
  const holds = (name: string): boolean => mayBeFile(join(directory, name));
  const kinds = Object.keys(BOOKMARK_FILES) as ProfileKind[];
  if (/[\\/]Library[\\/]Safari$/.test(directory)) {
    return holds(SAFARI_BOOKMARKS) ? "safari" : undefined;
  }
  return kinds.find((kind) => BOOKMARK_FILES[kind].some(holds)) ??
    (holds("Preferences") ? "chromium" : undefined);
}

/** Whether a folder that the user named is a profile. One that is closed to us is an error. */
export function isProfile(directory: string): boolean {
  if (!kindOfProfile(directory)) return false;
  assertAccess(directory);
  return true;
}

/** A folder in which no profile can be made out is unreadable if we may not even list it. */
export function isReadable(directory: string): boolean {
  return kindOfProfile(directory)
    ? !profileFiles(directory).some((path) => isDenied(() => Deno.openSync(path).close()))
    : !isDenied(() => [...Deno.readDirSync(directory)]);
}

function isDenied(operation: () => unknown): boolean {
  try {
    operation();
    return false;
  } catch (error) {
    return error instanceof Deno.errors.PermissionDenied;
  }
}

export function assertAccess(directory: string): void {
  if (isReadable(directory)) return;
  throw new UserError(`Access to ${directory} is denied. ${HOW_TO_GET_ACCESS}`, {
    code: "permission_denied",
    subject: directory,
  });
}

/** The files to watch for changes. Some may not exist, and browsers replace them by renaming. */
export function profileFiles(directory: string): string[] {
  const kind = kindOfProfile(directory);
  const names = kind ? BOOKMARK_FILES[kind] : Object.values(BOOKMARK_FILES).flat();
  return names.map((name) => join(directory, name));
}

/** macOS will not even say whether Safari's file is there. `assertAccess` then tells the user why. */
function mayBeFile(path: string): boolean {
  try {
    return statOf(path)?.isFile === true;
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return true;
    throw error;
  }
}
