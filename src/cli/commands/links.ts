/** Two commands with the filters of `search`. They are declared as tools are, but no agent has them. */
import * as z from "zod";
import { UsageError } from "../../base/errors.ts";
import { paging, text } from "../../base/schema.ts";
import { defineTool } from "../../tools/definition/tool.ts";
import { refresh } from "../../tools/library/arguments.ts";
import { FILTERS, hasFilter } from "../../tools/library/filters.ts";
import type { Command } from "../command/command.ts";
import { ownUrl } from "../command/list_rows.ts";
import { toolCommand } from "../command/tool_command.ts";
import { linksView } from "../views/links.ts";
import { forgettingView } from "../views/save.ts";
import { orHowToStart } from "./library/how_to_start.ts";
import { FILTER_FLAGS } from "./library/search.ts";

const { limit, offset, ...NARROWING_FLAGS } = FILTER_FLAGS;

const linksCommand = toolCommand({
  name: "links",
  summary: "Show how many links still work, and list the dead and moved",
  example: "links --folder Reading --link dead",
  tool: defineTool({
    name: "links",
    title: "Check links",
    description: "What the last read found of each bookmark's link.",
    effects: { changes: "nothing" },
    input: z.strictObject({
      ...FILTERS,
      link: FILTERS.link.meta({ help: "List these, in place of the dead, moved and suspect" }),
      url: text(8192).optional().meta({ help: "Show this one link, with its history" }),
      ...paging(1000, 50),
      refresh,
    }),
    run: async (args, context) =>
      (await import("../../finding/link_health.ts")).linkHealth(context, args),
  }),
  positionals: { "[SOURCE]": "source_id" },
  flags: { ...NARROWING_FLAGS, url: "url", limit, offset },
  view: linksView,
  list: { rows: "results", urls: ownUrl },
});

const forgetCommand = toolCommand({
  name: "forget",
  summary: "Delete saved pages; the bookmarks stay",
  example: "forget --site example.com --yes",
  tool: defineTool({
    name: "forget",
    title: "Delete saved pages",
    description: "Delete every version of some pages from the archive.",
    effects: { changes: "replaces" },
    input: z.strictObject({
      ...FILTERS,
      urls: z.array(text(8192)).optional().meta({ help: "This page, bookmarked or not" }),
      all: z.boolean().optional().meta({ help: "Every saved page, bookmarked or not" }),
      yes: z.boolean().optional().meta({ help: "Delete them, for good; without it, only count" }),
      refresh,
    }),
    async run({ urls, all, yes = false, ...filters }, context) {
      if ([urls, all, hasFilter(filters)].filter(Boolean).length !== 1) {
        throw new UsageError("Say which pages to forget: by filters, by --url, or --all.");
      }
      const { bookmarkedUrls } = await import("../../finding/scope.ts");
      const { forgetPages } = await import("../../finding/forget.ts");
      const chosen = all ? undefined : urls ?? (await bookmarkedUrls(context, filters)).urls;
      return await forgetPages(context, chosen, yes);
    },
    failed: ({ deleted, pages }) => !deleted && pages > 0,
  }),
  positionals: { "[SOURCE]": "source_id" },
  flags: { ...NARROWING_FLAGS, url: "urls", all: "all", yes: "yes" },
  view: forgettingView,
});

export const commands: Command[] = [orHowToStart(linksCommand), {
  ...forgetCommand,
  changesTexts: true,
}];
