import * as z from "zod";
import type { Effects, Tool } from "./tool.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema & { help?: string };

export interface ListedTool {
  name: string;
  title: string;
  description: string;
  inputSchema: JsonSchema & { type: "object" };
  annotations: Partial<
    Record<`${"readOnly" | "destructive" | "idempotent" | "openWorld"}Hint`, boolean>
  >;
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
/**
 * An agent runs into a limit below this number in ordinary work, so the listing shows such limits.
 */
const LOW_CAP = 100;

/** The tools as `tools/list` shows them. */
export function listTools(tools: Tool[]): ListedTool[] {
  return tools.map(listTool).map((tool) => ({
    ...tool,
    annotations: briefHints(tool.annotations),
  }));
}

/** A tool with its abridged schema, and all four of its hints. */
export function listTool({ name, title, description, input, effects }: Tool): ListedTool {
  const inputSchema = abridge(jsonSchemaOf(input)) as ListedTool["inputSchema"];
  // Codex drops `maximum` and `maxItems` before its model sees a schema, so low caps go in words.
  for (const { schema } of fieldsOf(inputSchema).filter(({ path }) => !path.includes("."))) {
    const cap = schema.maxItems ?? schema.maximum ?? Infinity;
    if (cap >= LOW_CAP) continue;
    schema.description = schema.description ? `${schema.description}; max ${cap}` : `Max ${cap}`;
  }
  return { name, title, description, inputSchema, annotations: hintsOf(effects) };
}

/** The schema without what an agent takes for granted, or would seldom need. */
function abridge(schema: JsonSchema): JsonSchema {
  const { properties, items, anyOf, minimum, maxItems = Infinity } = schema;
  const brief = { ...schema };
  for (const keyword of UNLISTED_KEYWORDS) delete brief[keyword];
  if (minimum === 0 || minimum === 1) delete brief.minimum;
  if (maxItems >= LOW_CAP || (items as JsonSchema).enum) delete brief.maxItems;
  if (["0", "false", "[]"].includes(JSON.stringify(schema.default))) delete brief.default;
  if (items) brief.items = abridge(items as JsonSchema);
  if (anyOf) brief.anyOf = anyOf.map(abridge);
  if (properties) {
    brief.properties = Object.fromEntries(
      Object.entries(properties).map(([name, field]) => [name, abridge(field as JsonSchema)]),
    );
  }
  return brief;
}

function hintsOf({ changes, repeatable, network }: Effects): ListedTool["annotations"] {
  const readOnlyHint = changes === "nothing";
  return {
    readOnlyHint,
    destructiveHint: changes === "replaces",
    idempotentHint: readOnlyHint || repeatable === true,
    openWorldHint: network !== undefined,
  };
}

function briefHints(hints: ListedTool["annotations"]): ListedTool["annotations"] {
  const { readOnlyHint, destructiveHint, idempotentHint, openWorldHint } = hints;
  // The other two hints have no meaning for a tool that only reads.
  if (readOnlyHint) return { readOnlyHint, openWorldHint };
  // The protocol takes a missing `readOnlyHint` or `idempotentHint` as false.
  return { destructiveHint, ...idempotentHint && { idempotentHint }, openWorldHint };
}
