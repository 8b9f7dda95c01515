import type { Context } from "../../settings/context.ts";
import { syncLiveSource } from "../sync/sync.ts";
import { withWriter } from "../sync/writer.ts";

/** Imports a live source although its stamp is unchanged, which gives it a stamp beyond doubt. */
export async function rereadLiveSource(
  context: Context,
  sourceId: string,
): Promise<"done" | "busy"> {
  const forgetStamp = "UPDATE sources SET stamp = NULL WHERE source_id = ?";
  try {
    await withWriter(context, (index) => index.write(() => index.run(forgetStamp, sourceId)), 0);
  } catch {
    // The source has almost surely not changed, so a lock or a full disk must not fail a query.
    return "busy";
  }
  return await syncLiveSource(context, sourceId);
}
