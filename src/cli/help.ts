import { dirname, join } from "node:path";
import { PROGRAM_NAME, SHORT_NAME } from "../base/program.ts";
import { exists } from "../base/storage/files.ts";
import { wrap } from "../base/text/wrap.ts";
import { currentLaunch } from "../hosts/package/launch.ts";
import type { Command, Parameter } from "./command/command.ts";
import { GLOBAL_FLAGS } from "./command/parse.ts";
import { syntaxOf } from "./command/syntax.ts";
import { describeValue, flagUsage, PURPOSE, usageLine } from "./command/usage.ts";
import { COMMAND_GROUPS, loadCommands } from "./commands/mod.ts";
import { blocks, glossary, indent, lines, type Style } from "./terminal/style.ts";

const FIRST_STEPS = ["sync --browser chrome", "find tide tables"];
const MORE_HELP = "`COMMAND --help` shows its flags, and `help --all` lists every command.";

/** What `--help` shows. With these it fills 30 lines at most. */
const EVERYDAY_COMMANDS: Record<string, string[]> = {
  "Every day": ["find", "open", "recent", "search", "passages", "sync", "save", "status"],
  "Tidy up": ["links", "overview", "duplicates", "export"],
  "Set up": ["install", "completion", "doctor"],
};

/** Help for the command words typed so far: none, a family such as `wiki`, or a whole command. */
export async function helpFor(
  name: string,
  matches: Command[],
  style: Style,
  { all = false }: { all?: boolean } = {},
): Promise<string> {
  if (name === "") return all ? await fullHelp(style) : await shortHelp(style);
  const command = matches.find((match) => match.name === name);
  return command ? commandHelp(command, style) : familyHelp(name, matches, style);
}

async function shortHelp(style: Style): Promise<string> {
  const commands = await loadCommands();
  const groups = Object.entries(EVERYDAY_COMMANDS).map(([title, names]) => {
    const chosen = names.flatMap((wanted) => commands.filter(({ name }) => name === wanted));
    return section(title, commandList(chosen, style), style);
  });
  return blocks(
    introduction(style),
    ...groups,
    section("To begin", examples(FIRST_STEPS), style),
    lines(wrap(MORE_HELP, style.columns), manualLine()),
  );
}

/** The manual comes with the npm package and the checkout, but not with the executable. */
function manualLine(): string | false {
  const { kind, args } = currentLaunch();
  if (kind === "executable") return false;
  const root = join(dirname(args.at(-1)!), kind === "bundle" ? ".." : ".");
  const readme = join(root, "README.md");
  return exists(readme) && `The manual starts at ${readme}`;
}

async function fullHelp(style: Style): Promise<string> {
  const groups = await Promise.all(COMMAND_GROUPS.map(async ({ title, load }) => {
    return section(title, commandList((await load()).commands, style), style);
  }));
  return blocks(
    introduction(style),
    ...groups,
    section("Flags of every command", parameterList(GLOBAL_FLAGS, flagUsage, style), style),
  );
}

function introduction(style: Style): string {
  const usage = `${PROGRAM_NAME} COMMAND … | --version`;
  return lines(
    wrap(PURPOSE, style.columns),
    `${style.bold("Usage:")} ${usage}  ${style.dim(`(${SHORT_NAME} for short)`)}`,
  );
}

function familyHelp(name: string, commands: Command[], style: Style): string {
  return blocks(
    `${style.bold("Usage:")} ${PROGRAM_NAME} ${name} COMMAND …`,
    commandList(commands, style),
  );
}

function commandHelp(command: Command, style: Style): string {
  const syntax = syntaxOf(command);
  const { positionals = [], flags = [] } = syntax;
  return blocks(
    wrap(`${command.summary}.`, style.columns),
    `${style.bold("Usage:")} ${usageLine(command, syntax)}`,
    section("Arguments", parameterList(positionals, ({ name }) => name, style), style),
    section("Flags", parameterList(flags, flagUsage, style), style),
    section("Example", examples([command.example]), style),
  );
}

function commandList(commands: Command[], style: Style): string {
  return list(commands.map(({ name, summary }) => [name.padEnd(14), summary]), style);
}

function parameterList(all: Parameter[], usage: (one: Parameter) => string, style: Style): string {
  return list(all.map((one) => [usage(one), describeValue(one.schema)]), style);
}

function list(rows: [string, string][], style: Style): string {
  const indented = { ...style, columns: style.columns - 2 };
  return indent(glossary(indented, rows.map(([term, text]) => [style.cyan(term), text])));
}

function examples(commandLines: string[]): string {
  return indent(lines(...commandLines.map((line) => `${PROGRAM_NAME} ${line}`)));
}

function section(title: string, body: string, style: Style): string {
  return body && lines(style.bold(title), body);
}
