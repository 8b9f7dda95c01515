import { oneLine } from "../../base/text/strings.ts";
import type { Losses } from "../tree/losses.ts";
import { tagTexts } from "../tree/rows.ts";
import { fromTimestamp } from "../tree/time.ts";
import type { Item } from "../tree/tree.ts";
import { LEADS_NOWHERE } from "./netscape.ts";

const HEAD = [
  "<!DOCTYPE NETSCAPE-Bookmark-file-1>",
  '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">',
  // The file can be opened as a page, where a click must not run a bookmarklet.
  `<META HTTP-EQUIV="Content-Security-Policy" CONTENT="default-src 'none'">`,
  "<TITLE>Bookmarks</TITLE>",
  "<H1>Bookmarks</H1>",
];

/** Chromium's importer decodes these by name, but not by number as our `html` template has them. */
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const LINE_BREAK = /[\r\n]/;

/** Writes the Netscape bookmark file that every browser and most services import. */
export function writeHtml(items: Item[], losses: Losses): string {
  const lines = [...HEAD];

  function writeList(list: Item[], margin: string): void {
    const inner = `${margin}    `;
    lines.push(`${margin}<DL><p>`);
    for (const item of list) {
      lines.push(`${inner}<DT>${entry(item, losses)}`);
      if (item.note) lines.push(`${inner}<DD>${escape(item.note)}`);
      if (item.children) writeList(item.children, inner);
    }
    lines.push(`${margin}</DL><p>`);
  }

  writeList(items, "");
  return `${lines.join("\n")}\n`;
}

function entry(item: Item, losses: Losses): string {
  const tags = tagTexts(item, losses);
  if (tags.some((tag) => tag.includes(","))) losses.add("commaInTag", item);
  if ([item.title, ...tags].some((text) => LINE_BREAK.test(text))) losses.add("lineBreak", item);
  const tagList = tags.map((tag) => onOneLine(tag.replace(/ ?, ?/g, " "))).join();
  const attributes = dateAttribute(item, losses) + (tagList && ` TAGS="${escape(tagList)}"`);
  const title = escape(onOneLine(item.title));
  if (item.url === undefined) return `<H3${attributes}>${title}</H3>`;
  if (LEADS_NOWHERE.test(item.url)) losses.add("unreadableUrl", item);
  // Importers read an entry from one line, and a bookmarklet may span several.
  const href = escape(item.url).replaceAll("\n", "&#10;").replaceAll("\r", "&#13;");
  return `<A HREF="${href}"${attributes}>${title}</A>`;
}

function dateAttribute(item: Item, losses: Losses): string {
  if (item.addedAt === undefined) return "";
  const seconds = Math.floor(item.addedAt / 1000);
  if (fromTimestamp(seconds) !== seconds * 1000) {
    losses.add("dateOutOfRange", item);
    return "";
  }
  if (seconds * 1000 !== item.addedAt) losses.add("partOfSecond", item);
  return ` ADD_DATE="${seconds}"`;
}

function onOneLine(text: string): string {
  return LINE_BREAK.test(text) ? oneLine(text) : text;
}

function escape(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character]!);
}
