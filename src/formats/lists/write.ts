import { blockQuote, inlineText, webLink } from "../../base/text/markdown.ts";
import { blocks, lines } from "../../base/text/strings.ts";
import type { Losses } from "../tree/losses.ts";
import { tagTexts } from "../tree/rows.ts";
import type { Item } from "../tree/tree.ts";

const DEEPEST_HEADING = 6;

/** Writes Markdown to read: a heading for each folder, over its links and then its folders. */
export function writeMarkdown(items: Item[], losses: Losses): string {
  function contents(list: Item[], path: string[]): string {
    const bookmarks = list.filter(({ children }) => !children);
    return blocks(
      bookmarks.map((item) => listItem(item, losses)).join("\n"),
      list.filter(({ children }) => children).map((item) => section(item, path)).join("\n\n"),
    );
  }

  function section(folder: Item, above: string[]): string {
    const path = [...above, inlineText(folder.title)];
    const level = Math.min(path.length, DEEPEST_HEADING);
    if (folder.addedAt !== undefined) losses.add("folderDate", folder);
    return blocks(
      `${"#".repeat(level)} ${path.slice(level - 1).join(" / ")}`,
      details({ ...folder, addedAt: undefined }, losses),
      folder.note && blockQuote(folder.note),
      contents(folder.children!, path),
    );
  }

  return `${contents(items, [])}\n`;
}

function listItem(item: Item, losses: Losses): string {
  const { title, url, note } = item;
  if (!/^https?:\/\//i.test(url!)) losses.add("notALink", item);
  return lines(
    `- ${webLink(title || url!, url!)} ${details(item, losses)}`.trimEnd(),
    note && blockQuote(note).replace(/^>/gm, "  >"),
  );
}

/** The day and the tags, as in `(2024-03-31; bread, rye)`. */
function details(item: Item, losses: Losses): string {
  const time = item.addedAt === undefined ? "" : new Date(item.addedAt).toISOString();
  if (time && !time.endsWith("T00:00:00.000Z")) losses.add("timeOfDay", item);
  const parts = [time.slice(0, 10), tagTexts(item, losses).map(inlineText).join(", ")];
  return parts.some(Boolean) ? `(${parts.filter(Boolean).join("; ")})` : "";
}
