import { plural } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import type { Command, Parameter } from "../command/command.ts";
import { type CommandGroup, commandsIn } from "../command/group.ts";
import { GLOBAL_FLAGS, wordSchema } from "../command/parse.ts";
import { EARLY_FLAGS, syntaxOf } from "../command/syntax.ts";

export interface Choice {
  word: string;
  meaning?: string;
}

/** The words that could stand under the cursor, or `files` for the shell to offer paths. */
export type Completion = Choice[] | "files";

const MOST_TAGS = 5000;

/** Where the values of a parameter come from, by its name, when its schema lists none. */
const KNOWN_VALUES: Record<string, (context: Context) => Promise<Choice[]>> = {
  "SOURCE": sources,
  "source": sources,
  "source-id": sources,
  "tag": tags,
  "browser": browsers,
  "TOOL": tools,
};

/** Completes the last of the words that follow the program's name. It may be empty. */
export async function complete(
  context: Context,
  groups: CommandGroup[],
  typed: string[],
): Promise<Completion> {
  const current = typed.at(-1)!;
  const [, flag, value = ""] = /^(--[^=]+)=(.*)$/s.exec(current) ?? [];
  if (flag) {
    const values = await complete(context, groups, [...typed.slice(0, -1), flag, value]);
    if (values === "files") return values;
    return values.map((choice) => ({ ...choice, word: `${flag}=${choice.word}` }));
  }
  const all = await choicesAfter(context, groups, typed.slice(0, -1), current.startsWith("-"));
  return all === "files" ? all : all.filter(({ word }) => word.startsWith(current));
}

async function choicesAfter(
  context: Context,
  groups: CommandGroup[],
  before: string[],
  isFlag: boolean,
): Promise<Completion> {
  const [first] = looseWords(before, EARLY_FLAGS);
  if (first === "help") {
    if (isFlag) return [{ word: "--all", meaning: "List every command" }];
    return nextCommandWords(await commandsIn(groups), before.slice(1));
  }
  const family = await commandsIn(groups, first);
  const line = `${looseWords(before, EARLY_FLAGS).join(" ")} `;
  const command = family.find(({ name }) => line.startsWith(`${name} `));
  const { positionals = [], flags: own = [] } = command ? syntaxOf(command) : {};
  const flags = [...own, ...GLOBAL_FLAGS];

  const open = flags.find((flag) => takesValue(flag) && before.at(-1) === `--${flag.name}`);
  if (open) return await valuesOf(context, open);
  if (isFlag) {
    return flags.map(({ name, schema }) => (
      { word: `--${name}`, meaning: schema.help ?? schema.description }
    ));
  }
  if (!command) {
    const help = first === undefined ? [{ word: "help", meaning: "Explain a command" }] : [];
    return [...nextCommandWords(family, looseWords(before, EARLY_FLAGS)), ...help];
  }
  const given = looseWords(before, flags).length - command.name.split(" ").length;
  const next = positionals.find(({ schema }, at) => at === given || schema.type === "array");
  return next ? await valuesOf(context, next) : [];
}

function takesValue({ schema }: Parameter): boolean {
  return schema.type !== "boolean";
}

/** The words that are neither a flag nor a flag's value. */
function looseWords(words: string[], flags: Parameter[]): string[] {
  const withValue = flags.filter(takesValue).map(({ name }) => `--${name}`);
  return words.filter((word, at) => !word.startsWith("-") && !withValue.includes(words[at - 1]!));
}

function nextCommandWords(commands: Command[], words: string[]): Choice[] {
  const longer = commands.map(({ name, summary }) => ({ path: name.split(" "), summary }))
    .filter(({ path }) => path.length > words.length && words.every((w, at) => w === path[at]));
  return [...Map.groupBy(longer, ({ path }) => path[words.length]!)].map(([word, members]) => {
    const below = new Set(members.flatMap(({ path }) => path[words.length + 1] ?? []));
    return { word, meaning: below.size > 0 ? [...below].join(", ") : members[0]!.summary };
  });
}

async function valuesOf(context: Context, { name, schema }: Parameter): Promise<Completion> {
  const choices = wordSchema(schema).enum;
  if (choices) return choices.map((choice) => ({ word: String(choice) }));
  if (/PATH|FILE|DIR|FOLDER/.test(schema.title ?? name)) return "files";
  return await KNOWN_VALUES[name]?.(context) ?? [];
}

async function sources(context: Context): Promise<Choice[]> {
  const { readIndex } = await import("../../library/sources/store.ts");
  const { countsOf, listSources } = await import("../../library/sources/registry.ts");
  return readIndex(context, (index) =>
    listSources(index).map((source) => ({
      word: source.source_id,
      meaning: plural(countsOf(index, source).bookmarks, "bookmark"),
    })));
}

async function tags(context: Context): Promise<Choice[]> {
  const { readIndex } = await import("../../library/sources/store.ts");
  const { overview } = await import("../../library/search/overview.ts");
  return readIndex(context, (index) => overview(index, { limit: MOST_TAGS })).tags
    .map(({ tag, bookmarks }) => ({ word: tag, meaning: plural(bookmarks, "bookmark") }));
}

async function browsers(context: Context): Promise<Choice[]> {
  const { listBrowsers } = await import("../../library/sources/browsers.ts");
  const names = new Set(listBrowsers(context).profiles.map(({ browser }) => browser));
  return [...names].map((word) => ({ word }));
}

async function tools(): Promise<Choice[]> {
  const { loadTools } = await import("../../tools/catalogue.ts");
  return (await loadTools()).map(({ name, title }) => ({ word: name, meaning: title }));
}
