/** What is embedded: for a bookmark its own words, and for a saved page its title and opening. */
import { sha256 } from "../../base/hash.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { oneLine } from "../../base/text/strings.ts";
import { urlKey } from "../../base/url.ts";
import { loadText, newestPages, type SavedPage, savedUrls } from "../../pages/index/lookup.ts";

/** More than the model reads, in any script. */
const MOST_CHARACTERS = 1000;

export interface BookmarkText {
  row: number;
  /** Its page, as `urlKey` names it. */
  key: string;
  text: string;
  hash: string;
}

export interface PageText {
  page: SavedPage;
  hash: string;
}

/** Every bookmark of the library, newest first, since those are sought soonest. */
export function bookmarkTexts(library: Database): BookmarkText[] {
  type Stored = [
    row: number,
    key: string,
    title: string,
    tags: { text: string }[] | null,
    note: string | null,
  ];
  const stored: Stored[] = JSON.parse(
    library.value<string>(
      `SELECT json_group_array(json_array(id, coalesce(url_key, url), title, json(tags), note)
         ORDER BY id DESC) FROM items WHERE url IS NOT NULL`,
    )!,
  );
  return stored.map(([row, key, title, tags, note]) => {
    const named = title.trim() === "" || /^https?:\/\/\S+$/.test(title) ? wordsOfUrl(key) : title;
    const text = forModel([named, tags?.map(({ text }) => text).join(", "), note]);
    return { row, key, text, hash: hashOf(text) };
  });
}

/** The newest text of every saved page, by `urlKey`. */
export function pageTexts(pages: Database): Map<string, PageText> {
  return new Map(
    newestPages(pages, savedUrls(pages)).filter((page) => page !== null && page !== "damaged")
      .map((page) => [urlKey(page.url), { page, hash: hashOf(`${page.sha256} ${page.title}`) }]),
  );
}

/** Gives nothing if the text has turned out damaged. */
export function openingOf(pages: Database, { text_id, title }: SavedPage): string | undefined {
  const prose = loadText(pages, text_id)?.body.slice(0, 4 * MOST_CHARACTERS)
    .replace(/^\[[^\]\n]*\]:.*/gm, "")
    .replace(/!?\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])/g, "$1");
  return prose === undefined ? undefined : forModel([title, prose]);
}

export function forModel(parts: (string | null | undefined)[]): string {
  return oneLine(parts.filter(Boolean).join(". ")).slice(0, MOST_CHARACTERS).toWellFormed();
}

function wordsOfUrl(url: string): string {
  const address = url.slice(0, MOST_CHARACTERS).replace(/^\w+:\/\/(?:www\.)?|[?#].*/g, "");
  return process.getBuiltinModule("node:querystring").unescape(address).replace(/[-_/.+]+/g, " ");
}

function hashOf(text: string): string {
  return sha256(text).slice(0, 24);
}
