import * as z from "zod";
import type { Tool } from "./tool.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema & { help?: string };

export interface ListedTool {
  name: string;
  title: string;
  description: string;
  inputSchema: JsonSchema & { type: "object" };
  annotations: Record<string, boolean>;
}

/** A schema as JSON Schema, with every limit and help text. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.type === "object") delete jsonSchema.propertyNames;
    },
  });
  return json;
}

export interface Field {
  path: string;
  schema: JsonSchema;
  required: boolean;
}

/** Every field of an object schema, nested ones too, under paths such as `questions[].id`. */
export function fieldsOf(parent: JsonSchema, prefix = ""): Field[] {
  return Object.entries(parent.properties as Record<string, JsonSchema> ?? {})
    .flatMap(([name, schema]) => {
      const path = prefix + name;
      const item = schema.items as JsonSchema | undefined;
      const shapes = item?.anyOf as JsonSchema[] ?? [item ?? schema];
      const inner = shapes.flatMap((shape) => fieldsOf(shape, item ? `${path}[].` : `${path}.`));
      return [{ path, schema, required: parent.required?.includes(name) ?? false }, ...inner];
    });
}

// An agent pays for the listing in every conversation. It rarely meets these bounds, and the error
// names one when it does.
const UNLISTED_KEYWORDS = ["help", "maxLength", "minLength", "minItems", "additionalProperties"];

/** A tool as `tools/list` shows it. */
export function listTool({ name, title, description, input, effects }: Tool): ListedTool {
  const readOnly = effects.changes === "nothing";
  const inputSchema = JSON.parse(
    JSON.stringify(jsonSchemaOf(input)),
    (key, value) => UNLISTED_KEYWORDS.includes(key) ? undefined : value,
  );
  return {
    name,
    title,
    description,
    inputSchema,
    annotations: {
      readOnlyHint: readOnly,
      destructiveHint: effects.changes === "replaces",
      idempotentHint: readOnly || effects.repeatable === true,
      openWorldHint: effects.network !== undefined,
    },
  };
}
