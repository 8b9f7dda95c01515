import { PROVIDER_FACTS } from "../../settings/providers.ts";
import { bearer, type Provider } from "./provider.ts";
import { codeOf, paragraphsOf, rowsOf, textOf, toolDocument, withResults } from "./replies.ts";

export const parallel: Provider = {
  ...PROVIDER_FACTS.parallel,
  readsPerUrl: false,
  mcp: "parallel",
  headers: bearer,

  searchCall: ({ query, processId }) => ({
    tool: "web_search",
    arguments: { objective: query, search_queries: [query] },
    options: { session_id: processId },
  }),

  readCall: ({ urls, processId }) => ({
    tool: "web_fetch",
    arguments: { urls },
    options: { full_content: true, session_id: processId },
  }),

  parseHits: (result, now) =>
    rowsOf(withResults(toolDocument(result, now), now, "mcp").results).map((row) => ({
      url: row.url,
      title: textOf(row.title),
      snippet: paragraphsOf(row.excerpts),
    })),

  parsePages(result, _urls, now) {
    const { results, errors } = withResults(toolDocument(result, now), now, "mcp");
    const pages = rowsOf(results).map((row) => ({
      url: row.url,
      title: textOf(row.title),
      text: textOf(row.full_content),
      excerpts: paragraphsOf(row.excerpts),
      publishedAt: textOf(row.publish_date),
      truncated: row.truncated === true,
    }));
    // An error's `content` is the site's error page, and never page text.
    const failures = rowsOf(errors).map(({ url, error_type, http_status_code: status }) => ({
      url,
      error: typeof status === "number" ? `HTTP ${status}` : codeOf(error_type) ?? "unknown error",
    }));
    return [...pages, ...failures];
  },
};
