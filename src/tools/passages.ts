import * as z from "zod";
import type { Sentence } from "../base/message.ts";
import { integer, paging, text } from "../base/schema.ts";
import type { LibraryFilters } from "../finding/scope.ts";
import type { Context } from "../settings/context.ts";
import { defineTool, type Tool } from "./definition/tool.ts";
import { refresh } from "./library/arguments.ts";
import { FILTERS, hasFilter, TASK_OR_FILTERS } from "./library/filters.ts";

const MOST_FAULTS = 10;

export const searchPassagesTool = defineTool({
  name: "search_passages",
  title: "Search passages",
  description: "Offline: which bookmarked or task pages say X, and where. " +
    "`scope` counts the pages that have no text to search.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    queries: z.array(text(500)).min(1).max(30)
      .describe("Any may match; all of one's words, in any form, in one passage"),
    research_id: text(64).optional().meta({ help: "Search this task's URLs, in place of filters" }),
    ...FILTERS,
    in: z.enum(["words", "meaning"]).optional().meta({ help: "Only by words, or only by meaning" }),
    per_page: integer(0, 20).default(2).meta({ help: "Passages shown for each page" }),
    ...paging(100, 10),
    refresh,
  }).refine(...TASK_OR_FILTERS),
  async run(args, context) {
    const { searchWithMeaning } = await import("../finding/passages_by_meaning.ts");
    const { withAllTexts } = await import("../research/evidence_index.ts");
    const { urls, warnings = [], ...freshness } = await urlsToSearch(context, args);
    return await withAllTexts(context, async (index, { faults }) => {
      const { gaps, ...found } = await searchWithMeaning(context, index, urls, args);
      const notes = [...warnings, ...faults.slice(0, MOST_FAULTS), ...gaps];
      return { ...found, ...freshness, ...notes.length > 0 && { warnings: notes } };
    });
  },
  paged: ["pages"],
  async delivered({ pages }, { research_id, queries }, context) {
    if (research_id === undefined) return;
    const { noteSearch } = await import("../research/reading/searched.ts");
    noteSearch(context, research_id, queries, pages);
  },
});

/** Gives no `urls` to someone who has no bookmarks and set no filter, so that all are searched. */
async function urlsToSearch(
  context: Context,
  args: LibraryFilters & { research_id?: string },
): Promise<{ urls?: string[]; warnings?: Sentence[] }> {
  if (args.research_id !== undefined) {
    const { taskUrls } = await import("../research/evidence_index.ts");
    return { urls: taskUrls(context, args.research_id) };
  }
  const { bookmarkedUrls } = await import("../finding/scope.ts");
  const { hasSources, ...selected } = await bookmarkedUrls(context, args);
  return hasSources || hasFilter(args) ? selected : {};
}

export const tools: Tool[] = [searchPassagesTool];
