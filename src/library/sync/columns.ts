// The columns that the user named for a source. They are kept in its `source.json`, so that later
// syncs, live ones too, read its tables the same way.
import { UserError } from "../../base/errors.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { clip } from "../../base/text/strings.ts";
import type { ChosenColumns } from "../../formats/files/columns.ts";
import { readUndamagedRecord } from "../snapshots/damaged_record.ts";
import { recordPath } from "../snapshots/record.ts";
import { findSource } from "../sources/registry.ts";
import type { Input } from "./input.ts";

const MOST_NAMES_SHOWN = 30;

export function rememberedColumns(index: Database, sourceId?: string): ChosenColumns {
  if (sourceId === undefined || !findSource(index, sourceId)) return {};
  return readUndamagedRecord(recordPath(index.path, sourceId))?.columns ?? {};
}

/** A name that was just typed must exist. A remembered one that has gone is simply not used. */
export async function assertColumnsExist(
  { path, tree }: Input,
  asked: ChosenColumns,
): Promise<void> {
  const wanted = Object.values(asked).filter(Boolean);
  if (wanted.length === 0) return;
  const { nameKey } = await import("../../formats/records/field_names.ts");
  const names = tree?.columns?.all ?? [];
  const missing = wanted.find((name) => !names.some((known) => nameKey(known) === nameKey(name)));
  if (!missing) return;
  throw new UserError(
    names.length === 0
      ? `${path} holds no table, so it has no columns to choose.`
      : `${path} has no column "${missing}". It has these: ${shownNames(names).join(", ")}.`,
  );
}

/** Names come from the file, so there may be very many, and long ones. */
export function shownNames(names: string[]): string[] {
  const more = names.length - MOST_NAMES_SHOWN;
  const shown = names.slice(0, MOST_NAMES_SHOWN).map((name) => clip(name, 60));
  return more > 0 ? [...shown, `and ${more} more`] : shown;
}
