import * as z from "zod";
import { fitLists, fitRows, fitTextPage } from "../base/results/fit.ts";
import { pageOfText } from "../base/results/paging.ts";
import { paging, text } from "../base/schema.ts";
import { defineTool, type Tool } from "./definition/tool.ts";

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
    const { searchArchive } = await import("../finding/search_archive.ts");
    const { withAllTexts } = await import("../research/evidence_index.ts");
    return await withAllTexts(context, (index, gaps) => searchArchive(context, index, args, gaps));
  },
  fit(found, room) {
    // A text that was saved for very many URLs lists fewer of them.
    const results = found.results.map((hit) => fitLists(hit, room.maxBytes / 2));
    return fitRows({ ...found, results }, room, ["results"]);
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
    const { readArchivedText, requireText } = await import("../pages/read.ts");
    const sha256 = args.sha256.toLowerCase();
    const whole = readArchivedText(context, sha256) ??
      await (await import("../research/evidence_index.ts"))
        .withAllTexts(context, (index) => requireText(context, index, sha256));
    return { sha256, ...pageOfText(whole, args) };
  },
  fit: fitTextPage,
});

export const tools: Tool[] = [searchArchiveTool, readArchiveTool];
