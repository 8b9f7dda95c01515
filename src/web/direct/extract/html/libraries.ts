import { Readability } from "@mozilla/readability";
import defuddle, { type DefuddleResponse } from "defuddle";
import type { HtmlDocument } from "./dom.ts";
import { toMarkdown } from "./markdown.ts";

// The package's types describe an ES module, and it is CommonJS.
const Defuddle = defuddle as unknown as typeof defuddle.default;

type Metadata = Pick<DefuddleResponse, "title" | "author" | "published">;

/** Readability is quick, and the best at a plain article. */
export function byReadability(document: HtmlDocument): string {
  const article = new Readability(document.cloneNode(true), { keepClasses: true }).parse();
  return toMarkdown(article?.content ?? "");
}

/** Defuddle takes five times as long. It knows code blocks, formulas and some large sites. */
export function byDefuddle(
  document: HtmlDocument,
  url: string | undefined,
): { text: string; knowsSite: boolean } {
  // Its asynchronous mode would make requests of its own.
  const { content, extractorType } = new Defuddle(document, { url, useAsync: false }).parse();
  return { text: toMarkdown(content), knowsSite: extractorType !== undefined };
}

/** Defuddle finds these more often than Readability, but has no public call for them alone. */
export function metadataOf(document: HtmlDocument, url: string | undefined): Metadata {
  const parser = new Defuddle(document, { url });
  parser["_ensureMetadata"]();
  return parser["_metadata"];
}
