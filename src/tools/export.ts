import * as z from "zod";
import { text } from "../base/schema.ts";
import { WRITTEN_FORMATS } from "../formats/write.ts";
import { defineTool, type Tool } from "./definition/tool.ts";
import { FILTERS } from "./library/filters.ts";
import { searchBookmarksTool } from "./library/queries.ts";

const search = searchBookmarksTool.input.shape;

/** The arguments of a search that choose bookmarks. Those that order or page them have no use here. */
export const exportFilters = {
  query: search.query.describe("Words that the bookmark itself must have, as `find` reads them"),
  targets: search.targets.describe("Literal substrings, of which a bookmark must hold one"),
  ...FILTERS,
  refresh: search.refresh,
};

export const cleaning = {
  dedupe: z.boolean().optional()
    .meta({ help: "Write each page once, with the tags and notes of all its bookmarks" }),
  drop_dead: z.boolean().optional().meta({ help: "Leave out links that were found dead" }),
  fix_moved: z.boolean().optional().meta({
    help: "Write the new address of a link that has moved",
  }),
};

export const format = z.enum(WRITTEN_FORMATS);

/** Windows takes these for devices, whatever follows the dot. */
const DEVICE_NAME = /^(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)/i;
const fileName = text(60).refine(
  (name) => /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._()-]*$/u.test(name) && !DEVICE_NAME.test(name),
  "must be a plain name without a folder, such as best-of-rust",
);

const item = z.strictObject({
  url: text(65_536).meta({ help: "A URL that the library or a research task knows" }),
  title: z.string().max(2048).optional(),
  folder_path: z.array(text(512)).max(100).optional().meta({ help: "Names, from the top down" }),
  tags: z.array(text(512)).max(100).optional(),
  note: z.string().max(20_000).optional(),
});

/** An agent needs the count of each step, and only a sample of what it changed. */
const CHANGES_SHOWN = 10;

export const exportBookmarksTool = defineTool({
  name: "export_bookmarks",
  title: "Export bookmarks",
  description: "Write a new file for the user to import: all that passes `filters`, or only " +
    "`items` (URLs from the library or a task; fields given replace the old).",
  effects: { changes: "adds" },
  heavy: true,
  input: z.strictObject({
    format: format.meta({ help: "html is for browsers, and canvas for Bookmark Canvas" }),
    file_name: fileName.meta({ help: "The name of a new file in the exports folder" }),
    // The listing shows only "an object", since an agent has these fields with search_bookmarks.
    filters: z.record(z.string(), z.unknown()).pipe(z.strictObject(exportFilters)).optional()
      .describe("As in search_bookmarks"),
    items: z.array(item).min(1).max(5000).optional()
      .meta({ help: "The bookmarks to write, in order" }),
    ...cleaning,
  }).refine(({ filters, items }) => !filters || !items, {
    path: ["items"],
    message: "cannot be combined with filters; give one of them",
  }),
  async run(args, context) {
    const { fileInExports } = await import("../exporting/destination.ts");
    const { exportBookmarks } = await import("../exporting/export.ts");
    const destination = fileInExports(context, args.file_name, args.format);
    const exported = await exportBookmarks(context, args, destination);
    for (const { changes } of Object.values(exported.cleaned)) changes.splice(CHANGES_SHOWN);
    return exported;
  },
});

export const tools: Tool[] = [exportBookmarksTool];
