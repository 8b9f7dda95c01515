import { UsageError } from "../../base/errors.ts";
import { readArchiveTool, searchArchiveTool } from "../../tools/pages.ts";
import { searchPassagesTool } from "../../tools/passages.ts";
import type { Command } from "../command/command.ts";
import { ownUrl } from "../command/list_rows.ts";
import { toolCommand } from "../command/tool_command.ts";
import { archiveSearchView, savedTextView } from "../views/archive.ts";
import { passagesView } from "../views/passages.ts";
import { FILTER_FLAGS } from "./library/search.ts";

const passagesCommand = toolCommand({
  name: "passages",
  tool: searchPassagesTool,
  summary: "Show which of your pages speak of something, and where",
  example: "passages trigram tokenizer --query 分词 --site sqlite.org",
  flags: {
    "query": "queries",
    "research": "research_id",
    "source": "source_id",
    "in": "in",
    "per-page": "per_page",
    ...FILTER_FLAGS,
  },
  extra: {
    positionals: [{
      name: "WORD",
      schema: { type: "array", help: `The words of one query; '"a phrase"' is kept whole` },
    }],
  },
  prepare(args, { WORD: words, query = [] }) {
    if (words) return { ...args, queries: [(words as string[]).join(" "), ...query as string[]] };
    if (args.queries === undefined) throw new UsageError("Give the words to search for.");
    return args;
  },
  view: passagesView,
  list: { rows: "pages", urls: ownUrl },
});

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
  list: { rows: "results", urls: ownUrl },
});

const readArchiveCommand = toolCommand({
  name: "read-archive",
  tool: readArchiveTool,
  summary: "Print a saved page's text, by its URL or its hash",
  example: "read-archive https://sqlite.org/fts5.html --limit 2000",
  positionals: { "[SHA256]": "sha256" },
  flags: { url: "url", offset: "offset", limit: "limit" },
  prepare: ({ sha256, ...args }) =>
    URL.canParse(String(sha256)) ? { ...args, url: sha256 } : { ...args, sha256 },
  view: savedTextView,
});

export const commands: Command[] = [passagesCommand, searchArchiveCommand, readArchiveCommand];
