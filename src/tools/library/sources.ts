import * as z from "zod";
import { paging, text } from "../../base/schema.ts";
import type { PageReceiver } from "../../library/sync/sync.ts";
import type { Context } from "../../settings/context.ts";
import { defineTool, type Tool } from "../definition/tool.ts";
import { fitStatus } from "./fit.ts";

/**
 * The library may not import the page store, so a sync is given this function to save pages with.
 */
export function pageReceiver(context: Context): PageReceiver {
  return async (pages) =>
    await (await import("../../finding/save/from_export.ts")).saveFromExport(context, pages);
}

export const syncPackageTool = defineTool({
  name: "sync_package",
  title: "Import or update a source",
  description:
    "Import or update a canvas (folder, ZIP or card), bookmark export, notes folder or " +
    "browser profile. Only reads it; keeps a snapshot.",
  effects: { changes: "replaces", repeatable: true },
  heavy: true,
  input: z.strictObject({
    package_path: text(4096).optional().describe("File or folder; or give browser")
      .meta({ help: "An export, a canvas or a profile's folder" }),
    browser: text(512).optional().describe("A list_browsers ID, or a name such as chrome")
      .meta({ help: "A name such as chrome, or a profile's ID" }),
    source_id: text(512).optional().describe(
      "Names a new source, or joins a new export to its own",
    ),
    mode: z.enum(["snapshot", "live"]).optional().describe("live follows later changes"),
    completeness: z.enum(["partial", "complete"]).optional()
      .describe("complete removes absent cards: only for a confirmed full mirror"),
    columns: z.array(text(512)).max(20).optional().describe("As in title=COLUMN")
      .meta({
        title: "FIELD=NAME",
        help: "Name the column of url, title, folder, tags, note, date or text",
      }),
  }).refine(
    ({ package_path, browser }) => (package_path === undefined) !== (browser === undefined),
    "must give either package_path (a file or folder) or browser",
  ),
  async run(request, context) {
    const { syncSource } = await import("../../library/sync/sync.ts");
    const { rebuildMissingIndex } = await import("../../library/missing_index.ts");
    const rebuilt = await rebuildMissingIndex(context);
    const result = await syncSource(context, request, pageReceiver(context));
    return { ...result, warnings: [...rebuilt, ...result.warnings] };
  },
});

export const indexStatusTool = defineTool({
  name: "index_status",
  title: "List sources",
  description: "The synced sources, with counts, cards and freshness. Triggers no refresh.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    source_id: text(512).optional().meta({ help: "Only this source, with its cards" }),
  }),
  async run({ source_id }, context) {
    const { indexStatus } = await import("../../library/status.ts");
    return await indexStatus(context, source_id);
  },
  fit: fitStatus,
});

export const sourceHistoryTool = defineTool({
  name: "source_history",
  title: "List a source's versions",
  description: "A source's snapshots, newest first. To recover one, sync its snapshot_path with " +
    "the source_id and completeness: complete.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    source_id: text(512).meta({ help: "A source, or one that was removed" }),
    ...paging(100, 20),
  }),
  async run(request, context) {
    const { sourceHistory } = await import("../../library/history.ts");
    return sourceHistory(context, request);
  },
  paged: ["versions"],
});

export const listBrowsersTool = defineTool({
  name: "list_browsers",
  title: "List browser profiles",
  description: "The browser profiles on this machine, for sync_package. Reads no bookmarks.",
  effects: { changes: "nothing" },
  input: z.strictObject({}),
  async run(_args, context) {
    const { listBrowsers } = await import("../../library/sources/browsers.ts");
    return listBrowsers(context);
  },
});

export const removeSourceTool = defineTool({
  name: "remove_source",
  title: "Remove a source",
  description: "Drop a source from the index. Its snapshots and the user's files stay.",
  effects: { changes: "replaces", repeatable: true },
  heavy: true,
  input: z.strictObject({ source_id: text(512).meta({ help: "The source to drop" }) }),
  async run({ source_id }, context) {
    const { removeSource } = await import("../../library/remove.ts");
    return await removeSource(context, { source_id, purge: false });
  },
});

export const tools: Tool[] = [
  indexStatusTool,
  syncPackageTool,
  sourceHistoryTool,
  listBrowsersTool,
  removeSourceTool,
];
