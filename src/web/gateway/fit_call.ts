import { isRecord } from "../../base/storage/json.ts";
import type { Arguments, ToolCall } from "../providers/provider.ts";
import { ProviderError } from "../transport/failure.ts";
import type { RemoteTool } from "../transport/mcp/session.ts";

/**
 * Fits a call to the live catalogue, since schemas drift. Only what the schema lists is sent, and a
 * required argument that we do not know stops the call: it is never guessed.
 */
export function fitCall(
  call: ToolCall,
  catalogue: RemoteTool[],
): { tool: string; args: Arguments } {
  const tool = catalogue.find(({ name }) => name.replaceAll("-", "_") === call.tool);
  if (!tool) throw new ProviderError("tool_unavailable");
  const { properties, required } = isRecord(tool.inputSchema) ? tool.inputSchema : {} as Arguments;
  const args: Arguments = {};
  for (const [name, value] of Object.entries({ ...call.arguments, ...call.options })) {
    const schema = isRecord(properties) ? properties[name] : undefined;
    if (isRecord(schema) && accepts(schema, value)) args[name] = withinBounds(schema, value);
  }
  const needed = [...Object.keys(call.arguments), ...Array.isArray(required) ? required : []];
  if (!needed.every((name) => Object.keys(args).includes(name))) {
    throw new ProviderError("schema_mismatch");
  }
  return { tool: tool.name, args };
}

function accepts(schema: Arguments, value: unknown): boolean {
  const choices = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(choices)) return choices.some((one) => isRecord(one) && accepts(one, value));
  if (Array.isArray(schema.enum)) return schema.enum.includes(value);
  if (schema.type === undefined) return true;
  const types = [schema.type].flat().map((type) => type === "integer" ? "number" : type);
  if (!Array.isArray(value)) return types.includes(typeof value);
  const { items } = schema;
  return types.includes("array") && (!isRecord(items) || value.every((one) => accepts(items, one)));
}

function withinBounds({ minimum, maximum }: Arguments, value: unknown): unknown {
  if (typeof value !== "number") return value;
  const raised = typeof minimum === "number" ? Math.max(value, minimum) : value;
  return typeof maximum === "number" ? Math.min(raised, maximum) : raised;
}
