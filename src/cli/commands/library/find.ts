import { UsageError, UserError } from "../../../base/errors.ts";
import { plural } from "../../../base/text/strings.ts";
import type { QueryResults } from "../../../finding/find/find.ts";
import type { Context } from "../../../settings/context.ts";
import { callTool } from "../../../tools/definition/tool.ts";
import { searchBookmarksTool } from "../../../tools/library/queries.ts";
import type { Command, Parameter, Values } from "../../command/command.ts";
import { recallList } from "../../command/last_list.ts";
import { showList } from "../../command/list.ts";
import { argumentsOfFlags, toolCommand } from "../../command/tool_command.ts";
import type { Link } from "../../terminal/style.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { searchView } from "../../views/library/search.ts";
import { openedView } from "../../views/parts/entry.ts";
import { orHowToStart } from "./how_to_start.ts";
import { BOOKMARK_FLAGS, BOOKMARK_ROWS } from "./search.ts";

const { limit: _limit, offset: _offset, ...FILTERS } = {
  source: "source_id",
  in: "in",
  ...BOOKMARK_FLAGS,
} as const;

function words(help: string): Parameter {
  return { name: "WORD", takesDashes: true, schema: { type: "array", help } };
}

function queryOf({ WORD }: Values): string {
  if (WORD === undefined) throw new UsageError("WORD is missing.");
  return (WORD as string[]).map(requoted).join(" ");
}

/** Puts back the quotes that the shell took off a word such as `folder:"Day job"`. */
function requoted(word: string): string {
  return word.replace(/^(-?(?:tag|folder):)([^\s":]+(?: [^\s":#-][^\s":]*)+)$/, '$1"$2"');
}

/** With no words, a person at a terminal gets the picker. */
function picks(values: Values, terminal: Terminal): boolean {
  return values.WORD === undefined && terminal.forPeople && Deno.stdin.isTerminal() &&
    Deno.stdout.isTerminal() && Deno.env.get("TERM") !== "dumb";
}

const listMatches = toolCommand({
  name: "find",
  tool: searchBookmarksTool,
  summary: "Find the page that you have in mind; alone, as you type",
  example: "find sqlite full text search",
  flags: { source: "source_id", in: "in", ...BOOKMARK_FLAGS },
  extra: {
    positionals: [
      words(`Words in any order, or a URL. Also '"a phrase"', -word, OR, site:, tag: and folder:`),
    ],
  },
  needs: (values, _context, terminal) => picks(values, terminal) ? ["opener"] : [],
  prepare: (args, values) => ({ ...args, query: queryOf(values) }),
  view: searchView,
  list: BOOKMARK_ROWS,
});

const findCommand: Command = {
  ...listMatches,
  run: (values, context, terminal) =>
    (picks(values, terminal) ? open : listMatches.run)(values, context, terminal),
};

const openCommand: Command = {
  ...toolCommand({
    name: "open",
    tool: searchBookmarksTool,
    summary: "Open the best match, or number N of the last list",
    example: "open sqlite fts5",
    flags: FILTERS,
    extra: { positionals: [words("Words as for `find`, or one number. Without any, you pick")] },
    needs: ["opener"],
  }),
  run: open,
};

async function open(values: Values, context: Context, terminal: Terminal): Promise<number> {
  const link = await chooseLink(values, context, terminal);
  const { openInBrowser } = await import("../../opening/browser.ts");
  await openInBrowser(link.url);
  terminal.show({ opened: link }, openedView);
  return 0;
}

async function chooseLink(values: Values, context: Context, terminal: Terminal): Promise<Link> {
  const filters = argumentsOfFlags(FILTERS, values);
  if (picks(values, terminal)) {
    return await (await import("../../opening/picker.ts")).pick(context, terminal, filters);
  }
  const query = queryOf(values);
  const isNumber = /^\d+$/.test(query) && Object.keys(filters).length === 0;
  return isNumber
    ? numbered(context, query)
    : await bestMatch(context, terminal, { ...filters, query });
}

function numbered(context: Context, number: string): Link {
  const links = recallList(context);
  const link = links[Number(number) - 1];
  if (link) return link;
  const lack = links.length === 0
    ? "No numbered list has been shown, or the last one was empty."
    : `The last list has ${plural(links.length, "page")}, and no number ${number}.`;
  throw new UserError(`${lack} To search for that number, run \`open '"${number}"'\`.`);
}

/** A page that lacks some of the words may be any page, so the person chooses among those. */
async function bestMatch(context: Context, terminal: Terminal, args: Values): Promise<Link> {
  const found = await callTool(searchBookmarksTool, args, context) as QueryResults;
  const [best] = found.results;
  if (!best) throw new UserError("No bookmark matches, so nothing was opened.");
  if (!best.missing_terms && best.match !== "meaning") return { url: best.url, title: best.title };
  if (terminal.forPeople) {
    const showing = { list: BOOKMARK_ROWS, view: searchView, args, isSized: false };
    await showList(context, terminal, await terminal.word(found), showing);
  }
  throw new UserError("No bookmark has all of those words, so nothing was opened.");
}

export const commands: Command[] = [findCommand, openCommand].map(orHowToStart);
