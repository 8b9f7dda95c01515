import { messageOf, UserError } from "../../base/errors.ts";
import { statOf, unlessMissing } from "../../base/storage/files.ts";
import { Database } from "../../base/storage/sqlite.ts";
import { assertReadable, damaged, type InputFile } from "../files/input_file.ts";
import { readPlaces } from "../firefox/places.ts";
import type { BookmarkTree } from "../tree/tree.ts";
import { withPrivateCopy } from "./private_folder.ts";
import { readBookmarkTable } from "./tables.ts";

type Named = Pick<InputFile, "origin" | "columns">;

const ATTEMPTS = 5;
const PAUSE_MS = 100;
/** The newest changes are in the write-ahead log, not in the main file. */
const SUFFIXES = ["", "-wal"];

/** Reads a database through a copy, since a running Firefox locks out even readers. */
export async function readDatabaseFile(
  path: string,
  file: Named = { origin: path },
): Promise<BookmarkTree> {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    assertReadable(path);
    const tree = withPrivateCopy((copy) => copyAtRest(path, copy) && readCopy(copy, file));
    if (tree) return tree;
    await new Promise((resume) => setTimeout(resume, PAUSE_MS * attempt));
  }
  throw new UserError(`${path} kept changing while it was copied. Try again in a moment.`);
}

/** Reads a database that came out of a ZIP. */
export function readDatabaseBytes(file: InputFile): BookmarkTree {
  return withPrivateCopy((copy) => {
    Deno.writeFileSync(copy, file.bytes);
    return readCopy(copy, file);
  });
}

function readCopy(copy: string, file: Named): BookmarkTree {
  try {
    using database = new Database(copy, { readOnly: true });
    const tables = database.column<string>("SELECT name FROM sqlite_schema WHERE type = 'table'");
    return tables.includes("moz_bookmarks") && tables.includes("moz_places")
      ? readPlaces(database, tables, file.origin)
      : readBookmarkTable(database, file);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw damaged(file.origin, `SQLite says "${messageOf(error)}"`);
  }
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
