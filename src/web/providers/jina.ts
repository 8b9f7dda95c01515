import { isRecord } from "../../base/storage/json.ts";
import { PROVIDER_FACTS } from "../../settings/providers.ts";
import { wordOf } from "../transport/error_codes.ts";
import { bearer, type PageRecord, type Provider } from "./provider.ts";
import { isRowList, notAResult, rowsOf, textOf } from "./replies.ts";

export const jina: Provider = {
  ...PROVIDER_FACTS.jina,
  readsPerUrl: true,
  pageFailureStatuses: [400, 422, 451],
  headers: bearer,

  searchCall: ({ query, limit }) => ({
    tool: "jina_search",
    endpoint: "jina_search",
    method: "GET",
    path: "/",
    arguments: { q: query, count: limit },
    // Without this, Jina opens every hit.
    headers: { "x-respond-with": "no-content" },
    isResult: ({ status, json }) => status === 422 && isEmptySearch(json),
  }),

  // A GET would percent-decode the URL once, which can change it. No X-Timeout is sent: with one,
  // Jina waits that long for a page's network to go idle, and its reply would come after our own end.
  readCall: ({ urls: [url] }) => ({
    tool: "jina_reader",
    endpoint: "jina",
    method: "POST",
    path: "/",
    arguments: { url },
    isResult: ({ json }) => hasGivenUpOnPage(json),
  }),

  parseHits(document, now) {
    if (isEmptySearch(document)) return [];
    if (!isRecord(document) || !isRowList(document.data)) throw notAResult(document, now, "http");
    return rowsOf(document.data).map((row) => ({
      url: row.url,
      title: textOf(row.title),
      snippet: textOf(row.description) ?? textOf(row.content),
    }));
  },

  parsePages(document, [url], now) {
    if (hasGivenUpOnPage(document)) return [{ url: url!, error: "failed_repeatedly" }];
    if (!isRecord(document) || !isRecord(document.data)) throw notAResult(document, now, "http");
    const { data } = document;
    const warning = textOf(data.warning) ?? "";
    // A page that failed still arrives under HTTP 200, with its error page as the content.
    const status = Number(
      /Target URL returned error (\d+)/.exec(warning)?.[1] ?? wordOf(data.httpStatus),
    );
    return [{
      url: textOf(data.url) ?? url!,
      title: textOf(data.title),
      text: textOf(data.content),
      publishedAt: textOf(data.publishedTime),
      truncated: data.truncated === true,
      error: status >= 400 ? `HTTP ${status}` : undefined,
      suspect: doubtIn(warning),
    }];
  },
};

function isEmptySearch(document: unknown): boolean {
  return isRecord(document) && wordOf(document.message).startsWith("No search results available");
}

/** Jina answers 403 for a URL that has failed ten times. That says nothing about the key. */
function hasGivenUpOnPage(document: unknown): boolean {
  return isRecord(document) && [document.status, document.code].map(wordOf).includes("40301");
}

function doubtIn(warning: string): PageRecord["suspect"] {
  if (warning.includes("CAPTCHA")) return "access_challenge";
  if (warning.includes("not yet fully loaded")) return "script_shell";
}
