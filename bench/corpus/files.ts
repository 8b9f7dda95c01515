import { html } from "../../src/base/text/markup.ts";
import type { Item } from "../../src/formats/tree/tree.ts";

/** A tree as the bookmark file that browsers export. */
export function bookmarkHtml(items: Item[]): string {
  return "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n" +
    '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">\n' +
    `<TITLE>Bookmarks</TITLE>\n<H1>Bookmarks</H1>\n${listHtml(items)}`;
}

function listHtml(items: Item[]): string {
  return `<DL><p>\n${items.map(itemHtml).join("")}</DL><p>\n`;
}

function itemHtml({ title, url, children, note, tags, addedAt }: Item): string {
  const escape = (text?: string): string => html`${text}`.source;
  if (children) return `<DT><H3>${escape(title)}</H3>\n${listHtml(children)}`;
  const date = addedAt === undefined ? "" : ` ADD_DATE="${addedAt / 1000}"`;
  const tagged = tags ? ` TAGS="${escape(tags.map(({ text }) => text).join(","))}"` : "";
  return `<DT><A HREF="${escape(url)}"${date}${tagged}>${escape(title)}</A>\n` +
    (note ? `<DD>${escape(note)}\n` : "");
}

const MS_FROM_1601_TO_1970 = 11_644_473_600_000;

/** A tree as the `Bookmarks` file of a Chromium profile, which has no place for tags or notes. */
export function chromiumJson(items: Item[]): string {
  let count = 0;
  const node = ({ title, url, children, addedAt = 0 }: Item): object => {
    const id = String(++count);
    return {
      children: children?.map(node),
      date_added: `${addedAt + MS_FROM_1601_TO_1970}000`,
      date_last_used: "0",
      guid: `00000000-0000-4000-8000-${id.padStart(12, "0")}`,
      id,
      name: title,
      type: children ? "folder" : "url",
      url,
    };
  };
  const roots = { bookmark_bar: node({ title: "Bookmarks bar", children: items }) };
  return JSON.stringify({ checksum: "0".repeat(32), roots, version: 1 }, null, 3);
}
