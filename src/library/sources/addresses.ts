const WEB_ADDRESS = /^https?:\/\/([^/?#]*)([^?#]*)(?:\?([^#]*))?(#.*)?$/is;
const HOST = /^[a-z][a-z\d+.-]*:\/\/(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:\\]*)/i;
const CLIENT_ROUTE = /^#[/!]/;
const TRACKING_PARAMETER =
  /^(utm_\w*|[dg]clid|[gw]braid|(fb|ms|tt|tw|y)clk?id|mc_[ce]id|_ga|_gl|_hs(enc|mi)|igshid|mkt_tok|ref_src|spm|spm_id_from|vd_source)(=|$)/i;

/** A URL's host in lower case and punycode, or "" if it has none. Quick, for whole libraries. */
export function hostOf(url: string): string {
  const host = HOST.exec(url)?.[1] ?? "";
  const plain = /^[\w.-]*$/.test(host) ? host : URL.parse(`http://${host}`)?.hostname ?? host;
  return plain.toLowerCase().replace(/\.$/, "");
}

/** What the URLs of one page have in common. Anything but a web URL is only like itself. */
export function similarityKey(url: string): string {
  const [, authority, path = "", query = "", fragment = ""] = WEB_ADDRESS.exec(url) ?? [];
  if (authority === undefined) return url;
  const site = authority.toLowerCase().replace(/^www\.|:(80|443)$/g, "");
  const kept = query.split("&").filter((part) => part && !TRACKING_PARAMETER.test(part)).join("&");
  const route = CLIENT_ROUTE.test(fragment) ? fragment : "";
  return site + path.replace(/\/$/, "") + (kept && `?${kept}`) + route;
}
