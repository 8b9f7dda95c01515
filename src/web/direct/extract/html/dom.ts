import { DOMParser } from "linkedom";

/** The little of the DOM that we use. The program is checked without the browser's types. */
export interface Element {
  readonly localName: string;
  readonly textContent: string;
  readonly innerHTML: string;
  readonly ownerDocument: { createElement(name: string): Element };
  readonly childNodes: Element[];
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
  querySelector(selector: string): Element | null;
  querySelectorAll(selector: string): Element[];
  closest(selector: string): Element | null;
  append(...nodes: Element[]): void;
  replaceWith(...nodes: (Element | string)[]): void;
  remove(): void;
  cloneNode(deep: true): this;
}

export interface HtmlDocument extends Element {
  readonly head: Element;
  readonly body: Element;
}

/** Parses a page or a fragment. Unlike a browser, the library adds no tags that were left out. */
export function parseDocument(html: string): HtmlDocument {
  const root = /<html\b[^<>]*>/i.exec(html)?.[0] ?? "<html>";
  const content = html.replace(/<\/?(?:html|head|body|!doctype|\?xml)(?:\s[^<>]*)?>/gi, "");
  const parsed = new DOMParser()
    .parseFromString(`${root}<head></head><body>${content}</body></html>`, "text/html");
  Object.assign(parsed.defaultView, { getComputedStyle: () => ({ display: "" }) });
  const document = parsed as unknown as HtmlDocument;
  removeAll(document, "svg, style, noscript meta");
  const { head } = document;
  for (const tag of document.querySelectorAll("title, meta, link, base")) head.append(tag);
  return document;
}

export function removeAll(root: Element, selector: string): void {
  for (const element of root.querySelectorAll(selector)) element.remove();
}

/** How much text an element holds, white space aside. */
export function textLength(element: Element): number {
  return element.textContent.replace(/\s+/g, "").length;
}
