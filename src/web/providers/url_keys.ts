import { retrievalKey } from "../../base/url.ts";

/** What pairs a provider's record with a requested URL, which it may print percent-encoded. */
function recordKey(url: string): string | null {
  const key = retrievalKey(url);
  return key && new URL(key).href;
}

/** What a server sees of a URL: the same for all the client-side routes of one document. */
export function documentKey(url: string): string | null {
  return recordKey(url)?.replace(/#.*/s, "") ?? null;
}

/**
 * The requested URL that a provider means by the one that it printed. It may print the URL that it
 * read, which can differ in its scheme, `www.` or final slash. That counts if only one URL fits.
 */
export function meantUrl(printed: string, urls: string[], keyOf = recordKey): string | undefined {
  const key = keyOf(printed);
  if (key === null) return undefined;
  const alike = urls.filter((url) => loosen(keyOf(url) ?? "") === loosen(key));
  return alike.length === 1 ? alike[0] : alike.find((url) => keyOf(url) === key);
}

export function isSameSite(one: string, other: string): boolean {
  const [site, otherSite] = [one, other].map((url) => loosen(recordKey(url) ?? url).split(/[/?#]/));
  return site![0] === otherSite![0];
}

function loosen(key: string): string {
  return key.replace(/^https?:\/\/(www\.)?/, "").replace(/^([^?#]*)\/(?=[?#]|$)/, "$1");
}
