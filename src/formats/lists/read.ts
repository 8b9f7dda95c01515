import type { Token } from "markdown-it";
import { clip } from "../../base/text/strings.ts";
import { headsLogins, loginsRefusal } from "../records/private_data.ts";
import { type Folder, type RecordFields, TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree, Item } from "../tree/tree.ts";
import { bookmarksByLine, bookmarksInRow } from "./bookmarks.ts";
import { unusedDefinitions } from "./definitions.ts";
import { type Line, linesOf } from "./lines.ts";
import { type ListFormat, parseMarkdown } from "./markdown.ts";

/** Reads the links in Markdown or plain text. Headings are folders. */
export function readList(text: string, origin: string, format: ListFormat): BookmarkTree {
  if (headsLogins(text.trimStart().split("\n", 1)[0]!.replaceAll('"', "").split(/[,;\t]/))) {
    throw loginsRefusal(origin);
  }
  const builder = new TreeBuilder(origin);
  const top: Item[] = [];
  const headings: { level: string; folder: Folder }[] = [];
  const current = (): Item[] => headings.at(-1)?.folder.children ?? top;
  const tokens = parseMarkdown(text, format);
  const definitions = unusedDefinitions(tokens, text);

  function add(bookmarks: RecordFields[], line: number): void {
    for (const fields of bookmarks) {
      const item = builder.bookmark(fields, `line ${line}`);
      if (item) current().push(item);
    }
  }

  function skipRelative(targets: string[], line: number): void {
    for (const target of targets) {
      builder.skip(`line ${line}`, `Its link ${clip(target, 60)} is relative, not a full URL.`);
    }
  }

  function openFolder(level: string, title: string, line: number): void {
    while (headings.length > 0 && headings.at(-1)!.level >= level) headings.pop();
    const folder = builder.folder({ title }, `line ${line}`);
    current().push(folder);
    headings.push({ level, folder });
  }

  let line = 1;
  let row: Line[] | undefined;
  let isInLogins = false;
  for (const [index, token] of tokens.entries()) {
    if (token.map) line = token.map[0] + 1;
    if (token.type === "tr_open") row = [];
    else if (token.type === "tr_close") {
      if (tokens[index + 1]?.type === "thead_close") {
        isInLogins = headsLogins(row!.map(({ texts }) => texts.join("")));
        if (isInLogins) builder.skip(`line ${line}`, "Its table has a password column.");
      }
      if (!isInLogins) add(bookmarksInRow(row!), line);
      row = undefined;
    } else if (token.type === "inline") {
      const lines = linesOf(token.children ?? []);
      lines.forEach(({ relative }, below) => skipRelative(relative, line + below));
      const opener = tokens[index - 1]!;
      if (isHeading(opener, lines)) openFolder(opener.tag, headingText(lines), line);
      if (row) row.push(...lines);
      else bookmarksByLine(lines).forEach((bookmarks, below) => add(bookmarks, line + below));
    } else if (definitions.has(token)) add([definitions.get(token)!], line);
    else if (isOpenFence(token) && token.content.includes("://")) {
      builder.skip(`line ${line}`, "Its code fence is never closed, so the links below are code.");
    }
  }
  return builder.finish(format, withoutEmptyFolders(top));
}

/** People rule off a group of links with dashes, which Markdown reads as a heading too. */
function isHeading({ type, markup }: Token, lines: Line[]): boolean {
  return type === "heading_open" &&
    (markup.startsWith("#") || lines.every(({ links }) => links.length === 0));
}

function headingText(lines: Line[]): string {
  return lines.map(({ texts, links }) =>
    texts.map((text, at) => text + (links[at]?.label ?? "")).join("")
  ).join(" ");
}

/** A closed fence spans two lines more than its content. */
function isOpenFence({ type, map, content }: Token): boolean {
  return type === "fence" && map![1] - map![0] - content.replace(/\n$/, "").split("\n").length < 2;
}

/** A heading over prose, or over a table of contents, is no folder of bookmarks. */
function withoutEmptyFolders(items: Item[]): Item[] {
  return items.filter((item) =>
    !item.children || (item.children = withoutEmptyFolders(item.children)).length > 0
  );
}
