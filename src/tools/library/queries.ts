import * as z from "zod";
import { isIsoDate } from "../../base/iso_date.ts";
import { LINK_STATUSES } from "../../base/link_status.ts";
import { withWarnings } from "../../base/message.ts";
import { integer, paging, text } from "../../base/schema.ts";
import { defineTool, type Tool } from "../definition/tool.ts";
import { group_id, host, refresh, section } from "./arguments.ts";
import { fitBookmarks, fitDuplicates, fitOverview } from "./fit.ts";

const date = z.string().refine(
  isIsoDate,
  "must be an ISO date such as 2024-03-31, 2024-03 or 2024",
);
const target = text(2048);
const pagedTarget = z.strictObject({ target, offset: z.int().min(0).optional() });

const source_id = text(512).optional().meta({ help: "The source; by default all of them" });
const folder_id = text(512).optional().describe("ID or name, with subfolders")
  .meta({ help: "A folder's ID or name, with all below it" });

export const searchBookmarksTool = defineTool({
  name: "search_bookmarks",
  title: "Search bookmarks",
  description: "Offline. `query` finds a page by title, URL, note, tag, folder or saved text; " +
    "`targets` count or list; neither lists all. Filters are ANDed.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    query: text(2048).optional().describe(
      'Words, "a phrase", a URL, -word, OR, site:, tag:, folder:; best first',
    ),
    in: z.enum(["words", "bookmarks", "text", "meaning"]).optional().meta({
      help: "Search only by words, only the bookmarks' fields, only saved text, or only by meaning",
    }),
    like: text(8192).optional().describe("A URL, for pages like it"),
    targets: z.array(z.union([target, pagedTarget])).max(100).optional()
      .describe("Literal substrings, each counted and paged apart"),
    source_id,
    section,
    group_id,
    folder_id,
    tags: z.array(text(2048)).max(100).optional()
      .meta({ help: "A tag that a bookmark must have, exactly as written" }),
    untagged: z.boolean().optional().meta({ help: "Only bookmarks without a tag" }),
    site: host.optional().describe("Host, with subdomains")
      .meta({ help: "A host, with its subdomains" }),
    added_after: date.optional().describe("ISO date, included")
      .meta({ help: "A date such as 2024-03, itself included, or an age: 12h, 7d, 2w, 6m, 1y" }),
    added_before: date.optional().describe("ISO date, excluded")
      .meta({ help: "The same, itself excluded" }),
    link: z.enum(LINK_STATUSES).optional().meta({ help: "The status of the link when last read" }),
    sort: z.enum(["newest", "oldest"]).optional().meta({ help: "Order by the date added" }),
    ...paging(1000, 20),
    refresh,
  }).refine(({ query, targets }) => query === undefined || !targets?.length, {
    path: ["query"],
    message: "cannot be combined with targets; give one of them",
  }).refine(({ like, query, targets }) => !like || query === undefined && !targets?.length, {
    path: ["like"],
    message: "cannot be combined with query or targets; give one of them",
  }).refine((args) => args.in !== "text" && args.in !== "meaning" || args.query !== undefined, {
    path: ["in"],
    message: 'can be "text" or "meaning" only with a query',
  }),
  async run(args, context) {
    const { queryLibrary } = await import("../../library/queries.ts");
    const { markLinks, withLinks } = await import("../../finding/link_filter.ts");
    const request = withLinks(context, args), { query, like } = args;
    const found = like !== undefined
      ? await (await import("./meaning.ts")).findSimilar(context, { ...request, like })
      : query === undefined
      ? await queryLibrary(
        context,
        request,
        (await import("../../library/search/search.ts")).search,
      )
      : await (await import("./find.ts")).findBookmarks(context, { ...request, query });
    const rows = ("targets" in found ? found.targets : [found]).flatMap(({ results }) => results);
    return withWarnings(found, markLinks(context, rows));
  },
  fit: fitBookmarks,
});

export const libraryOverviewTool = defineTool({
  name: "library_overview",
  title: "Library overview",
  description: "Counts, and the largest folders, tags, sites, years and `topics`.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    source_id,
    section,
    folder_id,
    limit: integer(1, 200).default(20).meta({ help: "Length of each list" }),
    topics: z.boolean().optional().meta({
      help: "Group the bookmarks into named topics, by meaning",
    }),
    refresh,
  }),
  async run(args, context) {
    if (args.topics) return (await import("./meaning.ts")).overviewWithTopics(context, args);
    const { queryLibrary } = await import("../../library/queries.ts");
    return queryLibrary(context, args, (await import("../../library/search/overview.ts")).overview);
  },
  fit: fitOverview,
});

export const findDuplicatesTool = defineTool({
  name: "find_duplicates",
  title: "Find duplicates",
  description: "Pages filed more than once, largest group first.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    source_id,
    match: z.enum(["exact", "similar", "page"]).default("similar")
      .describe("similar ignores scheme, www., m., escapes and tracking; page also anchors"),
    ...paging(100, 20),
    refresh,
  }),
  async run(args, context) {
    const { queryLibrary } = await import("../../library/queries.ts");
    return queryLibrary(
      context,
      args,
      (await import("../../library/search/duplicates.ts")).findDuplicates,
    );
  },
  fit: fitDuplicates,
});

export const tools: Tool[] = [searchBookmarksTool, libraryOverviewTool, findDuplicatesTool];
