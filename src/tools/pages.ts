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
  description: "Offline: saved text by its `sha256` or `url`, paged in characters.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    sha256: z.string()
      .refine((hash) => /^[0-9a-f]{64}$/i.test(hash), "must be 64 hex digits, as in search_archive")
      .optional().meta({ help: "A text's hash, as search-archive shows it" }),
    url: text(8192).optional().meta({ help: "A page's URL, for its newest text" }),
    ...paging(50_000, 12_000),
  }).refine(({ sha256, url }) => (sha256 === undefined) !== (url === undefined), {
    path: ["sha256"],
    message: "or a URL must be given, and not both",
  }),
  async run({ sha256, url, ...paging }, context) {
    const { textOfHash, textOfUrl } = await import("../pages/read.ts");
    const { withAllTexts } = await import("../research/evidence_index.ts");
    const { body, ...facts } = await withAllTexts(
      context,
      (index) =>
        url ? textOfUrl(context, index, url) : textOfHash(context, index, sha256!.toLowerCase()),
    );
    return { ...facts, ...pageOfText(body, paging) };
  },
  fit: fitTextPage,
});

export const tools: Tool[] = [searchArchiveTool, readArchiveTool];
