import * as z from "zod";
import { pageOfText } from "../base/results/paging.ts";
import { integer, paging, text } from "../base/schema.ts";
import type { Surroundings } from "../pages/search/search.ts";
import type { TaskEvidenceList } from "../pages/store/collections.ts";
import type { Context } from "../settings/context.ts";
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
    (await import("../web/search/search_web.ts")).runSearch(context, args),
  failed: (result) => result.successful_provider_count === 0,
});

export const fetchWebTool = defineTool({
  name: "fetch_web",
  title: "Read web pages",
  description: "Read pages and archive their text. " +
    "Go on from `next_offset` with read_archive.",
  effects: { changes: "adds", network: "needed" },
  input: z.strictObject({
    urls: z.array(readableUrl).min(1).max(8).meta({ help: "The pages to read" }),
    provider: providerName.optional().describe("Only this one"),
    archive: z.boolean().optional()
      .meta({ help: "Save what is read; default: the setting archive.enabled" }),
    max_characters: integer(100, 100_000).optional()
      .meta({ help: "Text for each page; default: the setting fetch.max_characters" }),
    raw: z.boolean().default(false).meta({ help: "Also give each provider's untouched reply" }),
  }),
  run: async (args, context) => (await import("../web/read/fetch_web.ts")).fetchWeb(context, args),
  failed: (result) => result.status === "error",
});

export const searchArchiveTool = defineTool({
  name: "search_archive",
  title: "Search saved pages",
  description: "Offline search of saved pages and task evidence. " +
    "Hits name the user's bookmarks of that URL.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    query: text(500).describe("Substrings that must all occur, or one phrase in double quotes"),
    url: text(2048).optional().describe("Part of the URL"),
    ...paging(50, 10),
  }),
  async run(args, context) {
    const { searchArchive } = await import("../pages/search/search.ts");
    return await searchArchive(context, args, {
      evidence: await taskEvidence(context),
      bookmarksOf: await bookmarkFinder(context),
    });
  },
});

export const readArchiveTool = defineTool({
  name: "read_archive",
  title: "Read a saved page",
  description: "Offline: saved text by its `sha256`, paged in characters.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    sha256: z.string()
      .refine((hash) => /^[0-9a-f]{64}$/i.test(hash), "must be 64 hex digits, as in search_archive")
      .meta({ help: "The text's hash, which search-archive shows and its saved file is named by" }),
    ...paging(50_000, 12_000),
  }),
  async run(args, context) {
    const { readSavedText } = await import("../pages/search/read.ts");
    const sha256 = args.sha256.toLowerCase();
    const whole = await readSavedText(context, sha256, () => taskEvidence(context));
    return { sha256, ...pageOfText(whole, args, context.pageBytes) };
  },
});

async function taskEvidence(context: Context): Promise<TaskEvidenceList> {
  return (await import("../research/evidence_list.ts")).listTaskEvidence(context);
}

async function bookmarkFinder(context: Context): Promise<Surroundings["bookmarksOf"]> {
  const { readIndex } = await import("../library/sources/store.ts");
  const { bookmarksWithUrl } = await import("../library/search/bookmarks.ts");
  return (url) =>
    readIndex(context, (index) => bookmarksWithUrl(index, url))
      .map(({ source_id, section_id, item_id, title, folder_path }) => (
        { source_id, section_id, item_id, title, folder_path }
      ));
}

export const tools: Tool[] = [
  searchProvidersTool,
  searchWebTool,
  fetchWebTool,
  searchArchiveTool,
  readArchiveTool,
];
