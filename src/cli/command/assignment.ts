import { UsageError } from "../../base/errors.ts";
import { suggestion } from "../../base/text/suggest.ts";
import { settingsSchema } from "../../settings/schema.ts";
import { fieldsOf, type JsonSchema, jsonSchemaOf } from "../../tools/definition/listing.ts";
import type { Values } from "./command.ts";

/** Reads one `KEY=VALUE` of `config set` by that setting's type. The tool checks the value. */
export function parseAssignment(assignment: string): Values {
  const [, key, text = ""] = /^([\w.-]+)=(.*)$/s.exec(assignment) ?? [];
  if (key === undefined) throw new UsageError("Write a setting as KEY=VALUE, without spaces.");
  const value = typedValue(text, requireSetting(key));
  return key.split(".").reduceRight((inner, name) => ({ [name]: inner }), value) as Values;
}

/** The schema of a key of `config show`. Any other key is refused, with the nearest. */
export function requireSetting(key: string): JsonSchema {
  const settings = fieldsOf(jsonSchemaOf(settingsSchema));
  const setting = settings.find(({ path }) => path === key);
  if (!setting) throw noSuchSetting(key, settings.map(({ path }) => path));
  return setting.schema;
}

function typedValue(text: string, { type }: JsonSchema): unknown {
  if (type === "string") return text;
  try {
    return JSON.parse(text);
  } catch {
    // Also what a shell leaves of ["exa","jina"].
    return type === "array" ? text.split(/[\s,'"[\]]+/).filter(Boolean) : text;
  }
}

function noSuchSetting(key: string, known: string[]): UsageError {
  if (/key$/i.test(key)) {
    return new UsageError("API keys are not settings. Enter them with `bookmark-research setup`.");
  }
  const inSection = known.filter((path) => path.endsWith(`.${key}`));
  const nearest = inSection.length > 0
    ? ` Did you mean "${inSection.join('" or "')}"?`
    : suggestion(key, known);
  return new UsageError(`There is no setting "${key}".${nearest || " `config show` lists them."}`);
}
