/** Takes in the pages that came with a bookmark export, such as a read-later service's. */
import { clip, groupDigits, plural, sliceCharacters } from "../../base/text/strings.ts";
import { canonicalUrl } from "../../base/url.ts";
import type { PageReceiver } from "../../library/sync/sync.ts";
import { saveSupplied, type SuppliedText } from "../../pages/supplied.ts";
import type { Context } from "../../settings/context.ts";
import { LIMITS } from "../../web/direct/limits.ts";
import { extractPage } from "../../web/direct/mod.ts";
import { EMBEDDED_FILE } from "./page_file.ts";

type ExportedPage = Parameters<PageReceiver>[0][number];

const PAGES_PER_WRITE = 64;

export async function saveFromExport(
  context: Context,
  pages: ExportedPage[],
): ReturnType<PageReceiver> {
  const counts = { saved: 0, unchanged: 0 };
  const unread: string[] = [];
  for (let at = 0; at < pages.length; at += PAGES_PER_WRITE) {
    context.signal.throwIfAborted();
    context.progress(`Stored ${groupDigits(at)} of ${plural(pages.length, "page")}`);
    const batch = pages.slice(at, at + PAGES_PER_WRITE);
    const texts = await Promise.all(batch.map((page) => textOf(context, page)));
    unread.push(...batch.filter((_page, at) => !texts[at]).map(({ url }) => url));
    const { saved, unchanged } = saveSupplied(context, texts.filter((text) => text !== undefined));
    counts.saved += saved;
    counts.unchanged += unchanged;
  }
  const warnings = unread.slice(0, 1).map((url) =>
    `${plural(unread.length, "page")} that came with the bookmarks had no readable text or no ` +
    `web address, and went unsaved. The first is ${clip(url, 200)}.`
  );
  return { ...counts, warnings };
}

async function textOf(context: Context, page: ExportedPage): Promise<SuppliedText | undefined> {
  const { url, title, savedAt } = page;
  if (canonicalUrl(url) === null) return undefined;
  const written = page.text.replace(EMBEDDED_FILE, "").trim();
  const { text, cut } = page.isHtml ? await fromHtml(context, written, url) : {
    text: sliceCharacters(written, 0, LIMITS.characters),
    cut: written.length > LIMITS.characters,
  };
  const saved_at = savedAt === undefined ? undefined : new Date(savedAt).toISOString();
  return text ? { url, title: clip(title, 500) || null, text, cut, saved_at } : undefined;
}

async function fromHtml(
  context: Context,
  html: string,
  url: string,
): Promise<{ text?: string; cut?: boolean }> {
  const extraction = await extractPage(context, {
    bytes: new TextEncoder().encode(html),
    contentType: "text/html; charset=utf-8",
    url,
    isArticle: !/<head[\s>]/i.test(html),
  });
  return "problem" in extraction ? {} : extraction.page;
}
