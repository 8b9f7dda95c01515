/** Saves texts that the user already had, such as clipped articles or a read-later service's. */
import { sha256 } from "../base/hash.ts";
import { urlKey } from "../base/url.ts";
import type { Context } from "../settings/context.ts";
import { loadSettings } from "../settings/settings.ts";
import { archivePages } from "./save.ts";
import { type NewPage, type PageDetails, readPageLog } from "./store/page_log.ts";
import type { Caveat } from "./store/saved_text.ts";
import { saveBody } from "./store/texts.ts";

export interface SuppliedText {
  url: string;
  title: string | null;
  /** Markdown or plain text. */
  text: string;
  /** When the user's tool saved it, as an ISO time. The default is now. */
  saved_at?: string;
  /** The page goes on past the end of `text`. */
  cut?: boolean;
  details?: PageDetails;
}

/**
 * Saves texts in the archive, marked as supplied by the user. One that is already there for its URL
 * is counted as `unchanged`. No link's status changes, as no site was asked. Each call is one write,
 * so hand over some dozens at a time.
 */
export function saveSupplied(
  context: Context,
  texts: SuppliedText[],
): { saved: number; unchanged: number } {
  const root = loadSettings(context).archive.directory;
  const hashes = texts.map(({ text }) => sha256(text.toWellFormed()));
  const known = new Set(readPageLog(root, hashes).map((page) => page.sha256 + urlKey(page.url)));
  const distinct = new Map(texts.map((text, at) => [hashes[at] + urlKey(text.url), text]));
  const fresh: NewPage[] = [];
  for (const [identity, { saved_at, cut, ...page }] of distinct) {
    // Saving a known text again mends its file, if that was damaged.
    if (known.has(identity)) saveBody(root, page.text.toWellFormed());
    else {
      const retrieved_at = saved_at ?? context.now().toISOString();
      const caveats: Caveat[] = cut ? ["supplied_by_user", "cut"] : ["supplied_by_user"];
      fresh.push({ ...page, retrieved_at, caveats });
    }
  }
  if (fresh.length > 0) archivePages(context, root, fresh);
  return { saved: fresh.length, unchanged: texts.length - fresh.length };
}
