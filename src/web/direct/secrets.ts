import { urlKind } from "../../base/url_privacy.ts";

/** `urlKind` calls a URL on a private host private whatever it carries, so the host is replaced. */
export function carriesSecret(url: string): boolean {
  const parsed = /^https?:/i.test(url) ? URL.parse(url) : null;
  if (!parsed) return false;
  const { pathname, search, hash } = parsed;
  const kind = urlKind(`https://example.com${pathname}${search}${hash}`, []);
  return kind === "sensitive" || kind === "private";
}
