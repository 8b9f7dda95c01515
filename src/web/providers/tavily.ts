import { PROVIDER_FACTS } from "../../settings/providers.ts";
import { bearer, type Provider } from "./provider.ts";
import { rowsOf, textOf, toolDocument, withResults } from "./replies.ts";

export const tavily: Provider = {
  ...PROVIDER_FACTS.tavily,
  keylessMode: "keyless",
  readsPerUrl: false,
  mcp: "tavily",
  headers: (key) => key ? bearer(key) : { "x-tavily-access-mode": "keyless" },

  searchCall: ({ query, limit }) => ({
    tool: "tavily_search",
    arguments: { query },
    options: { max_results: limit },
  }),

  // With a `query`, Tavily would return ranked chunks and not the page.
  readCall: ({ urls }) => ({
    tool: "tavily_extract",
    arguments: { urls },
    options: { format: "markdown" },
  }),

  parseHits: (result, now) =>
    rowsOf(withResults(toolDocument(result, now), now, "mcp").results)
      .map(({ url, title, content }) => ({ url, title: textOf(title), snippet: textOf(content) })),

  parsePages(result, _urls, now) {
    const { results, failed_results } = withResults(toolDocument(result, now), now, "mcp");
    return [
      ...rowsOf(results)
        .map((row) => ({ url: row.url, title: textOf(row.title), text: textOf(row.raw_content) })),
      ...rowsOf(failed_results).map(({ url }) => ({ url, error: "extraction failed" })),
    ];
  },
};
