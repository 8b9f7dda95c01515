import { PROGRAM_NAME } from "../src/base/program.ts";
import { markdownTable } from "../src/base/text/markdown.ts";
import { blocks } from "../src/base/text/strings.ts";
import type { Command, Parameter } from "../src/cli/command/command.ts";
import { GLOBAL_FLAGS } from "../src/cli/command/parse.ts";
import { COMMAND_GROUPS } from "../src/cli/commands/mod.ts";
import { CONVENTIONS, describeValue, flagUsage, usageLine } from "../src/cli/command/usage.ts";
import { syntaxOf } from "../src/cli/command/syntax.ts";
import { settingsSchema } from "../src/settings/schema.ts";
import { AREA_NAMES, loadTools } from "../src/tools/catalogue.ts";
import { fieldsOf, type JsonSchema, jsonSchemaOf } from "../src/tools/definition/listing.ts";
import type { Tool } from "../src/tools/definition/tool.ts";

const NOTICE = "<!-- Written by `deno task reference` from the declarations in src/. -->";

/** The pages of docs/reference/, by file name. */
export async function referencePages(): Promise<Record<string, string>> {
  const page = (...parts: string[]): string => `${blocks(NOTICE, ...parts)}\n`;
  return {
    "commands.md": page("# Commands", ...await commandSections()),
    "tools.md": page("# Tools", ...await toolSections()),
    "settings.md": page("# Settings", settingsTable()),
  };
}

async function commandSections(): Promise<string[]> {
  const groups = await Promise.all(COMMAND_GROUPS.map(async ({ title, load }) => {
    return blocks(`## ${title}`, ...(await load()).commands.map(commandSection));
  }));
  return [
    `${CONVENTIONS} Every command takes:`,
    parameterTable([], GLOBAL_FLAGS),
    ...groups,
  ];
}

function commandSection(command: Command): string {
  const syntax = syntaxOf(command);
  return blocks(
    `### ${command.name}`,
    `${command.summary}: \`${usageLine(command, syntax)}\``,
    parameterTable(syntax.positionals ?? [], syntax.flags ?? []),
    `\`\`\`sh\n${PROGRAM_NAME} ${command.example}\n\`\`\``,
  );
}

function parameterTable(positionals: Parameter[], flags: Parameter[]): string {
  const row = (usage: string, { schema }: Parameter): string[] => [
    `\`${usage}\``,
    describeValue(schema),
  ];
  return table(["Parameter", "Meaning"], [
    ...positionals.map((positional) => row(positional.name, positional)),
    ...flags.map((flag) => row(flagUsage(flag), flag)),
  ]);
}

async function toolSections(): Promise<string[]> {
  const areas = await Promise.all(AREA_NAMES.map(async (area) => {
    return blocks(`## Area \`${area}\``, ...(await loadTools([area])).map(toolSection));
  }));
  return [
    "The MCP server and `bookmark-research call TOOL` offer these. Lengths count Unicode code " +
    "points. A paged result has `total` and `next_offset`, and ends early rather than pass " +
    "28,000 bytes. `*` marks a required argument.",
    ...areas,
  ];
}

const CHANGES = { nothing: "Read-only", adds: "Adds data", replaces: "May replace or remove data" };
const NETWORK = { none: "offline", optional: "may use the network", needed: "uses the network" };

function toolSection({ name, description, effects, input }: Tool): string {
  const rows = fieldsOf(jsonSchemaOf(input)).map(({ path, schema, required }) => [
    `\`${path}\`${required ? "\\*" : ""}`,
    typeOf(schema),
    defaultOf(schema),
    schema.help ?? schema.description ?? "",
  ]);
  return blocks(
    `### ${name}`,
    `${description} ${CHANGES[effects.changes]}; ${NETWORK[effects.network ?? "none"]}.`,
    table(["Argument", "Type", "Default", "Meaning"], rows),
  );
}

function settingsTable(): string {
  const settings = fieldsOf(jsonSchemaOf(settingsSchema)).filter(({ schema }) =>
    !schema.properties
  );
  const rows = settings.map(({ path, schema }) => [
    `\`${path}\``,
    typeOf(schema),
    defaultOf(schema),
    schema.description!,
  ]);
  return table(["Key", "Type", "Default", "Meaning"], rows);
}

function typeOf(schema: JsonSchema): string {
  const { type, minimum, maximum, maxLength, minItems = 0, maxItems } = schema;
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (choices) return choices.map((choice) => `\`${choice}\``).join(", ");
  if (schema.anyOf) return (schema.anyOf as JsonSchema[]).map(typeOf).join(" or ");
  if (type === "array") {
    const size = maxItems === undefined ? "" : `${minItems}–${maxItems} `;
    return `list of ${size}× ${typeOf(schema.items as JsonSchema ?? {})}`.replace("of × ", "of ");
  }
  if (maximum !== undefined) return `${minimum}–${maximum}`;
  return maxLength === undefined ? String(type ?? "any") : `string ≤ ${maxLength}`;
}

function defaultOf({ default: usual }: JsonSchema): string {
  return usual === undefined ? "" : `\`${JSON.stringify(usual)}\``;
}

function table(header: string[], rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => cell.replaceAll("|", "\\|")));
  return rows.length === 0 ? "" : markdownTable(header, cells);
}
