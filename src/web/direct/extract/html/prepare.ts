import { type HtmlDocument, removeAll, textLength } from "./dom.ts";

/** Scripts that hold the page's facts or its formulas stay. */
const NEVER_TEXT = "script:not([type*=json], [type*=math]), img, picture, video, audio, iframe, " +
  "select, input, textarea";

/**
 * A `<noscript>` with more text than this holds content, and not just a request to turn scripts on.
 */
const FALLBACK_CHARACTERS = 300;

/** Leaves what a reader without scripts would see as text, which also spares the libraries work. */
export function prepare(document: HtmlDocument, url: string | undefined): void {
  removeAll(document, NEVER_TEXT);
  for (const fallback of document.querySelectorAll("noscript")) {
    fallback.replaceWith(...textLength(fallback) > FALLBACK_CHARACTERS ? fallback.childNodes : []);
  }
  // A <nav> that was never closed holds the whole page.
  for (const menu of document.querySelectorAll("nav")) {
    if (!menu.querySelector("main, article, h1")) menu.remove();
  }
  // Markdown has no heading inside a link.
  for (const heading of document.querySelectorAll("a :is(h1, h2, h3, h4, h5, h6)")) {
    heading.replaceWith(...heading.childNodes, " ");
  }

  const declaredBase = document.querySelector("base[href]")?.getAttribute("href");
  const base = URL.parse(declaredBase ?? "", url)?.href;
  for (const link of document.querySelectorAll("a[href]")) {
    const href = link.getAttribute("href")!;
    link.removeAttribute("title");
    if (href.startsWith("#")) continue;
    const target = URL.parse(href, base);
    if (target && /^(https?|mailto):$/.test(target.protocol)) {
      link.setAttribute("href", target.href);
    } else link.removeAttribute("href");
  }
}
