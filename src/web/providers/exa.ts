import { isRecord } from "../../base/storage/json.ts";
import { PROVIDER_FACTS } from "../../settings/providers.ts";
import { kindOfStatus, ProviderError } from "../transport/failure.ts";
import { readFailureList, splitHits, splitPages } from "./exa_text.ts";
import type { Provider } from "./provider.ts";
import { type Fields, toolError, toolText } from "./replies.ts";

export const exa: Provider = {
  ...PROVIDER_FACTS.exa,
  // Exa allows two calls a second. The rest is a margin for uneven delays on the way.
  keylessSpacingMs: 600,
  readsPerUrl: false,
  mcp: "exa",
  lengthArgument: "maxCharacters",
  headers: (key): Record<string, string> => key ? { "x-api-key": key } : {},

  searchCall: ({ query, limit }) => ({
    tool: "web_search_exa",
    arguments: { query },
    options: { numResults: limit, objective: query },
  }),

  readCall: ({ urls, maxCharacters }) => ({
    tool: "web_fetch_exa",
    arguments: { urls },
    options: { maxCharacters },
  }),

  parseHits(result) {
    const text = successText(result);
    return text.startsWith("No search results found") ? [] : splitHits(text) ?? notRecords(text);
  },

  parsePages(result, urls) {
    const failures = readFailureList(toolText(result), urls);
    if (failures) return failures;
    const text = successText(result);
    return text.startsWith("No content found") ? [] : splitPages(text, urls) ?? notRecords(text);
  },
};

function successText(result: unknown): string {
  const { _meta, isError } = result as Fields;
  if (isRecord(_meta) && _meta["ai.exa/rateLimited"]) throw new ProviderError("rate_limited");
  const text = toolText(result);
  if (!isError) return text;
  const status = Number(/^\w+ error \((\d{3})\)/.exec(text)?.[1]);
  if (status) {
    const kind = kindOfStatus(status, "mcp") ?? "tool_error";
    throw new ProviderError(kind, undefined, { http_status: status });
  }
  throw /^\w+ error:.*(timeout|timed out)/i.test(text)
    ? new ProviderError("timeout")
    : toolError(text);
}

/** Only text that holds no record may be a limit notice: a page is free to mention one. */
function notRecords(text: string): never {
  throw new ProviderError(text.includes("free MCP rate limit") ? "rate_limited" : "result_format");
}
