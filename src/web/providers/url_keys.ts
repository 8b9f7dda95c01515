import { retrievalKey } from "../../base/url.ts";

/** What pairs a provider's record with a requested URL, which it may print percent-encoded. */
export function recordKey(url: string): string | null {
  const key = retrievalKey(url);
  return key && new URL(key).href;
}

/** What a server sees of a URL: the same for all the client-side routes of one document. */
export function documentKey(url: string): string | null {
  return recordKey(url)?.replace(/#.*/s, "") ?? null;
}
