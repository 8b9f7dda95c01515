import { compareText } from "../../base/text/strings.ts";

const WEB_ADDRESS = /^https?:\/\/([^/?#]*)([^?#]*)(?:\?([^#]*))?(#.*)?$/is;
const HOST = /^[a-z][a-z\d+.-]*:\/\/(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:\\]*)/i;
const MOBILE_LABEL = /(?<=^|\.)(?:m|mobile)\.(?=[^.]+\.[^.])/;
const SHARED_FROM = /^(si|feature)=/;
const NEEDLESS_ESCAPES = /(?:%(?![01]|2[356bf]|3[df]|7f)[\da-f]{2}){1,3000}/gi;
const CLIENT_ROUTE = /^#[/!]/;
const TRACKING_PARAMETER =
  /^(utm_\w*|[dg]clid|[gw]braid|(fb|ms|tt|tw|y)clk?id|mc_[ce]id|_ga|_gl|_hs(enc|mi)|igshid|mkt_tok|ref_src|spm|spm_id_from|vd_source)(=|$)/i;

/** A URL's host in lower case and punycode, or "" if it has none. Quick, for whole libraries. */
export function hostOf(url: string): string {
  const host = HOST.exec(url)?.[1] ?? "";
  const plain = /^[\w.-]*$/.test(host) ? host : URL.parse(`http://${host}`)?.hostname ?? host;
  return plain.toLowerCase().replace(/\.$/, "");
}

/**
 * What the URLs of one page have in common: `http://WWW.Example.com/a/?utm_source=x&id=1#top` gives
 * `example.com/a?id=1`. Anything but a web URL is only like itself.
 */
export function similarityKey(url: string, { keepAnchor = false } = {}): string {
  const [, authority, path = "", query = "", fragment = ""] = WEB_ADDRESS.exec(url) ?? [];
  if (authority === undefined) return url;
  let site = authority.toLowerCase().replace(/^www\.|:(80|443)$/g, "").replace(MOBILE_LABEL, "");
  let page = path.replace(/\/$/, "");
  let parameters = query.split("&").filter((part) => part && !TRACKING_PARAMETER.test(part));
  if (site === "youtu.be" && page) {
    [site, page, parameters] = ["youtube.com", "/watch", [`v=${page.slice(1)}`, ...parameters]];
  }
  if (site === "youtube.com") parameters = parameters.filter((part) => !SHARED_FROM.test(part));
  // The sort is stable, so the values of one repeated name keep their order.
  const nameOf = (parameter: string): string => parameter.split("=", 1)[0]!;
  const kept = parameters.sort((a, b) => compareText(nameOf(a), nameOf(b))).join("&");
  const place = CLIENT_ROUTE.test(fragment) || keepAnchor && fragment !== "#" ? fragment : "";
  return site + unescaped(page + (kept && `?${kept}`) + place);
}

/** Decodes percent escapes, except those that would change how the URL is divided. */
function unescaped(text: string): string {
  return text.replace(NEEDLESS_ESCAPES, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      // The bytes are not UTF-8.
      return escapes.toUpperCase();
    }
  });
}
