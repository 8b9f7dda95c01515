import { dirname, join, relative, resolve } from "node:path";
import { UserError } from "../../base/errors.ts";
import {
  ensureDirectory,
  isWithin,
  listDirectory,
  realPath,
  removeTree,
  statOf,
} from "../../base/storage/files.ts";
import { plural } from "../../base/text/strings.ts";
import { lockLibrary } from "../../library/sync/writer.ts";
import type { Context } from "../../settings/context.ts";
import { expandHome, usualIndex } from "../../settings/locations.ts";
import { type LeftOut, machinePaths, SET_ASIDE_PREFIX, UNPACKING_FOLDER } from "./archive.ts";
import { unpack } from "./unpack.ts";

export interface Restored {
  data_directory: string;
  created_at: string;
  files: number;
  /** Where the data that was replaced now is. */
  set_aside: string | null;
  /** What the backup did not hold, by its path on the machine that made it. */
  left_out: LeftOut[];
}

/** Makes the data folder what a backup holds. What was there is set aside, and only with `force`. */
export async function restore(context: Context, file: string, force = false): Promise<Restored> {
  const { locations } = context;
  const archive = resolve(expandHome(file, locations.home)), data = realPath(locations.data);
  if (!statOf(archive)?.isFile) throw new UserError(`There is no file ${archive}. Check the path.`);
  const staying = machinePaths(locations).map(realPath);
  const replaceable = (): string[] => {
    const present = contentsOf(data, staying)
      .filter((name) => !name.startsWith(SET_ASIDE_PREFIX));
    if (force || present.length === 0) return present;
    throw new UserError(
      `${data} holds data already, so nothing was restored. Add --force to set that data aside ` +
        "and restore, or name an empty folder in BOOKMARK_RESEARCH_DATA_DIR.",
    );
  };
  replaceable();

  const database = usualIndex(locations.data);
  using _lock = await lockLibrary({ ...context, locations: { ...locations, database } });
  const unpacked = join(data, UNPACKING_FOLDER);
  removeTree(unpacked);
  using _removal = { [Symbol.dispose]: () => removeTree(unpacked) };
  const { created_at, files, left_out } = await unpack(
    archive,
    unpacked,
    (count) => context.progress(`Checking the backup: ${plural(count, "file")}`),
  );

  const present = replaceable();
  const aside = join(data, SET_ASIDE_PREFIX + context.now().toISOString().replace(/[-:.]/g, ""));
  const incoming = contentsOf(
    unpacked,
    staying.map((path) => join(unpacked, relative(data, path))),
  );
  moveAllOrNone([
    ...present.map((name): Move => [join(data, name), join(aside, name)]),
    ...incoming.map((name): Move => [join(unpacked, name), join(data, name)]),
  ]);
  const set_aside = present.length > 0 ? aside : null;
  return { data_directory: data, created_at, files, set_aside, left_out };
}

/**
 * A folder's entries as relative paths, without those in `staying`. A subfolder that holds one of
 * those is replaced by its other entries.
 */
function contentsOf(folder: string, staying: string[]): string[] {
  return listDirectory(folder).flatMap(({ name }) => {
    const path = join(folder, name);
    if (staying.includes(path)) return [];
    if (!staying.some((kept) => isWithin(path, kept))) return [name];
    return contentsOf(path, staying).map((inner) => join(name, inner));
  });
}

type Move = [from: string, to: string];

function moveAllOrNone(moves: Move[]): void {
  using undo = new DisposableStack();
  for (const [from, to] of moves) {
    ensureDirectory(dirname(to));
    Deno.renameSync(from, to);
    undo.defer(() => Deno.renameSync(to, from));
  }
  undo.move();
}
