import { UsageError } from "../../base/errors.ts";
import { fetchWebTool, searchProvidersTool, searchWebTool, withTimeout } from "../../tools/web.ts";
import { type Command, switchFlag } from "../command/command.ts";
import { readInputObject } from "../command/input.ts";
import { listFlags, showList } from "../command/list.ts";
import { type List, ownUrl } from "../command/list_rows.ts";
import { toolCommand } from "../command/tool_command.ts";
import { fetchView } from "../views/fetch_web.ts";
import { mergeView, providersView, webSearchView } from "../views/web.ts";

const HITS: List = { within: "targets", rows: "results", urls: ownUrl };

const providersCommand = toolCommand({
  name: "providers",
  tool: withTimeout(searchProvidersTool),
  summary: "Show the web providers, their roles and their keys",
  example: "providers",
  flags: { probe: "probe", provider: "providers", timeout: "timeout_seconds" },
  view: providersView,
  list: { rows: "providers" },
});

const searchWebCommand = toolCommand({
  name: "search-web",
  tool: withTimeout(searchWebTool),
  summary: "Search the web through several providers",
  example: "search-web sqlite fts5 trigram tokenizer",
  flags: {
    target: "targets",
    provider: "providers",
    limit: "limit_per_target",
    timeout: "timeout_seconds",
  },
  input: true,
  extra: {
    positionals: [{ name: "QUERY", schema: { type: "array", help: "Words to search for" } }],
  },
  prepare(args, { QUERY: words, target = [], input }) {
    if (words) return { ...args, targets: [(words as string[]).join(" "), ...target as string[]] };
    if (args.targets === undefined && input === undefined) {
      throw new UsageError("Give the words to search for.");
    }
    return args;
  },
  view: webSearchView,
  list: HITS,
});

const fetchWebCommand = toolCommand({
  name: "fetch-web",
  tool: withTimeout(fetchWebTool),
  summary: "Read web pages, and keep their text",
  example: "fetch-web https://sqlite.org/fts5.html",
  positionals: { URL: "urls" },
  flags: {
    "provider": "provider",
    "max-characters": "max_characters",
    "archive": "archive",
    "raw": "raw",
    "timeout": "timeout_seconds",
  },
  extra: { flags: [switchFlag("no-archive", "Save nothing")] },
  prepare(args, values) {
    if (!values["no-archive"]) return args;
    if (values.archive) throw new UsageError("Give --archive or --no-archive, not both.");
    return { ...args, archive: false };
  },
  view: fetchView,
});

const mergeResultsCommand: Command = {
  name: "merge-results",
  summary: "Merge search hits from other tools, offline",
  example: "merge-results hits.json",
  syntax: () => ({
    positionals: [{
      name: "FILE",
      required: true,
      schema: {
        type: "string",
        help: 'JSON: {"batches": [{"target", "provider", "query", "results": [{"url"}]}]}; ' +
          "- reads standard input",
      },
    }],
    flags: listFlags(HITS),
  }),
  async run({ FILE: path }, context, terminal) {
    const { mergeResults } = await import("../../web/search/merge_input.ts");
    const origin = path === "-" ? "standard input" : String(path);
    const merged = mergeResults(await readInputObject(path), origin);
    await showList(context, terminal, merged, { list: HITS, view: mergeView, isSized: true });
    return 0;
  },
};

export const commands: Command[] = [
  providersCommand,
  searchWebCommand,
  fetchWebCommand,
  mergeResultsCommand,
];
