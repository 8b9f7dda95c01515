import { exists } from "../base/storage/files.ts";
import type { Context } from "../settings/context.ts";
import { snapshotRoot } from "./snapshots/store.ts";

/**
 * Rebuilds an index that is gone while its snapshots are still there, so that a library never looks
 * empty when it is not. Gives the warnings that say so.
 */
export async function rebuildMissingIndex(context: Context): Promise<string[]> {
  const { database } = context.locations;
  if (exists(database) || !exists(snapshotRoot(database))) return [];
  const { restored, problems } = await (await import("./repair.ts")).repairIndex(context);
  if (restored.length === 0) return problems;
  return [
    `The index was missing, and has been rebuilt from the snapshots of ${restored.join(", ")}.`,
    ...problems,
  ];
}
