import { bookmarkHtml } from "../../../bench/corpus/files.ts";
import { callTool } from "../../../src/tools/definition/tool.ts";
import { searchBookmarksTool } from "../../../src/tools/library/queries.ts";
import { syncPackageTool } from "../../../src/tools/library/sources.ts";

/** Bookmarks with these titles and URLs that hold no words. */
export function titled(...titles) {
  return titles.map((title, at) => ({ title, url: `https://h.test/${9000 + at}` }));
}

/** Syncs items as a bookmark file, and gives ways to search in this process. */
export async function libraryOf(box, items, source_id = "mine") {
  const context = box.context();
  const package_path = box.write(`${source_id}.html`, bookmarkHtml(items));
  await callTool(syncPackageTool, { package_path, source_id }, context);
  const search = (args, overrides) =>
    callTool(searchBookmarksTool, args, { ...context, ...overrides });
  return {
    context,
    search,
    titles: async (args) =>
      (await search(typeof args === "string" ? { query: args } : args)).results
        .map(({ title }) => title),
  };
}
