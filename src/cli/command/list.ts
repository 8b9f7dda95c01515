/** What every list command has: `--format`, `--all`, a page that fits the screen, and numbers. */
import { UsageError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import type { Tool } from "../../tools/definition/tool.ts";
import { heightOf } from "../terminal/style.ts";
import {
  type Format,
  FORMATS,
  type Rendering,
  type Terminal,
  type View,
} from "../terminal/terminal.ts";
import { type Parameter, switchFlag, type Syntax, type Values } from "./command.ts";
import { rememberList } from "./last_list.ts";
import { limitedTo, type List, pagesOf } from "./list_rows.ts";

const ALL_FLAG = switchFlag("all", "List every row, not only a page");
/** More than any list has, and small enough for SQL's LIMIT. */
const EVERY_ROW = 1e9;
/** The command that was typed, and the next prompt, should stay in view too. */
const SHELL_LINES = 2;

export function listFlags({ urls }: List): Parameter[] {
  const choices = FORMATS.filter((format) => urls || format !== "urls");
  const help = "By default text in a terminal, and json in a pipe";
  return [{ name: "format", schema: { type: "string", enum: choices, help } }, ALL_FLAG];
}

/** A list's format, read before the other flags so that a mistake in those does not spoil a pipe. */
export function typedFormat({ flags = [] }: Syntax, words: string[]): Format | undefined {
  if (!flags.includes(ALL_FLAG)) return undefined;
  const at = words.findLastIndex((word) => /^--format(=|$)/.test(word));
  const typed = at < 0 ? undefined : words[at]!.split("=")[1] ?? words[at + 1];
  return FORMATS.find((format) => format === typed);
}

export function assertOneChoice({ all, json, format = "json" }: Values, args: Values): void {
  if (all && args.limit !== undefined) throw new UsageError("Give --all or a limit, not both.");
  if (json && format !== "json") throw new UsageError("Give --json or --format, not both.");
}

/** The tool without the cap that keeps an agent's pages small. */
export function uncapped<Capped extends Tool>(tool: Capped): Capped {
  return { ...tool, run: (args, context) => tool.run({ ...args, limit: EVERY_ROW }, context) };
}

export interface Showing<Result> {
  list: List;
  view?: View<Result>;
  args?: Values;
  /** The person has said how many rows they want, so the screen does not decide it. */
  isSized: boolean;
}

/** Prints a list's result in the terminal's format. */
export async function showList<Result extends object>(
  context: Context,
  terminal: Terminal,
  result: Result,
  showing: Showing<Result>,
): Promise<void> {
  const { format } = terminal;
  if (format === "json") return terminal.show(result);
  if (format !== "text") {
    const { printRows } = await import("./list_formats.ts");
    return printRows(terminal, format, result, showing);
  }
  const { text, links } = screenful(terminal, result, showing);
  terminal.print(text);
  if (showing.list.urls) rememberList(context, links);
}

/** As many of the first rows as fit the screen, and at least one. */
function screenful<Result extends object>(
  terminal: Terminal,
  result: Result,
  { list, view, args = {}, isSized }: Showing<Result>,
): Rendering {
  const fits = ({ text }: Rendering): boolean =>
    heightOf(terminal.style, text) <= terminal.rows - SHELL_LINES;
  const whole = terminal.render(result, view, args);
  const pages = pagesOf(list, result).filter(({ page }) => "next_offset" in page);
  if (isSized || pages.length === 0 || fits(whole)) return whole;

  // The loop always ends, because the whole list is already known not to fit.
  const first = (count: number): Rendering =>
    terminal.render(limitedTo(list, result, count, Number(args.offset ?? 0)), view, args);
  let shown = first(1);
  for (let count = 2;; count++) {
    const longer = first(count);
    if (!fits(longer)) return shown;
    shown = longer;
  }
}
