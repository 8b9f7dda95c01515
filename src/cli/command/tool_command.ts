import type * as z from "zod";
import { UsageError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import { type JsonSchema, jsonSchemaOf } from "../../tools/definition/listing.ts";
import { callTool, type Tool } from "../../tools/definition/tool.ts";
import type { View } from "../terminal/terminal.ts";
import type { Command, Parameter, Syntax, Values } from "./command.ts";
import { INPUT_FLAG, readInputObject } from "./input.ts";
import { assertOneChoice, listFlags, showList, uncapped } from "./list.ts";
import type { List } from "./list_rows.ts";
import { needsOf } from "./permissions.ts";

export interface ToolCommand<Input extends z.ZodObject, Result extends object> {
  name: string;
  tool: Tool<Input, Result>;
  summary: string;
  example: string;
  /**
   * Maps the name that help shows to the tool's argument. A name in square brackets is optional.
   */
  positionals?: Record<string, keyof Input["shape"] & string>;
  /** Maps each flag to the tool's argument. A flag starting `no-` sets its argument to false. */
  flags?: Record<string, keyof Input["shape"] & string>;
  /** Whether `--input FILE` supplies arguments as JSON. Flags win over the file. */
  input?: boolean;
  /** Parameters that are no argument of the tool; `prepare` and `context` see their values. */
  extra?: Syntax;
  /** What the command may reach, if that differs from what the tool's effects imply. */
  needs?: Command["needs"];
  prepare?(args: Values, values: Values): Values | Promise<Values>;
  context?(context: Context, values: Values): Context;
  /** Text for people. Without it a terminal gets the result as an outline. */
  view?: View<Result>;
  /** Makes it a list, which takes `--format` and `--all`, and by default fits the screen. */
  list?: List;
}

/** A command that calls a tool. Types, limits, defaults and help come from the tool's schema. */
export function toolCommand<Input extends z.ZodObject, Result extends object>(
  declared: ToolCommand<Input, Result>,
): Command {
  const { name, tool, summary, example, extra, list, view } = declared;
  const positionals = Object.entries(declared.positionals ?? {})
    .map(([shown, field]) => ({
      name: shown.replace(/[[\]]/g, ""),
      field,
      required: shown[0] !== "[",
    }));
  const flags = Object.entries(declared.flags ?? {}).map(([name, field]) => ({ name, field }));
  const withSchema = ({ field, ...parameter }: { name: string; field: string }): Parameter => ({
    ...parameter,
    // The schema is built when it is first read, so that a run builds only those of the flags that
    // were typed.
    get schema(): JsonSchema {
      const schema = jsonSchemaOf(tool.input.shape[field]);
      return parameter.name.startsWith("no-") ? negated(schema) : schema;
    },
  });

  return {
    name,
    summary,
    example,
    needs: declared.needs ?? needsOf(tool.effects),
    calls: {
      tool: tool.name,
      parameters: Object.fromEntries([
        ...flags.map(({ name, field }) => [field, `--${name}`]),
        ...positionals.map(({ name, field }) => [field, name]),
      ]),
    },
    syntax: () => ({
      positionals: [...positionals.map(withSchema), ...extra?.positionals ?? []],
      flags: [
        ...flags.map(withSchema),
        ...extra?.flags ?? [],
        ...list ? listFlags(list) : [],
        ...declared.input ? [INPUT_FLAG] : [],
      ],
    }),
    async run(values, context, terminal) {
      const args = await readInputObject(values.input);
      for (const { name, field } of positionals) {
        if (values[name] === undefined) continue;
        if (field in args) {
          throw new UsageError(`Give ${field} as ${name} or in --input, not both.`);
        }
        args[field] = values[name];
      }
      Object.assign(args, argumentsOfFlags(declared.flags ?? {}, values));
      const isSized = values.all === true || (args.limit ?? values.limit) !== undefined;
      if (list) assertOneChoice(values, args);
      const prepared = await declared.prepare?.(args, values) ?? args;
      const result = await callTool(
        list && values.all ? uncapped(tool) : tool,
        prepared,
        declared.context?.(context, values) ?? context,
      );
      const worded = await terminal.word(result);
      if (list) await showList(context, terminal, worded, { list, view, args: prepared, isSized });
      else terminal.show(worded, view, prepared);
      return tool.failed?.(result) ? 1 : 0;
    },
  };
}

/** The tool's arguments that the typed flags set. `flags` maps each flag to its argument. */
export function argumentsOfFlags(flags: Record<string, string>, values: Values): Values {
  const typed = Object.entries(flags).filter(([flag]) => values[flag] !== undefined);
  return Object.fromEntries(
    typed.map(([flag, field]) => [field, flag.startsWith("no-") ? false : values[flag]]),
  );
}

/** The help of an argument that is on by default says the opposite of what its `no-` flag does. */
function negated(schema: JsonSchema): JsonSchema {
  if (schema.default !== true || !schema.help) return schema;
  return { ...schema, help: `Do not ${schema.help.replace(/^./, (first) => first.toLowerCase())}` };
}
