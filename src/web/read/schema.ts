import { text } from "../../base/schema.ts";
import { canonicalUrl } from "../../base/url.ts";
import { urlKind } from "../../base/url_privacy.ts";

export const MAX_URL_CHARACTERS = 8192;

/** A URL to read. A private one passes, so that the result can say why it was withheld. */
export const readableUrl = text(MAX_URL_CHARACTERS).refine(
  (url) => canonicalUrl(url) !== null || urlKind(url, []) === "private",
  "must be an http or https URL such as https://example.com/, without spaces or backslashes",
);
