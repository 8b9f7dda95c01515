import { sentenceOf, UserError } from "../base/errors.ts";
import type { Sentence } from "../base/message.ts";
import { exists } from "../base/storage/files.ts";
import type { Context } from "../settings/context.ts";
import { rebuildMissingIndex } from "./missing_index.ts";
import { listSources, type Source } from "./sources/registry.ts";
import { readIndex } from "./sources/store.ts";
import { type PageReceiver, type SyncResult, syncSource } from "./sync/sync.ts";

/** An export that was deleted after its import is `gone`, which is no failure. */
export type Resync =
  | { source_id: string; status: "synced"; result: SyncResult }
  | { source_id: string; status: "gone"; input_path: string }
  | { source_id: string; status: "failed"; error: Sentence };

export interface Resyncs {
  sources: Resync[];
  warnings: string[];
}

/** Syncs every source from where it was last read. One that fails does not stop the others. */
export async function syncAll(context: Context, receivePages?: PageReceiver): Promise<Resyncs> {
  const warnings = await rebuildMissingIndex(context);
  const sources: Resync[] = [];
  for (const source of readIndex(context, listSources)) {
    sources.push(await resync(context, source, receivePages));
  }
  return { sources, warnings };
}

async function resync(
  context: Context,
  source: Source,
  receivePages?: PageReceiver,
): Promise<Resync> {
  const { source_id, input_path, mode } = source;
  try {
    if (mode === "snapshot" && !exists(input_path)) {
      return { source_id, status: "gone", input_path };
    }
    const result = await syncSource(context, { source_id, package_path: input_path }, receivePages);
    return { source_id, status: "synced", result };
  } catch (error) {
    if (!(error instanceof UserError || error instanceof Deno.errors.PermissionDenied)) throw error;
    return { source_id, status: "failed", error: sentenceOf(error) };
  }
}
