import { messageOf, UserError } from "../../base/errors.ts";
import { exists, listDirectory } from "../../base/storage/files.ts";
import { join } from "../../base/storage/path.ts";
import { readContent } from "../detect.ts";
import { loadFile } from "../files/source_file.ts";
import { mergeItems } from "../tree/merge.ts";
import type { BookmarkTree } from "../tree/tree.ts";
import {
  ARC_SIDEBAR,
  assertAccess,
  CHROMIUM_BOOKMARKS,
  kindOfProfile,
  PLACES,
  type ProfileKind,
  SAFARI_BOOKMARKS,
} from "./files.ts";

type ProfileReader = (directory: string) => Promise<BookmarkTree>;

const READERS: Record<ProfileKind, ProfileReader> = {
  chromium: readChromiumProfile,
  firefox: readFirefoxProfile,
  safari: (directory) => readContent(loadFile(join(directory, SAFARI_BOOKMARKS))),
  arc: (directory) => readContent(loadFile(join(directory, ARC_SIDEBAR))),
};

/** The bookmarks of a profile, which may be none. The browser can stay open; nothing is written. */
export async function readProfile(
  directory: string,
): Promise<BookmarkTree> {
  const kind = kindOfProfile(directory);
  if (!kind) {
    throw new UserError(
      `${directory} holds no browser profile. list_browsers (\`bookmark-research browsers\`) ` +
        "shows those on this machine.",
    );
  }
  assertAccess(directory, kind);
  return await READERS[kind](directory);
}

async function readChromiumProfile(directory: string): Promise<BookmarkTree> {
  const trees: BookmarkTree[] = [];
  for (const name of CHROMIUM_BOOKMARKS.filter((name) => exists(join(directory, name)))) {
    const tree = await readContent(loadFile(join(directory, name)));
    for (const record of tree.skipped) record.position = `${name}: ${record.position}`;
    trees.push(tree);
  }
  return {
    format: "chromium-json",
    items: mergeItems(trees.map((tree) => tree.items)),
    skipped: trees.flatMap((tree) => tree.skipped),
    warnings: [...trees.flatMap((tree) => tree.warnings), ...encryptionWarnings(directory)],
  };
}

/** Chromium 156 writes `EncryptedBookmarks2` as a twin of `Bookmarks`, and that hides nothing. */
function encryptionWarnings(directory: string): string[] {
  const names = listDirectory(directory).map(({ name }) => name);
  return names.filter((name) => {
    const [, plain, version] = /^Encrypted(\w*Bookmarks)(\d*)$/.exec(name) ?? [];
    return plain && !(version && names.includes(plain));
  }).map((name) =>
    `This profile keeps bookmarks in ${name}, which is not decrypted, so the results may be ` +
    "incomplete. Export them as HTML from the browser's bookmark manager, and sync that file."
  );
}

async function readFirefoxProfile(directory: string): Promise<BookmarkTree> {
  const { readPlacesFile } = await import("../firefox/database.ts");
  try {
    return await readPlacesFile(join(directory, PLACES));
  } catch (error) {
    const backup = error instanceof UserError && await readNewestBackup(directory, error);
    if (backup) return backup;
    throw error;
  }
}

const BACKUP_NAME = /^bookmarks-(\d{4}-\d\d-\d\d).*\.json(?:lz4)?$/;

async function readNewestBackup(
  directory: string,
  cause: UserError,
): Promise<BookmarkTree | undefined> {
  const folder = join(directory, "bookmarkbackups");
  const name = listDirectory(folder).findLast(({ name }) => BACKUP_NAME.test(name))?.name;
  if (!name) return undefined;
  const tree = await readContent(loadFile(join(folder, name)));
  tree.warnings.unshift(
    `These are the bookmarks of ${BACKUP_NAME.exec(name)![1]}, from Firefox's newest backup. ` +
      messageOf(cause),
  );
  return tree;
}
