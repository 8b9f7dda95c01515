import { HOW_TO_READ_SAFARI, UserError } from "../../base/errors.ts";
import { statOf } from "../../base/storage/files.ts";
import { join } from "../../base/storage/path.ts";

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
  chromium: [...CHROMIUM_BOOKMARKS, "EncryptedAccountBookmarks"],
};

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
  const kind = kindOfProfile(directory);
  if (kind) assertAccess(directory, kind);
  return kind !== undefined;
}

export function isReadable(directory: string): boolean {
  return profileFiles(directory).every((path) => {
    try {
      Deno.openSync(path).close();
      return true;
    } catch (error) {
      return !(error instanceof Deno.errors.PermissionDenied);
    }
  });
}

export function assertAccess(directory: string, kind: ProfileKind): void {
  if (isReadable(directory)) return;
  throw new UserError(
    kind === "safari"
      ? `macOS denies access to ${directory}. ${HOW_TO_READ_SAFARI}`
      : `Access to ${directory} is denied. Check who may read it.`,
  );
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
