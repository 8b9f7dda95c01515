import { join } from "node:path";
import { messageOf, UserError } from "../base/errors.ts";
import { say, typedAs } from "../base/message.ts";
import { exists, listDirectory } from "../base/storage/files.ts";
import {
  ARC_SIDEBAR,
  assertAccess,
  CHROMIUM_BOOKMARKS,
  describeEncryption,
  encryptedName,
  kindOfProfile,
  PLACES,
  type ProfileKind,
  SAFARI_BOOKMARKS,
} from "./browsers/files.ts";
import { readContent } from "./detect.ts";
import { loadFile } from "./files/input_file.ts";
import { mergeItems } from "./tree/merge.ts";
import type { BookmarkTree } from "./tree/tree.ts";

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
  assertAccess(directory);
  const kind = kindOfProfile(directory);
  if (!kind) {
    throw new UserError(
      say`${directory} holds no browser profile.
        ${typedAs("list_browsers", "`bookmark-research browsers`")} shows those on this machine.`,
    );
  }
  return await READERS[kind](directory);
}

async function readChromiumProfile(directory: string): Promise<BookmarkTree> {
  const holds = (name: string): boolean => exists(join(directory, name));
  const plainFiles = CHROMIUM_BOOKMARKS.filter(holds);
  const encryptedFiles = CHROMIUM_BOOKMARKS
    .filter((name) => !plainFiles.includes(name) && holds(encryptedName(name)));
  const encryption = encryptedFiles.map((name) => describeEncryption(directory, name));
  if (encryption[0] && plainFiles.length === 0) throw new UserError(encryption[0]);
  const trees: BookmarkTree[] = [];
  for (const name of plainFiles) {
    const tree = await readContent(loadFile(join(directory, name)));
    for (const record of tree.skipped) record.position = `${name}: ${record.position}`;
    trees.push(tree);
  }
  return {
    format: "chromium-json",
    items: mergeItems(trees.map((tree) => tree.items)),
    skipped: trees.flatMap((tree) => tree.skipped),
    warnings: [
      ...trees.flatMap((tree) => tree.warnings),
      ...encryption.map((reason) => `The results may be incomplete: ${reason}`),
    ],
    freeFormPath: trees.find((tree) => tree.freeFormPath)?.freeFormPath,
    encryptedFiles,
  };
}

async function readFirefoxProfile(directory: string): Promise<BookmarkTree> {
  const { readDatabaseFile } = await import("./sqlite/read.ts");
  try {
    return await readDatabaseFile(join(directory, PLACES));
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
