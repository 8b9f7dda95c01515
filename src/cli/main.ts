import { Interruption, UsageError } from "../base/errors.ts";
import { PROGRAM_NAME, PROGRAM_VERSION } from "../base/program.ts";
import { type Context, createContext } from "../settings/context.ts";
import type { LocationOverrides } from "../settings/locations.ts";
import type { Command, Values } from "./command/command.ts";
import { typedFormat } from "./command/list.ts";
import { parseValues } from "./command/parse.ts";
import { confine } from "./command/permissions.ts";
import { withIsoDates } from "./command/relative_dates.ts";
import { syntaxOf } from "./command/syntax.ts";
import { loadCommands } from "./commands/mod.ts";
import { selectCommand } from "./select.ts";
import type { Vocabulary } from "./terminal/advice.ts";
import { Terminal } from "./terminal/terminal.ts";

/** Runs one command line and gives its exit code. */
export async function main(args: string[]): Promise<number> {
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  let terminal = new Terminal(flags.includes("--json") ? "json" : undefined);
  let helpCommand = `${PROGRAM_NAME} --help`;
  try {
    if (flags.includes("--version") || /^-[vV]$/.test(args[0] ?? "")) {
      terminal.print(`${PROGRAM_NAME} ${PROGRAM_VERSION}`);
      return 0;
    }
    if (args.length === 0 && terminal.forPeople) return await greet(terminal);
    const wantsHelp = args[0] === "help" || flags.includes("--help") || flags.includes("-h");
    const { name, matches, rest } = await selectCommand(args[0] === "help" ? args.slice(1) : args);
    const command = matches.find((match) => match.name === name);
    // With no command, a mistyped flag deserves its own error and not the whole list.
    if (name === "" && !wantsHelp) parseValues(rest, {});
    if (wantsHelp || !command) {
      const { helpFor } = await import("./help.ts");
      terminal.print(await helpFor(name, matches, terminal.style, { all: rest.includes("--all") }));
      return wantsHelp || args.length === 0 ? 0 : 2;
    }

    helpCommand = `${PROGRAM_NAME} ${name} --help`;
    const syntax = syntaxOf(command);
    const format = typedFormat(syntax, flags);
    if (format) terminal = new Terminal(format);
    if (command.speaksProtocol) terminal.keepErrorsOffOutput();
    const typed = parseValues(rest, syntax);
    if (!command.speaksOfTools) terminal.vocabulary = vocabularyOf(command, typed);
    const context = createContext(undefined, locationOverrides(name, typed));
    const values = withIsoDates(typed, context.now());
    await using _resources = context.resources;
    const progress = (message: string): void => terminal.progress(message);
    const { needs = [] } = command;
    const needed = Array.isArray(needs) ? needs : await needs(values, context, terminal);
    const confined = { ...await confine(context, needed), progress };
    const code = await command.run(values, confined, terminal);
    if (command.changesTexts && code !== 130) await embedChanges(confined, terminal);
    return code;
  } catch (error) {
    if (error instanceof Interruption) return 130;
    const misuse = error instanceof UsageError;
    const seeHelp = `${terminal.forPeople ? "\n" : " "}See \`${helpCommand}\`.`;
    await terminal.showError(misuse ? new UsageError(error.message + seeHelp) : error);
    return misuse ? 2 : 1;
  }
}

/** The command has already done its work and shown its result, so a failure here is a warning. */
async function embedChanges(context: Context, terminal: Terminal): Promise<void> {
  const { isSetUp, outOfOrder } = await import("../finding/meaning/ask.ts");
  if (!isSetUp(context)) return;
  const { update } = await import("../finding/meaning/embed.ts");
  await update(context).catch((error) => terminal.warn(outOfOrder(error)));
  terminal.endProgress();
}

function vocabularyOf(command: Command, values: Values): Vocabulary {
  // With a file of arguments, a field that was not typed goes by its own name.
  const parameters = Object.entries(command.calls?.parameters ?? {})
    .filter(([, shown]) => values.input === undefined || shown.replace(/^--/, "") in values);
  return { parameters: Object.fromEntries(parameters), commands: () => loadCommands() };
}

/** With no command a person sees their sources, or else how to add the first. */
async function greet(terminal: Terminal): Promise<number> {
  const code = await main(["status"]);
  terminal.print(terminal.style.dim(`\n\`${PROGRAM_NAME} --help\` shows what else it does.`));
  return code;
}

function locationOverrides(command: string, values: Values): LocationOverrides {
  const paths = values as Record<string, string | undefined>;
  const inWiki = command.startsWith("wiki ");
  return {
    config: paths.config,
    database: paths.db,
    researchRoot: inWiki ? paths["research-directory"] : paths.directory,
    wikiRoot: inWiki ? paths.directory : undefined,
  };
}
