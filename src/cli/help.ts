import { PROGRAM_NAME } from "../base/program.ts";
import { wrap } from "../base/text/wrap.ts";
import type { JsonSchema } from "../tools/definition/listing.ts";
import type { Command, Parameter, Syntax } from "./command/command.ts";
import { GLOBAL_FLAGS, wordSchema } from "./command/parse.ts";
import { COMMAND_GROUPS } from "./commands/mod.ts";
import { syntaxOf } from "./select.ts";
import { blocks, glossary, indent, lines, type Style } from "./terminal/style.ts";

const PURPOSE =
  "Search your bookmarks offline, and let your agent research them with checked quotes.";
const FIRST_STEPS = ["sync --browser chrome --source-id chrome", "find tide tables", "install"];

/** Help for the command words typed so far: none, a family such as `wiki`, or a whole command. */
export async function helpFor(name: string, matches: Command[], style: Style): Promise<string> {
  if (name === "") return await programHelp(style);
  const command = matches.find((match) => match.name === name);
  return command ? commandHelp(command, style) : familyHelp(name, matches, style);
}

async function programHelp(style: Style): Promise<string> {
  const groups = await Promise.all(COMMAND_GROUPS.map(async ({ title, load }) => {
    return lines(style.bold(title), commandList((await load()).commands, style));
  }));
  return blocks(
    wrap(PURPOSE, style.columns),
    `${style.bold("Usage:")} ${PROGRAM_NAME} COMMAND … | --version`,
    ...groups,
    section("Flags of every command", parameterList(GLOBAL_FLAGS, flagUsage, style), style),
    // Last, since the top of this list has scrolled away.
    section("To begin", examples(FIRST_STEPS), style),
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

export function usageLine({ name }: Command, { positionals = [], flags = [] }: Syntax): string {
  const words = positionals.map(({ name, schema, required }) => {
    const word = schema.type === "array" ? `${name}…` : name;
    return required ? word : `[${word}]`;
  });
  const needed = flags.filter(({ required }) => required).map(flagUsage);
  const optional = flags.length > needed.length ? ["[FLAGS]"] : [];
  return [PROGRAM_NAME, name, ...words, ...needed, ...optional].join(" ");
}

export function flagUsage({ name, schema }: Parameter): string {
  if (schema.type === "boolean") return `--${name}`;
  const { type, title, enum: choices } = wordSchema(schema);
  const usual = type === "integer" || type === "number" ? "N" : choices ? "NAME" : "TEXT";
  return `--${name} ${schema.title ?? title ?? usual}`;
}

/** A value's help text, followed by its choices or range and its default. */
export function describeValue(schema: JsonSchema): string {
  const { enum: choices, minimum, maximum } = wordSchema(schema);
  const notes = [
    choices?.join(", "),
    maximum !== undefined && `${minimum} to ${maximum}`,
    ["string", "number"].includes(typeof schema.default) && `default ${schema.default}`,
    schema.type === "array" && "repeatable",
  ].filter(Boolean).join("; ");
  return [schema.help ?? schema.description, notes && `(${notes})`].filter(Boolean).join(" ");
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
