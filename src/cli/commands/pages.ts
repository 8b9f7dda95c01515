import { readArchiveTool, searchArchiveTool } from "../../tools/pages.ts";
import type { Command } from "../command/command.ts";
import { toolCommand } from "../command/tool_command.ts";
import { archiveSearchView, savedTextView } from "../views/archive.ts";

const searchArchiveCommand = toolCommand({
  name: "search-archive",
  tool: searchArchiveTool,
  summary: "Search the text of every saved page, offline",
  example: "search-archive trigram tokenizer --url sqlite.org",
  flags: { url: "url", limit: "limit", offset: "offset" },
  extra: {
    positionals: [{
      name: "QUERY",
      required: true,
      schema: { type: "array", help: `Words or parts of words; '"a phrase"' is kept whole` },
    }],
  },
  prepare: (args, values) => ({ ...args, query: (values.QUERY as string[]).join(" ") }),
  view: archiveSearchView,
});

const readArchiveCommand = toolCommand({
  name: "read-archive",
  tool: readArchiveTool,
  summary: "Print a saved page's text",
  example: "read-archive SHA256 --limit 2000",
  positionals: { SHA256: "sha256" },
  flags: { offset: "offset", limit: "limit" },
  view: savedTextView,
});

export const commands: Command[] = [searchArchiveCommand, readArchiveCommand];
