/** Who may see a URL: `web` ones can go to a provider, and `sensitive` ones only when named. */
export type UrlKind = "web" | "private" | "sensitive" | "local" | "unsupported";

const WEB_SCHEME = /^https?:\/\/[^/]/i;
const UNSAFE_CHARACTER = /[\s\\\p{Cc}]/u;
const AFTER_HOST = /^[^/]+\/\/[^/?#]*([^#]*)(#.*)?$/s;
const CLIENT_ROUTE = /^#[/!]/;

/**
 * A usable web URL with its scheme and host normalised, and the rest as written; else `null`.
 *
 * @example
 * canonicalUrl("HTTPS://Example.com:443?b=1&a=2"); // "https://example.com/?b=1&a=2"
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

/** Classifies any bookmark URL. `neverSend` lists hosts, subdomains included, to keep private. */
export function urlKind(url: string, neverSend: readonly string[]): UrlKind {
  if (/^file:/i.test(url)) return "local";
  const parsed = WEB_SCHEME.test(url) ? URL.parse(url) : null;
  if (!parsed) return "unsupported";
  if (hasUserinfo(url) || isPrivateHost(parsed.hostname, neverSend)) return "private";
  if (UNSAFE_CHARACTER.test(url)) return "unsupported";
  return carriesSecret(parsed) ? "sensitive" : "web";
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

function hasUserinfo(url: string): boolean {
  return /^[^/]+\/\/[^/?#]*@/.test(url);
}

const PRIVATE_SUFFIXES = ["localhost", "local", "internal", "lan", "home.arpa"];
const PRIVATE_IPV4 =
  /^(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+$/;
const GLOBAL_IPV6 = /^\[[23][0-9a-f]{3}:/;

// A task classifies thousands of URLs against one list, whose hosts are parsed only once.
const listedSites = new WeakMap<readonly string[], string[]>();

/** Whether a canonical host is one of `neverSend`, or lies below one. */
export function isListedHost(host: string, neverSend: readonly string[]): boolean {
  return listedSites
    .getOrInsertComputed(neverSend, () => neverSend.map((site) => canonicalHost(site) ?? site))
    .some((site) => isHostOrSubdomain(host, site));
}

function isPrivateHost(hostname: string, neverSend: readonly string[]): boolean {
  const host = hostname.replace(/\.+$/, "");
  if (isListedHost(host, PRIVATE_SUFFIXES) || isListedHost(host, neverSend)) return true;
  if (host.startsWith("[")) return !GLOBAL_IPV6.test(host);
  return !host.includes(".") || PRIVATE_IPV4.test(host);
}

const SECRET_WORD =
  /^(.*(token|secret|password|passwd|passcode|signature|credentials?)|(api|access|auth|private|resource|rl)?key|pwd|pass|sig|auth|authorization|jwt|otp|(php|j)?sess(ion)?(id)?)$/;

/** Looks at parameter names in the query, and in the fragment, where OAuth puts its tokens. */
function carriesSecret({ search, hash }: URL): boolean {
  const parameters = [search, hash.includes("=") ? hash.replace(/^#(.*\?)?/, "") : ""];
  return parameters.flatMap((part) => [...new URLSearchParams(part).keys()])
    .flatMap((name) => name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z]+/))
    .some((word) => SECRET_WORD.test(word));
}
