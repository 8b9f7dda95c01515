import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { listDirectory, statOf, unlessMissing } from "../../base/storage/files.ts";
import { compareText } from "../../base/text/strings.ts";
import { kindOfProfile } from "../browsers/files.ts";
import {
  assertFileCount,
  assertPathDepth,
  assertWithinLimits,
  MAX_FILE_BYTES,
} from "../files/limits.ts";
import { looksLikeSection } from "./document.ts";
import { assemblePackage, assertOneLayout, type CanvasPackage, looseCardError } from "./package.ts";
import { hasSectionName, isLayoutPath, isSectionFolder } from "./paths.ts";

export interface ListedFile {
  path: string;
  size: number;
  /** Milliseconds since 1970. */
  modifiedAt: number;
}

/**
 * Reads an unpacked package. One without any package file is refused, so it wipes no source. Files
 * that the caller knows already are not opened, and are named in `unread`.
 */
export function readCanvasDirectory(
  directory: string,
  isKnown: (path: string) => boolean = () => false,
): CanvasPackage & { unread: string[] } {
  const listed = listCanvasDirectory(directory).map(({ path }) => path);
  const looseCard = looseCardIn(directory);
  if (looseCard) throw looseCardError(looseCard);
  assertOneLayout(listed, directory);
  const unread = listed.filter(isKnown);
  const candidates = listed.filter((path) => !isKnown(path)).map((path) => {
    const origin = join(directory, path);
    const bytes = unlessMissing(() => Deno.readFileSync(origin));
    if (!bytes) throw new UserError(`${origin} vanished while it was being read. Sync again.`);
    return { path, bytes, origin };
  });
  const canvas = assemblePackage("directory", candidates, directory);
  if (canvas.files.length + unread.length === 0) throw noPackageError(directory);
  return { ...canvas, unread };
}

/** The files that may belong to the package, by name and place alone: it opens none of them. */
export function listCanvasDirectory(directory: string): ListedFile[] {
  const files: ListedFile[] = [];
  for (const path of candidatePaths(directory, "")) {
    const info = unlessMissing(() => Deno.lstatSync(join(directory, path)));
    if (!info) continue;
    if (!info.isFile) {
      throw new UserError(
        `${join(directory, path)} is a ${info.isSymlink ? "symbolic link" : "special file"}. ` +
          "A package holds only plain files and folders; put the real one there.",
      );
    }
    files.push({ path, size: info.size, modifiedAt: info.mtime?.getTime() ?? 0 });
    assertFileCount(files.length, directory);
  }
  assertWithinLimits(files, directory);
  return files.sort((a, b) => compareText(a.path, b.path));
}

/** The layout at the root and what the section folders hold, with links that could hide either. */
function* candidatePaths(directory: string, folder: string): Generator<string> {
  assertPathDepth(folder, directory);
  const atRoot = folder === "";
  for (
    const { name, isDirectory, isSymlink } of visibleEntries(join(directory, folder.slice(0, -1)))
  ) {
    const path = folder + name;
    const mayHoldSections = !atRoot || isSectionFolder(name);
    if (isDirectory) {
      if (mayHoldSections) yield* candidatePaths(directory, `${path}/`);
    } else if (atRoot ? isLayoutPath(name) : hasSectionName(name)) yield path;
    else if (isSymlink && mayHoldSections && statOf(join(directory, path))?.isFile !== true) {
      yield path;
    }
  }
}

function visibleEntries(directory: string): Deno.DirEntry[] {
  return listDirectory(directory).filter(({ name }) => !name.startsWith("."));
}

export function looseCardIn(directory: string): string | undefined {
  for (const { name, isFile } of visibleEntries(directory)) {
    if (!isFile || !/\.json$/i.test(name)) continue;
    const path = join(directory, name);
    const isCard = unlessMissing(() =>
      Deno.statSync(path).size <= MAX_FILE_BYTES && looksLikeSection(Deno.readFileSync(path))
    );
    if (isCard) return path;
  }
}

function noPackageError(directory: string): UserError {
  if (!statOf(directory)) return new UserError(`${directory} does not exist. Check the path.`);
  const inner = innerPackage(directory);
  const advice = inner ? `Did you mean ${inner}?` : "It holds no notes or exports either.";
  return new UserError(
    `${directory} is no browser profile, and holds no Bookmark Canvas package (a .canvas file, ` +
      `or cards in a Permanent or Temporary folder). ${advice}`,
  );
}

/** Unzipping often adds a folder around the package, and a browser keeps its profiles in one. */
export function innerPackage(directory: string): string | undefined {
  return visibleEntries(directory).filter(({ isDirectory }) => isDirectory)
    .map(({ name }) => join(directory, name)).find(canBeSynced);
}

function canBeSynced(directory: string): boolean {
  try {
    return visibleEntries(directory).some(({ name }) => isLayoutPath(name)) ||
      kindOfProfile(directory) !== undefined;
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return false;
    throw error;
  }
}
