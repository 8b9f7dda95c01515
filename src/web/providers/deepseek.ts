import { isRecord } from "../../base/storage/json.ts";
import { characterCount } from "../../base/text/strings.ts";
import { PROVIDER_FACTS } from "../../settings/providers.ts";
import { ProviderError } from "../transport/failure.ts";
import { bearer, type Provider } from "./provider.ts";
import { notAResult, rowsOf, textOf, withResults } from "./replies.ts";

const MAX_QUERY_CHARACTERS = 128;

export const deepseek: Provider = {
  ...PROVIDER_FACTS.deepseek,
  readsPerUrl: true,
  // A host that does not resolve gives 500.
  pageFailureStatuses: [400, 403, 404, 500],
  headers: bearer,

  searchCall({ query, limit }) {
    if (characterCount(query) > MAX_QUERY_CHARACTERS) {
      const advice =
        `DeepSeek takes queries of up to ${MAX_QUERY_CHARACTERS} characters. Shorten it.`;
      throw new ProviderError("invalid_request", advice);
    }
    return {
      tool: "deepseek_search",
      endpoint: "deepseek",
      method: "POST",
      path: "/v1/tools/search",
      arguments: { query, count: limit, need_content: false },
    };
  },

  readCall: ({ urls: [url] }) => ({
    tool: "deepseek_fetch",
    endpoint: "deepseek",
    method: "POST",
    path: "/v1/tools/fetch",
    arguments: { url },
  }),

  parseHits: (reply, now) =>
    rowsOf(withResults(unwrap(reply), now, "http").results).map((row) => ({
      url: row.url,
      title: textOf(row.title),
      snippet: textOf(row.summary) ?? textOf(row.snippet) ?? textOf(row.content),
    })),

  // The reply names no URL, and one request reads one page.
  parsePages(reply, [url], now) {
    const page = unwrap(reply);
    if (!isRecord(page) || typeof page.content !== "string") throw notAResult(page, now, "http");
    const truncated = page.truncated === true;
    return [{ url: url!, title: textOf(page.title), text: page.content, truncated }];
  },
};

/** Reports differ on whether results come inside `data`. */
function unwrap(reply: unknown): unknown {
  return isRecord(reply) && isRecord(reply.data) ? reply.data : reply;
}
