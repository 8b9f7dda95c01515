import { GLOBAL_FLAGS } from "../src/cli/command/parse.ts";
import { loadCommands } from "../src/cli/commands/mod.ts";
import { syntaxOf } from "../src/cli/command/syntax.ts";
import { settingsSchema } from "../src/settings/schema.ts";
import { loadTools } from "../src/tools/catalogue.ts";
import { fieldsOf, type JsonSchema, jsonSchemaOf } from "../src/tools/definition/listing.ts";

export const RECORDED_INTERFACE: URL = new URL(
  "../tests/compatibility/interface.txt",
  import.meta.url,
);

/** One line for each command, flag, tool, argument, setting and allowed value that is offered. */
export async function currentInterface(): Promise<string[]> {
  const commands = (await loadCommands()).flatMap((command) => {
    const { positionals = [], flags = [] } = syntaxOf(command);
    return [
      `command ${command.name}`,
      ...positionals.map(({ name }) => `command ${command.name} ${name}`),
      ...flags.map(({ name }) => `command ${command.name} --${name}`),
    ];
  });
  const tools = (await loadTools()).flatMap(({ name, input }) => [
    `tool ${name}`,
    ...fieldLines(`tool ${name}`, jsonSchemaOf(input)),
  ]);
  const globalFlags = GLOBAL_FLAGS.map(({ name }) => `flag --${name}`);
  return [
    ...commands,
    ...globalFlags,
    ...fieldLines("setting", jsonSchemaOf(settingsSchema)),
    ...tools,
  ];
}

export function recordedInterface(): string[] {
  return Deno.readTextFileSync(RECORDED_INTERFACE).split("\n").filter(Boolean);
}

function fieldLines(prefix: string, parent: JsonSchema): string[] {
  return fieldsOf(parent).flatMap(({ path, schema }) => {
    const choices = (schema.items as JsonSchema | undefined ?? schema).enum ?? [];
    return [`${prefix} ${path}`, ...choices.map((choice) => `${prefix} ${path}=${choice}`)];
  });
}
