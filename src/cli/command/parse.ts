import { UsageError } from "../../base/errors.ts";
import { suggestion } from "../../base/text/suggest.ts";
import type { JsonSchema } from "../../tools/definition/listing.ts";
import { type Parameter, switchFlag, type Syntax, type Values } from "./command.ts";

export const GLOBAL_FLAGS: Parameter[] = [
  { name: "db", schema: { type: "string", title: "FILE", help: "The bookmark index to use" } },
  { name: "config", schema: { type: "string", title: "FILE", help: "The settings file to use" } },
  switchFlag("json", "Print JSON, also in a terminal"),
  switchFlag("help", "Show a command's flags and an example"),
];

const NUMERALS = { integer: /^-?\d+$/, number: /^-?(\d+\.?\d*|\.\d+)$/ };

/** Reads a command's words into typed values. `parseArgs` would slow every start with node:util. */
export function parseValues(words: string[], { positionals = [], flags = [] }: Syntax): Values {
  const known = new Map([...GLOBAL_FLAGS, ...flags].map((flag) => [`--${flag.name}`, flag]));
  const values: Values = {};
  const loose: string[] = [];
  const takesDashes = positionals.some((positional) => positional.takesDashes);
  const rest = words.values();
  for (const word of rest) {
    const [, typed, inline] = /^(-[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (word === "--") loose.push(...rest);
    else if (typed === undefined || takesDashes && !word.startsWith("--")) loose.push(word);
    else {
      const flag = known.get(typed);
      if (!flag) {
        throw new UsageError(`There is no flag ${typed}.${suggestion(typed, [...known.keys()])}`);
      }
      const { schema, sameAs: name = flag.name } = flag;
      const given = inline ?? (schema.type === "boolean" ? undefined : valueIn(rest));
      const value = convert(given, schema, typed);
      values[name] = schema.type === "array" ? [...values[name] as unknown[] ?? [], value] : value;
    }
  }

  for (const positional of positionals) {
    const { name, schema, required } = positional;
    if (name in values) continue;
    const taken = loose.splice(0, schema.type === "array" ? loose.length : 1)
      .map((word) => convert(word, schema, name));
    if (taken.length > 0) values[name] = schema.type === "array" ? taken : taken[0];
    else if (required) throw missing(name, positional);
  }
  if (loose.length > 0) {
    const isInput = known.has("--input") && loose[0]!.endsWith(".json");
    const advice = isInput
      ? " To read that file, put --input before it."
      : positionals.length > 0
      ? " Put quotes around a value that has spaces."
      : "";
    throw new UsageError(`"${loose[0]}" is one argument too many.${advice}`);
  }
  const absent = flags.find(({ name, required }) => required && values[name] === undefined);
  if (absent) throw missing(`--${absent.name}`, absent);
  return values;
}

function missing(shown: string, { schema }: Parameter): UsageError {
  const choices = wordSchema(schema).enum;
  return new UsageError(`${shown} is missing${choices ? `: one of ${choices.join(", ")}` : ""}.`);
}

/** The next word, unless it is a flag, which means that the value was forgotten. */
function valueIn(rest: Iterator<string, undefined>): string | undefined {
  const { value } = rest.next();
  return value?.startsWith("--") ? undefined : value;
}

/** The schema of one typed word: a list's item, or else the schema itself. */
export function wordSchema(schema: JsonSchema): JsonSchema {
  return schema.type === "array" ? schema.items as JsonSchema ?? {} : schema;
}

function convert(word: string | undefined, parameter: JsonSchema, shown: string): unknown {
  const { type, enum: choices, minimum = -Infinity, maximum = Infinity } = wordSchema(parameter);
  if (type === "boolean") {
    if (word !== undefined) throw new UsageError(`${shown} takes no value.`);
    return true;
  }
  if (word === undefined) throw new UsageError(`${shown} needs a value.`);
  if (choices && !choices.includes(word)) {
    throw new UsageError(`${shown} must be one of ${choices.join(", ")}, not "${word}".`);
  }
  if (type !== "integer" && type !== "number") return word;
  const number = NUMERALS[type].test(word) ? Number(word) : NaN;
  if (number >= minimum && number <= maximum) return number;
  const range = (minimum > -Infinity ? ` from ${minimum}` : "") +
    (maximum < Infinity ? ` to ${maximum}` : "");
  const kind = type === "integer" ? "a whole number" : "a number";
  throw new UsageError(`${shown} must be ${kind}${range}, not "${word}".`);
}
