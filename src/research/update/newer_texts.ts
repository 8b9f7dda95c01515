/**
 * Finds out whether a page's text has changed since a task read it. Only saved texts are looked at.
 */
import type { Database } from "../../base/storage/sqlite.ts";
import { loadText, newestPages, type SavedPage, textIdOf } from "../../pages/index/lookup.ts";
import { originalOf } from "../../pages/quotes.ts";
import { isDoubtful, isPartial } from "../../pages/store/saved_text.ts";
import type { Context } from "../../settings/context.ts";
import { withAllTexts } from "../evidence_index.ts";
import { type SavedCopy, savedCopyOf } from "../reading/page_texts.ts";

/** A cut text shows what a page has lost only if it reaches about as far as the older text did. */
const LEAST_SHARE_OF_OLDER = 0.98;

/** What a URL said on some day. Without a hash, it could not be read then. */
export interface EarlierText {
  url: string;
  sha256: string | null;
  retrieved_at: string;
}

export interface LostQuote<Quoted> {
  quoted: Quoted;
  /** When the text that lacks the quote was read. */
  newer_retrieved_at: string;
}

/**
 * For each earlier text, in order, the different text that its URL has given since. A paywall's
 * notice, an excerpt or an archive's old copy does not count as a change.
 */
export function newerTexts(index: Database, earlier: EarlierText[]): (SavedCopy | undefined)[] {
  const newest = newestPages(index, earlier.map(({ url }) => url));
  return earlier.map((older, at) => {
    const page = newest[at];
    if (!page || page === "damaged" || !isNews(page, older)) return undefined;
    const newer = savedCopyOf(index, older.url);
    const isCut = older.sha256 !== null && isPartial(page.caveats);
    const least = isCut ? LEAST_SHARE_OF_OLDER * lengthOf(index, older.sha256!) : 0;
    return newer && newer.body.length >= least ? newer : undefined;
  });
}

/** The quotes that a newer text of their page no longer has, in any spacing or markup. */
export async function lostQuotes<Quoted extends EarlierText & { quote: string }>(
  context: Context,
  quotes: Quoted[],
): Promise<LostQuote<Quoted>[]> {
  if (quotes.length === 0) return [];
  const groups = [...Map.groupBy(quotes, ({ url, sha256 }) => `${sha256} ${url}`).values()];
  const newer = await withAllTexts(
    context,
    (index) => newerTexts(index, groups.map(([first]) => first!)),
  );
  return groups.flatMap((group, at) => {
    const text = newer[at];
    if (!text) return [];
    return group.filter(({ quote }) => originalOf(text.body, quote) === undefined)
      .map((quoted) => ({ quoted, newer_retrieved_at: text.retrieved_at }));
  });
}

function isNews({ sha256, retrieved_at, caveats }: SavedPage, older: EarlierText): boolean {
  if (sha256 === older.sha256 || isDoubtful(caveats)) return false;
  if (older.sha256 === null) return true;
  return Date.parse(retrieved_at) > Date.parse(older.retrieved_at) &&
    !caveats.includes("archived_copy");
}

function lengthOf(index: Database, sha256: string): number {
  const id = textIdOf(index, sha256);
  return (id === undefined ? undefined : loadText(index, id))?.body.length ?? Infinity;
}
