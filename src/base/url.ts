export const WEB_SCHEME = /^https?:\/\/[^/]/i;
export const UNSAFE_CHARACTER = /[\s\\\p{Cc}]/u;
const AFTER_HOST = /^[^/]+\/\/[^/?#]*([^#]*)(#.*)?$/s;
const CLIENT_ROUTE = /^#[/!]/;

/**
 * A usable web URL with its scheme and host normalised, and the rest as written; else `null`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(canonicalUrl("HTTPS://Example.com:443?b=1&a=2"), "https://example.com/?b=1&a=2");
 * ```
 */
export function canonicalUrl(url: string): string | null {
  if (!WEB_SCHEME.test(url) || UNSAFE_CHARACTER.test(url) || hasUserinfo(url)) return null;
  const origin = URL.parse(url)?.origin;
  if (!origin) return null;
  const [, rest = "", fragment = ""] = AFTER_HOST.exec(url)!;
  return origin + (rest.startsWith("/") ? rest : `/${rest}`) + fragment;
}

/** What names one page: the canonical URL without its fragment, unless that is a route. */
export function retrievalKey(url: string): string | null {
  return canonicalUrl(url)?.replace(/#.*/s, (hash) => CLIENT_ROUTE.test(hash) ? hash : "") ?? null;
}

/** What a page is filed under. A URL that is not of the web, such as a file's, is its own key. */
export function urlKey(url: string): string {
  return retrievalKey(url) ?? url;
}

/** A host as URLs carry it (lower case, punycode, no final dot), or `null` if it is not one. */
export function canonicalHost(host: string): string | null {
  if (/[\s/?#@*\\]/.test(host)) return null;
  const parsed = URL.parse(`http://${host}`);
  return parsed && !parsed.port ? parsed.hostname.replace(/^\.|\.+$/g, "") || null : null;
}

export function isHostOrSubdomain(host: string, site: string): boolean {
  return host === site || host.endsWith(`.${site}`);
}

export function hasUserinfo(url: string): boolean {
  return /^[^/]+\/\/[^/?#]*@/.test(url);
}
