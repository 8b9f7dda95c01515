import { UsageError } from "../base/errors.ts";
import { PROGRAM_NAME } from "../base/program.ts";
import { shellQuote } from "../base/text/strings.ts";
import { suggestion } from "../base/text/suggest.ts";
import type { Command } from "./command/command.ts";
import { EARLY_FLAGS } from "./command/syntax.ts";
import { COMMAND_GROUPS, loadCommands } from "./commands/mod.ts";

const VALUE_FLAGS = EARLY_FLAGS.map(({ name }) => `--${name}`);

/** What other programs call our commands. By spelling alone, `import` would lead to `export`. */
const OTHER_NAMES: Record<string, string[]> = {
  "sync": ["import", "add", "refresh"],
  "search": ["list", "ls"],
  "status": ["sources"],
  "overview": ["stats", "tags", "folders"],
  "rename": ["mv"],
  "remove": ["delete", "rm"],
  "setup": ["init", "login"],
  "serve": ["mcp"],
  "completion": ["completions"],
  "config show": ["settings", "config get", "config list"],
  "research status": ["research list", "research show"],
  "wiki get": ["wiki show", "wiki read"],
  "--version": ["version"],
};

export interface Selection {
  /** The command words that were typed. */
  name: string;
  /** The one command with that name, or all those that it could still become. */
  matches: Command[];
  rest: string[];
}

/** Picks the command words out of a command line, loading only the group that they name. */
export async function selectCommand(args: string[]): Promise<Selection> {
  const words: string[] = [];
  const rest: string[] = [];
  let matches: Command[] = [];
  const isComplete = (): boolean => matches[0]?.name === words.join(" ");

  for (const [at, arg] of args.entries()) {
    if (isComplete() || arg.startsWith("-") || VALUE_FLAGS.includes(args[at - 1] ?? "")) {
      rest.push(arg);
      continue;
    }
    const choices = words.length === 0
      ? COMMAND_GROUPS.flatMap((group) => group.words)
      : matches.map(({ name }) => name.split(" ")[words.length]!);
    if (!choices.includes(arg)) throw noSuchCommand(words, arg, choices);
    matches = words.length === 0
      ? await loadCommands(arg)
      : matches.filter(({ name }) => name.split(" ")[words.length] === arg);
    words.push(arg);
  }
  return { name: words.join(" "), matches, rest };
}

function noSuchCommand(family: string[], word: string, choices: string[]): UsageError {
  const typed = [...family, word].join(" ");
  const meant = Object.keys(OTHER_NAMES).find((name) => OTHER_NAMES[name]!.includes(typed));
  const nearest = meant ? ` Did you mean "${meant}"?` : suggestion(word, choices);
  const otherwise = family.length === 0
    ? ` To look for a bookmark, run \`${PROGRAM_NAME} find ${shellQuote(word)}\`.`
    : ` After "${family.join(" ")}" comes one of ${[...new Set(choices)].join(", ")}.`;
  return new UsageError(`There is no command "${typed}".${nearest || otherwise}`);
}
