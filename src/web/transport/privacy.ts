import { canonicalHost, isListedHost, urlKind } from "../../base/url.ts";

// A lookahead, so that a URL inside another is found too. CJK punctuation ends a URL.
const URLS =
  /(?=(https?:\/\/[\p{L}\p{N}[][^\s<>"`\u2018-\u201f\u3000-\u303f\uff00-\uff20]{0,8192}))/giu;
const CLOSING_PUNCTUATION = /[.,;:!?')\]}]{1,8}$/;

// Both, since Chinese sets no space between a host and the words around it.
const ASCII_HOSTS = /(?<![\w-])[\w-]{1,63}(?:\.[\w-]{1,63})+/g;
const HOSTS_IN_ANY_SCRIPT = /(?<![\p{L}\p{N}_-])[\p{L}\p{N}_-]{1,63}(?:\.[\p{L}\p{N}_-]{1,63})+/gu;

/** Whether free text holds a private or sensitive URL, or names a host of `neverSend`. */
export function holdsPrivateUrl(text: string, neverSend: readonly string[]): boolean {
  const written = text.matchAll(URLS)
    .flatMap(([, url]) => [url!, url!.replace(CLOSING_PUNCTUATION, "")])
    .some((url) => ["private", "sensitive"].includes(urlKind(url, neverSend)));
  return written || namesListedHost(text, neverSend);
}

/** Only listed hosts count: "settings.local" or "10.2" is more likely a file or a version. */
function namesListedHost(text: string, neverSend: readonly string[]): boolean {
  return [...text.matchAll(ASCII_HOSTS), ...text.matchAll(HOSTS_IN_ANY_SCRIPT)]
    .some(([name]) => isListedHost(canonicalHost(name) ?? name, neverSend));
}
