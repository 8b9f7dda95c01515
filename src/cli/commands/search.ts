import { PROGRAM_NAME } from "../../base/program.ts";
import { shellQuote } from "../../base/text/strings.ts";
import { UnknownSourceError } from "../../library/sources/registry.ts";
import {
  findDuplicatesTool,
  libraryOverviewTool,
  searchBookmarksTool,
} from "../../tools/library/queries.ts";
import type { Command } from "../command/command.ts";
import { toolCommand } from "../command/tool_command.ts";
import { duplicatesView } from "../views/library/duplicates.ts";
import { overviewView } from "../views/library/overview.ts";
import { searchView } from "../views/library/search.ts";
import { orHowToStart } from "./how_to_start.ts";

export const FILTER_FLAGS = {
  section: "section",
  group: "group_id",
  folder: "folder_id",
  tag: "tags",
  site: "site",
  "added-after": "added_after",
  "added-before": "added_before",
  limit: "limit",
  offset: "offset",
  "no-refresh": "refresh",
} as const;

const findCommand = toolCommand({
  name: "find",
  tool: searchBookmarksTool,
  summary: "Find the page that you are thinking of",
  example: "find sqlite full text search",
  flags: { source: "source_id", ...FILTER_FLAGS },
  extra: {
    positionals: [{
      name: "WORD",
      required: true,
      takesDashes: true,
      schema: {
        type: "array",
        help: `Words in any order, or a URL. Also '"a phrase"', -word, OR, site:, tag: and folder:`,
      },
    }],
  },
  prepare: (args, values) => ({
    ...args,
    query: (values.WORD as string[]).map(requoted).join(" "),
  }),
  view: searchView,
});

/** The shell has taken the quotes off `folder:"Day job"`, and left it as one word. */
function requoted(word: string): string {
  return word.replace(/^(-?(?:tag|folder):)([^\s":]+(?: [^\s":#-][^\s":]*)+)$/, '$1"$2"');
}

const searchCommand = toolCommand({
  name: "search",
  tool: searchBookmarksTool,
  summary: "Count and list every bookmark that holds a text or passes filters",
  example: "search --target sqlite --target 数据库 --added-after 2020",
  positionals: { "[SOURCE]": "source_id" },
  flags: { target: "targets", ...FILTER_FLAGS },
  view: searchView,
});

const overviewCommand = toolCommand({
  name: "overview",
  tool: libraryOverviewTool,
  summary: "Show the largest folders, tags, sites and years",
  example: "overview --limit 10",
  positionals: { "[SOURCE]": "source_id" },
  flags: { section: "section", folder: "folder_id", limit: "limit", "no-refresh": "refresh" },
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
  findCommand,
  orHowToFind(searchCommand),
  overviewCommand,
  duplicatesCommand,
].map(orHowToStart);
