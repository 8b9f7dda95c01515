// This file and those that it imports run in a parser worker.
import { runInNewContext } from "node:vm";
import { getEncoding } from "encoding-sniffer/sniffer";
import { decodeText } from "../../../base/text/decode.ts";
import { clip, oneLine, sliceCharacters } from "../../../base/text/strings.ts";
import { kindOf } from "../kind.ts";
import { LIMITS } from "../limits.ts";
import { extractHtml } from "./html/html.ts";
import { toMarkdown } from "./html/markdown.ts";
import type { Document, Extracted, Extraction, Page } from "./page.ts";

/** Never throws: whatever a page does to the libraries becomes its problem. */
export async function extract(document: Document): Promise<Extraction> {
  try {
    const { page, ...signs } = await extractByKind(document);
    return { ...signs, page: tidy(page, document.cut === true) };
  } catch (error) {
    const exhausted = error instanceof RangeError ||
      (error as NodeJS.ErrnoException)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    return { problem: exhausted ? "too_complex" : "unreadable" };
  }
}

async function extractByKind(document: Document): Promise<Extracted> {
  const { bytes, contentType = "", url, isArticle } = document;
  const kind = kindOf(contentType, bytes);
  if (kind === "pdf") return { page: await (await import("./pdf.ts")).extractPdf(bytes) };

  const cut = bytes.length > LIMITS.textBytes;
  const encoding = getEncoding(bytes, {
    transportLayerEncodingLabel: /charset=["']?([\w:.-]+)/i.exec(contentType)?.[1],
    defaultEncoding: "utf-8",
    // Pages often declare their charset later than the standard allows. Text has no <meta>.
    maxBytes: kind === "html" ? 16_384 : 3,
  });
  const kept = bytes.subarray(0, LIMITS.textBytes), decoder = new TextDecoder(encoding);
  // An old page often names no charset, or its server calls every page UTF-8.
  const text = decoder.encoding === "utf-8" ? decodeText(kept).text : decoder.decode(kept);
  if (kind === "text") {
    return { page: { kind, title: /^\s*# +(.+)/.exec(text)?.[1] ?? "", text, cut } };
  }
  // Only the timeout of `node:vm` can stop a busy loop. Even ending the worker does not.
  const work = (): Extracted =>
    isArticle
      ? { page: { kind: "html", title: "", text: toMarkdown(text), cut } }
      : extractHtml(text, url);
  const extracted = runInNewContext("work()", { work }, { timeout: LIMITS.parseSeconds * 1000 });
  extracted.page.cut ||= cut;
  return extracted;
}

function tidy({ title, author, text, cut, ...rest }: Page, cutBefore: boolean): Page {
  const whole = text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "").trim().toWellFormed();
  const kept = whole.length > LIMITS.characters
    ? sliceCharacters(whole, 0, LIMITS.characters)
    : whole;
  return {
    ...rest,
    title: clip(oneLine(title), 500),
    ...author?.trim() && { author: clip(oneLine(author), 200) },
    text: kept,
    cut: cut || cutBefore || kept.length < whole.length,
  };
}
