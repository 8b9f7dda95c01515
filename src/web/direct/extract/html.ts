import { htmlToMarkdown } from "@mdream/js";
import defuddle from "defuddle";
import { DOMParser } from "linkedom";
import { LIMITS } from "../limits.ts";
import { dayOf } from "./dates.ts";
import type { Extracted } from "./page.ts";

// The package's types describe an ES module, and it is CommonJS.
const Defuddle = defuddle as unknown as typeof defuddle.default;

export function extractHtml(whole: string, url?: string): Extracted {
  const html = withinTagLimit(whole);
  const root = /<html\b[^>]*>/i.exec(html)?.[0] ?? "<html>";
  const document = new DOMParser().parseFromString(
    `${root}<head></head><body>${
      html.replace(/<\/?(?:html|head|body|!doctype)(?:\s[^<>]*)?>/gi, "")
    }</body></html>`,
    "text/html",
  );
  const { head } = document;
  for (const tag of document.querySelectorAll("title:not(svg title), meta, link, base")) {
    head.append(tag);
  }
  const hasScripts = document.querySelector("script") !== null;
  const asksPassword = document.querySelector("input[type=password]") !== null;
  const declaredUrl = document.querySelector("link[rel=canonical]")?.getAttribute("href");
  for (const link of document.querySelectorAll("a[href^='data:']")) {
    link.replaceWith(...link.childNodes);
  }
  Object.assign(document.defaultView, { getComputedStyle: () => ({ display: "" }) });
  const result = new Defuddle(document, { url, useAsync: false, removeImages: true })
    .parse();
  const { title, author, published, content } = result;
  const text = htmlToMarkdown(content);
  const cut = html.length < whole.length;
  return {
    page: { kind: "html", title, author, published: dayOf(published), text, cut },
    declaredUrl,
    hasScripts,
    asksPassword,
  };
}

function withinTagLimit(html: string): string {
  return html.slice(0, html.matchAll(/<[a-z]/gi).drop(LIMITS.tags).next().value?.index);
}
