/** How commands and their parameters are described, in help, the man page and the reference. */
import { PROGRAM_NAME } from "../../base/program.ts";
import type { JsonSchema } from "../../tools/definition/listing.ts";
import type { Command, Parameter, Syntax } from "./command.ts";
import { wordSchema } from "./parse.ts";

export const PURPOSE = "Search your bookmarks offline, and let your agent research them.";

export const CONVENTIONS =
  "In a terminal a command prints text; piped, it prints one JSON document. It exits with 0 on " +
  "success, 1 on failure, 2 on bad usage and 130 when interrupted.";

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
