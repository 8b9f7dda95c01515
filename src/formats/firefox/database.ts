import { UserError } from "../../base/errors.ts";
import { statOf, unlessMissing } from "../../base/storage/files.ts";
import { assertReadable, type InputFile } from "../files/input_file.ts";
import type { BookmarkTree } from "../tree/tree.ts";
import { readPlaces } from "./places.ts";
import { withPrivateCopy } from "./private_folder.ts";

const ATTEMPTS = 5;
const PAUSE_MS = 100;
/** The newest changes are in the write-ahead log, not in the main file. */
const SUFFIXES = ["", "-wal"];

/** Reads `places.sqlite` through a copy, since a running Firefox locks out even readers. */
export async function readPlacesFile(path: string): Promise<BookmarkTree> {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    assertReadable(path);
    const tree = withPrivateCopy((copy) => copyAtRest(path, copy) && readPlaces(copy, path));
    if (tree) return tree;
    await new Promise((resume) => setTimeout(resume, PAUSE_MS * attempt));
  }
  throw new UserError(`${path} kept changing while it was copied. Try again in a moment.`);
}

/** Reads a database that came out of a ZIP. */
export function readPlacesBytes({ origin, bytes }: InputFile): BookmarkTree {
  return withPrivateCopy((copy) => {
    Deno.writeFileSync(copy, bytes);
    return readPlaces(copy, origin);
  });
}

/** Whether the files stood still while they were copied. */
function copyAtRest(path: string, copy: string): boolean {
  const before = stampOf(path);
  for (const suffix of SUFFIXES) {
    unlessMissing(() => Deno.copyFileSync(path + suffix, copy + suffix));
  }
  return stampOf(path) === before;
}

function stampOf(path: string): string {
  return SUFFIXES.map((suffix) => statOf(path + suffix))
    .map((info) => `${info?.size} ${info?.mtime?.getTime()}`).join();
}
