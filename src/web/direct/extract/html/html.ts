import { LIMITS } from "../../limits.ts";
import { dayOf } from "../dates.ts";
import type { Extracted } from "../page.ts";
import { contentOf } from "./content.ts";
import { type HtmlDocument, parseDocument } from "./dom.ts";
import { metadataOf } from "./libraries.ts";
import { prepare } from "./prepare.ts";

export function extractHtml(whole: string, url?: string): Extracted {
  const html = withinTagLimit(whole);
  const document = parseDocument(html);
  const signs = {
    declaredUrl: document.querySelector("link[rel=canonical]")?.getAttribute("href") ?? undefined,
    forwardsTo: forwardingAddress(document),
    hasScripts: document.querySelector("script:not([type*=json])") !== null,
    asksPassword: document.querySelector("input[type=password]") !== null,
  };
  prepare(document, url);
  const { title, author, published } = metadataOf(document, url);
  return {
    ...signs,
    page: {
      kind: "html",
      title,
      // Some sites put an editor's number there.
      author: /\p{L}/u.test(author) ? author : undefined,
      published: dayOf(published),
      text: contentOf(document, url),
      cut: html.length < whole.length,
    },
  };
}

function forwardingAddress({ head }: HtmlDocument): string | undefined {
  const refresh = head.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content");
  return /^\s*0\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(refresh ?? "")?.[1];
}

function withinTagLimit(html: string): string {
  return html.slice(0, html.matchAll(/<[a-z]/gi).drop(LIMITS.tags).next().value?.index);
}
