import * as z from "zod";
import { pageOfText } from "../base/results/paging.ts";
import { paging, text } from "../base/schema.ts";
import type { Surroundings } from "../pages/search/search.ts";
import type { TaskEvidenceList } from "../pages/store/collections.ts";
import type { Context } from "../settings/context.ts";
import { defineTool, type Tool } from "./definition/tool.ts";

export const searchArchiveTool = defineTool({
  name: "search_archive",
  title: "Search saved pages",
  description: "Offline search of saved pages and task evidence. " +
    "Hits name the user's bookmarks of that URL.",
  effects: { changes: "nothing" },
  heavy: true,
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

export const tools: Tool[] = [searchArchiveTool, readArchiveTool];
