import * as z from "zod";
import { integer, text } from "../base/schema.ts";
import { providerList, providerName } from "../settings/schema.ts";
import { readableUrl } from "../web/read/schema.ts";
import { defineTool, type Tool } from "./definition/tool.ts";

/** `tool` with one more argument, for the CLI. An agent keeps to the setting, and to its cooldowns. */
export function withTimeout<Result extends object>(
  tool: Tool<z.ZodObject, Result>,
): Tool<z.ZodObject, Result> {
  const timeout_seconds = integer(1, 60).optional()
    .meta({ help: "Seconds for each request, in place of timeout_seconds" });
  return { ...tool, input: tool.input.extend({ timeout_seconds }) };
}

export const searchProvidersTool = defineTool({
  name: "search_providers",
  title: "List web providers",
  description: "Providers' roles and missing keys. `probe` lists their tools.",
  effects: { changes: "nothing", network: "optional" },
  input: z.strictObject({
    probe: z.boolean().default(false).meta({ help: "Contact the providers and list their tools" }),
    providers: providerList.optional()
      .meta({ help: "Only these; a probe defaults to search.providers" }),
  }),
  run: async (args, context) =>
    (await import("../web/describe.ts")).describeProviders(context, args),
  failed: (result) => result.successful_provider_count === 0,
});

export const searchWebTool = defineTool({
  name: "search_web",
  title: "Search the web",
  description: "Search several providers; hits merge per target. " +
    "They are leads, not evidence. Send no private notes.",
  effects: { changes: "nothing", network: "needed" },
  input: z.strictObject({
    targets: z.array(
      z.union([text(2000), z.strictObject({ target: text(200), query: text(2000) })]),
    )
      .min(1).max(12).meta({ help: "A query, which is also its own label" }),
    providers: providerList.optional().describe("Only these; no fallback"),
    limit_per_target: integer(1, 20).optional()
      .meta({ help: "Results for each target; default: the setting search.limit_per_target" }),
  }),
  run: async (args, context) =>
    (await import("../web/search/search_web.ts")).searchAsConfigured(context, args),
  failed: (result) => result.successful_provider_count === 0,
  fit: async (result, { maxBytes }) =>
    (await import("../web/search/fit_search.ts")).fitSearch(result, maxBytes),
});

export const fetchWebTool = defineTool({
  name: "fetch_web",
  title: "Read web pages",
  description: "Read pages and archive their text. " +
    "Go on from `next_offset` with read_archive.",
  effects: { changes: "adds", network: "needed", readsSites: true },
  input: z.strictObject({
    urls: z.array(readableUrl).min(1).max(8).meta({ help: "The pages to read" }),
    provider: providerName.optional().describe("Only this one"),
    archive: z.boolean().optional()
      .meta({ help: "Save what is read; default: the setting archive.enabled" }),
    max_characters: integer(100, 100_000).optional()
      .meta({ help: "Text shown of each page; default: the setting fetch.max_characters" }),
    raw: z.boolean().default(false).meta({ help: "Also give each provider's untouched reply" }),
  }),
  run: async (args, context) => (await import("../web/read/fetch_web.ts")).fetchWeb(context, args),
  failed: (result) => result.status === "error",
  fit: async (result, room) => (await import("../web/read/fit_fetch.ts")).fitFetch(result, room),
});

export const tools: Tool[] = [searchProvidersTool, searchWebTool, fetchWebTool];
