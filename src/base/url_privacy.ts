/** The privacy rule, which says whether a URL or a text may be sent to anyone else. */
import { AddressRanges } from "./address_ranges.ts";
import { decodingsOf } from "./text/wrapped_urls.ts";
import {
  canonicalHost,
  hasUserinfo,
  isHostOrSubdomain,
  UNSAFE_CHARACTER,
  WEB_SCHEME,
} from "./url.ts";

/** Who may see a URL: `web` ones can go to a provider, and `sensitive` ones only when named. */
export type UrlKind = "web" | "private" | "sensitive" | "local" | "unsupported";

/** Raise this when {@link urlKind} gets stricter, so that saved tasks classify their URLs again. */
export const PRIVACY_RULE_VERSION = 3;

/**
 * Classifies any bookmark URL, by itself and by every URL that it wraps. `neverSend` lists hosts,
 * subdomains included, and ranges of addresses to keep private.
 */
export function urlKind(url: string, neverSend: readonly string[]): UrlKind {
  if (/^file:/i.test(url)) return "local";
  const parsed = WEB_SCHEME.test(url) ? URL.parse(url) : null;
  if (!parsed) return "unsupported";
  if (hasUserinfo(url) || isPrivateHost(parsed.hostname, neverSend)) return "private";
  const held = strictestKindIn(url, neverSend);
  if (held === "private") return held;
  if (UNSAFE_CHARACTER.test(url)) return "unsupported";
  return hasSecretParameter(parsed) ? "sensitive" : held;
}

/** Whether free text holds a private or sensitive URL, or names a host of `neverSend`. */
export function holdsPrivateUrl(text: string, neverSend: readonly string[]): boolean {
  return strictestKindIn(text, neverSend) !== "web" ||
    text.matchAll(WRITTEN_URLS).some(([url]) => hasSecretParameter(URL.parse(url)));
}

const PRIVATE_SUFFIXES =
  "localhost local localdomain internal intranet private corp home lan home.arpa".split(" ");
const PRIVATE_IPV4 =
  /^(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+$/;
const GLOBAL_IPV6 = /^\[[23][0-9a-f]{3}:/;

// A task classifies thousands of URLs against one list, whose hosts are parsed only once.
const listedSites = new WeakMap<readonly string[], string[]>();

/** Whether a canonical host is one of `neverSend`, or lies below one. */
function isListedHost(host: string, neverSend: readonly string[]): boolean {
  return listedSites
    .getOrInsertComputed(neverSend, () => neverSend.map((site) => canonicalHost(site) ?? site))
    .some((site) => isHostOrSubdomain(host, site));
}

const listedRanges = new WeakMap<readonly string[], AddressRanges>();

/** Whether a host is an address within one of the ranges in `neverSend`, such as 192.0.2.0/24. */
function isInListedRange(host: string, neverSend: readonly string[]): boolean {
  // Testing the form first spares a host name the time that loading node:net takes.
  if (!/^\[|^[\d.]+$/.test(host)) return false;
  return listedRanges.getOrInsertComputed(neverSend, () => new AddressRanges(neverSend)).has(host);
}

function isPrivateHost(hostname: string, neverSend: readonly string[]): boolean {
  const host = hostname.replace(/\.+$/, "");
  if (isListedHost(host, PRIVATE_SUFFIXES) || isListedHost(host, neverSend)) return true;
  const isLocal = host.startsWith("[")
    ? !GLOBAL_IPV6.test(host)
    : !host.includes(".") || PRIVATE_IPV4.test(host);
  return isLocal || isInListedRange(host, neverSend);
}

const SECRET_WORD =
  /^(.*(token|secret|password|passwd|passcode|signature|credentials?)|(api|access|auth|private|resource|rl)?key|pwd|pass|sig|auth|authorization|jwt|otp|(php|j)?sess(ion)?(id)?)$/;

/** A name with a value: in a query, in a path after `;`, or in a fragment, as OAuth has it. */
const PARAMETERS = /[?&;#]([^?&;#=\s]*)=/g;

function isSecretName(name: string): boolean {
  return name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z]+/)
    .some((word) => SECRET_WORD.test(word));
}

/** A URL's own query is also checked for names without a value, such as `?token-3f9a`. */
function hasSecretParameter(url: URL | null): boolean {
  return url !== null && url.searchParams.keys().some(isSecretName);
}

// CJK punctuation ends a URL.
const WRITTEN_URLS = /https?:\/\/[^\s<>"`\u2018-\u201f\u3000-\u303f\uff00-\uff20]+/gi;

// Wrappers may merge a URL's two slashes, escape them, or leave out or double its scheme.
const SCHEME = String.raw`(?:(?:https?|ftps?|wss?|smb):[/\\]{1,8}|=//)(?!https?:/)`;
const USERINFO = String.raw`[^\s/\\?#@&:]*(?::[^\s/\\?#@]*)?@`;
const HOST = String.raw`\[[\da-f:.]{2,45}\]|[\p{L}\p{N}][\p{L}\p{N}._-]{0,252}`;
/** The start of a URL anywhere in a text. No part looks past a slash, so the search is linear. */
const URL_STARTS = new RegExp(
  String.raw`${SCHEME}(?=(?<userinfo>${USERINFO})|(?<host>${HOST})(?<goesOn>%[\da-f]{2}|&#|\\u)?)`,
  "giu",
);

/** A password counts under any scheme, as in the address of a database. */
const PASSWORD_IN_URL = /:\/\/[^\s/\\?#@&:]*:[^\s/\\?#@]+@/;

// Hosts are looked for with both patterns, since Chinese sets no space between a host and the words
// around it.
const ASCII_HOSTS = /(?<![\w-])[\w-]{1,63}(?:\.[\w-]{1,63})+/g;
const HOSTS_IN_ANY_SCRIPT = /(?<![\p{L}\p{N}_-])[\p{L}\p{N}_-]{1,63}(?:\.[\p{L}\p{N}_-]{1,63})+/gu;

/** The one privacy rule for URLs and free text. What is encoded too deeply to read is private. */
function strictestKindIn(text: string, neverSend: readonly string[]): UrlKind {
  const decodings = decodingsOf(text);
  const isPrivate = (decoded: string): boolean =>
    PASSWORD_IN_URL.test(decoded) || startsPrivateUrl(decoded, neverSend) ||
    namesListedHost(decoded, neverSend);
  if (!decodings || decodings.some(isPrivate)) return "private";
  return decodings.some(holdsSecret) ? "sensitive" : "web";
}

function startsPrivateUrl(text: string, neverSend: readonly string[]): boolean {
  return text.matchAll(URL_STARTS).some(({ groups }) => {
    const { userinfo, host, goesOn } = groups!;
    if (userinfo) return true;
    // The rest of this host is still encoded. A later decoding shows it whole.
    if (goesOn) return false;
    const beforeChinese = /^[\w-]+\.[\w.-]+(?=\p{Script=Han}[^.]*$)/u.exec(host!)?.[0];
    return isPrivateHost(hostIn(beforeChinese ?? host!), neverSend);
  });
}

/** Only listed hosts count: "settings.local" or "10.2" is more likely a file or a version. */
function namesListedHost(text: string, neverSend: readonly string[]): boolean {
  return neverSend.length > 0 &&
    [...text.matchAll(ASCII_HOSTS), ...text.matchAll(HOSTS_IN_ANY_SCRIPT)]
      .some(([name]) => isListedHost(hostIn(name), neverSend));
}

/** The host in a word. Markdown and some wrappers put underscores around a URL. */
function hostIn(word: string): string {
  const name = word.replace(/^_{1,3}|_{1,3}$/g, "");
  return canonicalHost(name) ?? name;
}

/** Decoding can put spaces into a URL, so everything after the start of the first one counts. */
function holdsSecret(text: string): boolean {
  const start = text.search(URL_STARTS);
  return start >= 0 &&
    text.slice(start).matchAll(PARAMETERS).some(([, name]) => isSecretName(name!));
}
