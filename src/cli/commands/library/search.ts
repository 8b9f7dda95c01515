import { PROGRAM_NAME } from "../../../base/program.ts";
import { shellQuote } from "../../../base/text/strings.ts";
import type { FoundRow } from "../../../finding/find/find.ts";
import type { DuplicateGroup } from "../../../library/search/duplicates.ts";
import { UnknownSourceError } from "../../../library/sources/registry.ts";
import {
  findDuplicatesTool,
  libraryOverviewTool,
  searchBookmarksTool,
} from "../../../tools/library/queries.ts";
import type { Command } from "../../command/command.ts";
import { type List, ownUrl } from "../../command/list_rows.ts";
import { toolCommand } from "../../command/tool_command.ts";
import { duplicatesView } from "../../views/library/duplicates.ts";
import { overviewView } from "../../views/library/overview.ts";
import { searchView } from "../../views/library/search.ts";
import { orHowToStart } from "./how_to_start.ts";

export const FILTER_FLAGS = {
  section: "section",
  group: "group_id",
  folder: "folder_id",
  tag: "tags",
  untagged: "untagged",
  site: "site",
  "added-after": "added_after",
  "added-before": "added_before",
  link: "link",
  limit: "limit",
  offset: "offset",
  "no-refresh": "refresh",
} as const;

/** The flags that `find`, `open`, `recent` and `search` share. */
export const BOOKMARK_FLAGS = { ...FILTER_FLAGS, sort: "sort" } as const;

export const BOOKMARK_ROWS: List = {
  rows: "results",
  within: "targets",
  urls: ownUrl,
  bookmarks: (row: FoundRow) => [row],
};

const { limit: _limit, sort: _sort, ...RECENT_FLAGS } = BOOKMARK_FLAGS;

const recentCommand = toolCommand({
  name: "recent",
  tool: searchBookmarksTool,
  summary: "List the bookmarks that you added last",
  example: "recent 10",
  positionals: { "[N]": "limit" },
  flags: { source: "source_id", ...RECENT_FLAGS },
  prepare: (args) => ({ ...args, sort: "newest" }),
  view: searchView,
  list: BOOKMARK_ROWS,
});

const searchCommand = toolCommand({
  name: "search",
  tool: searchBookmarksTool,
  summary: "Count and list all that hold a text or pass filters",
  example: "search --target sqlite --target 数据库 --added-after 2020",
  positionals: { "[SOURCE]": "source_id" },
  flags: { target: "targets", ...BOOKMARK_FLAGS },
  view: searchView,
  list: BOOKMARK_ROWS,
});

const overviewCommand = toolCommand({
  name: "overview",
  tool: libraryOverviewTool,
  summary: "Show the largest folders, tags, sites and years",
  example: "overview --limit 10",
  positionals: { "[SOURCE]": "source_id" },
  flags: {
    section: "section",
    folder: "folder_id",
    topics: "topics",
    limit: "limit",
    "no-refresh": "refresh",
  },
  view: overviewView,
});

const duplicatesCommand = toolCommand({
  name: "duplicates",
  tool: findDuplicatesTool,
  summary: "List the pages that are filed more than once",
  example: "duplicates --match exact",
  positionals: { "[SOURCE]": "source_id" },
  flags: { match: "match", limit: "limit", offset: "offset", "no-refresh": "refresh" },
  view: duplicatesView,
  list: {
    rows: "groups",
    urls: ({ bookmarks }: DuplicateGroup) => bookmarks.map(({ url }) => url),
    bookmarks: ({ bookmarks }: DuplicateGroup) => bookmarks,
  },
});

/** `search sqlite` is the first thing that people try, and it names a source. */
function orHowToFind(command: Command): Command {
  return {
    ...command,
    async run(values, context, terminal) {
      try {
        return await command.run(values, context, terminal);
      } catch (error) {
        if (!(error instanceof UnknownSourceError) || values.target) throw error;
        const find = `${PROGRAM_NAME} find ${shellQuote(String(values.SOURCE))}`;
        throw error.followedBy(`To look for that word, run \`${find}\`.`);
      }
    },
  };
}

export const commands: Command[] = [
  recentCommand,
  orHowToFind(searchCommand),
  overviewCommand,
  duplicatesCommand,
].map(orHowToStart);
