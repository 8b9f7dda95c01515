/**
 * The names that a source has had. A research task keeps the name that it froze, and these lead it
 * to the same source after a rename, even if another has taken that name since.
 */
import { join } from "node:path";
import * as z from "zod";
import { assertKnownFormat } from "../../base/errors.ts";
import { validate } from "../../base/schema.ts";
import { isRecord, readJsonFile, writeJsonFile } from "../../base/storage/json.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { compareText } from "../../base/text/strings.ts";
import { findSource, listSources, type Source } from "../sources/registry.ts";
import { sourceFolder } from "./store.ts";

const FORMAT_VERSION = 1;

const renameSchema = z.object({ from: z.string(), to: z.string(), at: z.string() });
const fileSchema = z.object({ renames: z.array(renameSchema) });

export type Rename = z.output<typeof renameSchema>;

function renamesPath(database: string, sourceId: string): string {
  return join(sourceFolder(database, sourceId), "renames.json");
}

/** A source's renames, oldest first. */
export function readRenames(database: string, sourceId: string): Rename[] {
  const path = renamesPath(database, sourceId);
  const saved = readJsonFile(path);
  if (saved === undefined) return [];
  if (isRecord(saved)) assertKnownFormat(path, saved.format_version, FORMAT_VERSION);
  return validate(fileSchema, saved, `${path} is damaged`).renames;
}

export function saveRenames(database: string, sourceId: string, renames: Rename[]): void {
  writeJsonFile(renamesPath(database, sourceId), { format_version: FORMAT_VERSION, renames });
}

/** The source that had a name at some time, whatever it is called today. */
export function sourceOnceNamed(
  database: string,
  index: Database,
  name: string,
  time: string,
): Source | undefined {
  const [first] = listSources(index)
    .flatMap((source) => readRenames(database, source.source_id).map((one) => ({ ...one, source })))
    .filter(({ from, at }) => from === name && at > time)
    .sort((a, b) => compareText(a.at, b.at));
  return first?.source ?? findSource(index, name);
}
