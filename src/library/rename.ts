import { UserError } from "../base/errors.ts";
import { exists, realPath } from "../base/storage/files.ts";
import { writeJsonFile } from "../base/storage/json.ts";
import type { Database } from "../base/storage/sqlite.ts";
import { shellQuote } from "../base/text/strings.ts";
import type { Context } from "../settings/context.ts";
import { rebuildMissingIndex } from "./missing_index.ts";
import { readUndamagedRecord } from "./snapshots/damaged_record.ts";
import { listVersions } from "./snapshots/history.ts";
import { recordOf, recordPath, saveRecord } from "./snapshots/record.ts";
import { readRenames, type Rename, saveRenames } from "./snapshots/renames.ts";
import { manifestPath, readManifest, sourceFolder } from "./snapshots/store.ts";
import { findSource, requireSource, type Source } from "./sources/registry.ts";
import { readIndex } from "./sources/store.ts";
import { withWriter } from "./sync/writer.ts";

export interface Renaming {
  source_id: string;
  renamed_from: string;
}

/**
 * Gives a source another name. Its snapshots move with it. If it is cut short, running it again
 * finishes it: the index changes last, and every step before that can be repeated.
 */
export async function renameSource(context: Context, from: string, to: string): Promise<Renaming> {
  await rebuildMissingIndex(context);
  // An unknown ID is refused before any file is created.
  readIndex(context, (index) => requireSource(index, from));
  await withWriter(context, (index) => {
    const source = requireSource(index, from);
    if (from === to) return;
    if (findSource(index, to)) {
      throw new UserError(`There is already a source "${to}". Choose another name.`);
    }
    moveSnapshots(index.path, { from, to, at: context.now().toISOString() });
    relabelVersions(index.path, { ...source, source_id: to });
    index.write(() => relabelSource(index, source, to));
  });
  return { source_id: to, renamed_from: from };
}

function moveSnapshots(database: string, rename: Rename): void {
  const { from, to } = rename;
  const [here, there] = [sourceFolder(database, from), sourceFolder(database, to)];
  if (exists(there)) {
    const wasCutShort = !exists(here) && readRenames(database, to).at(-1)?.from === from;
    if (wasCutShort) return;
    throw new UserError(
      `A removed source named "${to}" still has snapshots. Choose another name, or delete them ` +
        `with \`bookmark-research remove ${shellQuote(to)} --purge\`.`,
    );
  }
  saveRenames(database, from, [...readRenames(database, from), rename]);
  Deno.renameSync(here, there);
}

/** A version names its source, so that syncing its path brings that source back. */
function relabelVersions(database: string, source: Source): void {
  for (const { snapshot_path } of listVersions(database, source)) {
    const path = manifestPath(snapshot_path);
    const { atime, mtime } = Deno.statSync(path);
    writeJsonFile(path, { ...readManifest(snapshot_path), source_id: source.source_id });
    // A file that is newer than its manifest counts as altered, so the manifest keeps its time.
    if (mtime) Deno.utimeSync(path, atime ?? mtime, mtime);
  }
}

function relabelSource(index: Database, { id, source_id: from }: Source, to: string): void {
  // A source that was recovered from one of its versions has that version's path as its input.
  const moved = [from, to].map((name) => realPath(sourceFolder(index.path, name)));
  index.run(
    "UPDATE sources SET input_path = replace(input_path, ?, ?), source_id = ? WHERE id = ?",
    ...[...moved, to, id],
  );
  index.run("UPDATE OR REPLACE aliases SET path = replace(path, ?, ?)", ...moved);
  const saved = readUndamagedRecord(recordPath(index.path, to));
  saveRecord(index.path, { ...saved, ...recordOf(index, requireSource(index, to)) });
}
