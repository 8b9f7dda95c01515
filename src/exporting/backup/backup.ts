import { basename, join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { randomHex } from "../../base/hash.ts";
import { PROGRAM_NAME, PROGRAM_VERSION } from "../../base/program.ts";
import {
  ensureDirectory,
  exists,
  isWithin,
  listDirectory,
  realPath,
  removeTree,
} from "../../base/storage/files.ts";
import { lock } from "../../base/storage/lock.ts";
import { snapshotRoot } from "../../library/snapshots/store.ts";
import { writeLockPath } from "../../library/sources/store.ts";
import { lockLibrary } from "../../library/sync/writer.ts";
import { readRegistry } from "../../research/task/registry.ts";
import type { Context } from "../../settings/context.ts";
import { savedFolders } from "../../settings/folders.ts";
import { usualIndex } from "../../settings/locations.ts";
import { chosenFile } from "../destination.ts";
import {
  BACKUP_FORMAT,
  BACKUP_FORMAT_VERSION,
  type Ending,
  FIRST_ENTRY,
  type Heading,
  LAST_ENTRY,
  type LeftOut,
} from "./archive.ts";
import { Copier } from "./copier.ts";
import { Packer } from "./packer.ts";

export interface Backup extends Ending {
  path: string;
  archive_bytes: number;
  warnings: string[];
}

/** Writes the data folder to one file, while other processes go on working. */
export async function backUp(context: Context, output?: string, force?: boolean): Promise<Backup> {
  const data = realPath(context.locations.data), created_at = context.now().toISOString();
  const usualName = `${PROGRAM_NAME}-${created_at.slice(0, 19).replaceAll(":", "")}.tar.gz`;
  const { path } = chosenFile(context, output ?? usualName, force);
  if (isWithin(data, path)) {
    throw new UserError(`${path} lies in the data folder. Give --output a place outside it.`);
  }
  if (listDirectory(data).length === 0) {
    throw new UserError(`There is nothing to back up: ${data} holds no data yet.`);
  }

  // Databases are copied here first. Beside the output there is room, which /tmp may not have.
  const scratch = `${path}.${randomHex(6)}.partial`, draft = join(scratch, basename(path));
  ensureDirectory(scratch);
  using _removal = { [Symbol.dispose]: () => removeTree(scratch) };
  const heading: Heading = {
    format: BACKUP_FORMAT,
    format_version: BACKUP_FORMAT_VERSION,
    program_version: PROGRAM_VERSION,
    created_at,
  };
  const { warnings, ...ending } = await pack(context, heading, draft, scratch);
  Deno.renameSync(draft, path);
  return { path, archive_bytes: Deno.statSync(path).size, ...ending, warnings };
}

async function pack(
  context: Context,
  heading: Heading,
  draft: string,
  scratch: string,
): Promise<Ending & { warnings: string[] }> {
  await using packer = new Packer(draft, realPath(context.locations.data));
  const copier = new Copier(context, packer, scratch);
  await packer.addJson(FIRST_ENTRY, heading);
  await copyLibraries(context, copier);
  // The Wiki cites tasks, so it goes first: what it cites is then there when they are copied.
  await copyWiki(context, copier);
  await copier.copyTheRest();
  const { files, bytes } = packer;
  const ending = { files, bytes, left_out: [...keptElsewhere(context), ...copier.leftOut] };
  await packer.addJson(LAST_ENTRY, ending);
  await packer.finish();
  return { ...ending, warnings: copier.warnings };
}

/**
 * An index and its snapshots agree only while no sync is running, so the copy takes the lock that a
 * sync takes.
 */
async function copyLibraries(context: Context, copier: Copier): Promise<void> {
  const { locations } = context;
  for (const database of new Set([locations.database, usualIndex(locations.data)])) {
    if (!isInData(context, database)) continue;
    using _lock = exists(writeLockPath(database))
      ? await lockLibrary({ ...context, locations: { ...locations, database } })
      : null;
    await copier.copyOnce(realPath(database));
    await copier.copyOnce(realPath(snapshotRoot(database)));
  }
}

async function copyWiki(context: Context, copier: Copier): Promise<void> {
  const { wiki } = savedFolders(context.locations);
  if (!isInData(context, wiki)) return;
  const lockFile = join(wiki, ".lock");
  using _lock = exists(lockFile) ? await lock(lockFile) : null;
  await copier.copyOnce(realPath(wiki));
}

function keptElsewhere(context: Context): LeftOut[] {
  const { config, credentials, database, data } = context.locations;
  const { archive, wiki, output } = savedFolders(context.locations);
  const tasks = [...readRegistry(context).values()].filter(({ path }) => !isWithin(output, path));
  const stores = [
    { what: "The index and its snapshots", path: database },
    { what: "The archive of pages", path: archive },
    { what: "The Wiki", path: wiki },
    { what: "Research tasks", path: output },
    ...tasks.map(({ path }) => ({ what: "A research task", path })),
  ];
  return [
    { what: "Keys", path: credentials },
    { what: "Settings", path: config },
    { what: "Packages installed in agent hosts", path: join(data, "installations") },
    ...stores.filter(({ path }) => !isInData(context, path)),
  ].filter(({ path }) => exists(path));
}

function isInData({ locations }: Context, path: string): boolean {
  return isWithin(realPath(locations.data), realPath(path));
}
