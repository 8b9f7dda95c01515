import * as z from "zod";
import manifest from "../../../deno.json" with { type: "json" };
import { validate } from "../../base/schema.ts";
import { parseJson } from "../../base/storage/json.ts";
import type { Context } from "../../settings/context.ts";
import { PROVIDER_FACTS } from "../../settings/providers.ts";

const providerEndpoints = Object.values(PROVIDER_FACTS).map(({ endpoints }) => endpoints);
const ENDPOINTS = {
  ...Object.assign({}, ...providerEndpoints) as Record<KeysOf<typeof providerEndpoints[0]>, string>,
  openai: "https://api.openai.com",
  parallel_task: "https://api.parallel.ai",
  wayback: "https://web.archive.org",
};
type KeysOf<Union> = Union extends unknown ? keyof Union : never;
export type EndpointName = keyof typeof ENDPOINTS;

// Endpoints are changed by a variable and not by a setting, so that no tool call can send a key
// elsewhere.
const VARIABLE = "BOOKMARK_RESEARCH_ENDPOINTS";

const permittedUrl = z.string()
  .refine(isPermitted, "must be an https URL on a provider's own host, or a URL on 127.0.0.1");
const overridesSchema = z.strictObject(
  Object.fromEntries(Object.keys(ENDPOINTS).map((name) => [name, permittedUrl.optional()])),
);

/** A service's MCP endpoint, or a path under its API origin. */
export function endpointOf(context: Context, name: EndpointName, path = ""): string {
  const base = overrideOf(context, name) ?? ENDPOINTS[name];
  return path ? base.replace(/\/+$/, "") + path : base;
}

/** The MCP server that has Parallel's task tools. Whatever replaces the Task API replaces it too. */
export function parallelTaskMcpEndpoint(context: Context): string {
  const replaced = overrideOf(context, "parallel_task") !== undefined;
  return replaced ? endpointOf(context, "parallel_task", "/mcp") : "https://mcp.parallel.ai/mcp";
}

function overrideOf(context: Context, name: EndpointName): string | undefined {
  const written = parseJson(context.env(VARIABLE) ?? "{}", VARIABLE);
  return validate(overridesSchema, written, `Invalid ${VARIABLE}`)[name];
}

function isPermitted(address: string): boolean {
  const url = URL.parse(address);
  if (!url || url.username || url.password) return false;
  if (url.hostname === "127.0.0.1") return /^https?:$/.test(url.protocol);
  return url.protocol === "https:" &&
    manifest.permissions.providers.net.includes(`${url.host}:443`);
}
