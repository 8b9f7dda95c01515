import { UserError } from "../base/errors.ts";
import { isRecord, parseJson } from "../base/storage/json.ts";
import { decodeText } from "../base/text/decode.ts";
import type { Header } from "./csv/header.ts";
import { type InputFile, startsWith } from "./files/input_file.ts";
import { describeMistakenFile } from "./mistaken_files.ts";
import type { BookmarkTree } from "./tree/tree.ts";

export const SQLITE_SIGNATURE = "SQLite format 3\0";

export const WHAT_IS_READ = "These are read: bookmark HTML from any browser or service; " +
  "Chromium's Bookmarks; Firefox's places.sqlite and backups; Safari's Bookmarks.plist; " +
  "CSV with a url column (Pocket, Raindrop, Instapaper); Pinboard JSON; a ZIP of these; " +
  "Bookmark Canvas exports; our own JSON Lines; and links in a file named .md, .markdown or .txt.";

/** Chooses a reader by the file's content, and loads only that one. */
export async function readContent(file: InputFile): Promise<BookmarkTree> {
  const { origin, bytes } = file;
  if (startsWith(bytes, SQLITE_SIGNATURE)) {
    return (await import("./firefox/database.ts")).readPlacesBytes(file);
  }
  if (startsWith(bytes, "mozLz40\0")) return await readCompressedBackup(file);
  if (startsWith(bytes, "bplist00")) {
    return (await import("./safari/read.ts")).readSafari(bytes, origin);
  }
  if (startsWith(bytes, "\xff\xfe\0\0") || startsWith(bytes, "\0\0\xfe\xff")) {
    throw new UserError(`${origin} is in UTF-32, which is not read. Save it as UTF-8.`);
  }
  const { text, doubt } = decodeText(bytes);
  try {
    const tree = await readText(text.replace(/\r\r?\n|\r/g, "\n"), file);
    if (doubt) tree.warnings.unshift(`${origin} ${doubt}`);
    return tree;
  } catch (error) {
    // Garbled letters can hide a header or break a quote. A NUL shows that it is no text at all.
    if (!(error instanceof UserError) || !doubt || text.includes("\0")) throw error;
    throw error.followedBy("It is not UTF-8, which may be the cause: save it as UTF-8 first.");
  }
}

// Narrower than JSON itself, since a list of links may well start with `[`.
const JSON_START = /^(?:\/\/.*\n)*(?:\{\s*(?:["}/]|$)|\[\s*(?:\{|\]\s*$|$))/;
/** As we export it. Other JSON Lines are mostly logs, which hold URLs but no bookmarks. */
const JSON_LINES = /^\{"url": ?"/;
const NETSCAPE = /^[ \t]*<!doctype\s+netscape-bookmark/im;
const PLIST = /<plist[\s>]/;
/** The name is required so that an agent cannot be talked into importing a file of secrets. */
const LIST_NAME = /\.(?:(md|markdown)|txt)$/i;

async function readText(saved: string, file: InputFile): Promise<BookmarkTree> {
  const { origin, name } = file;
  const listName = LIST_NAME.exec(name);
  const text = listName ? saved : withoutCodeFence(saved);
  const head = text.trimStart().slice(0, 4096);
  if (head === "") throw new UserError(`${origin} is empty, or not yet written. ${WHAT_IS_READ}`);
  if (JSON_LINES.test(head)) return (await import("./jsonl/read.ts")).readJsonLines(text, origin);
  if (JSON_START.test(head)) return await readJson(parseJson(text, origin), origin);
  if (head.startsWith("<") && PLIST.test(head)) {
    return (await import("./safari/read.ts")).readSafari(text, origin);
  }
  if (NETSCAPE.test(head) || (head.startsWith("<") && holdsHtmlLinks(text, !!listName?.[1]))) {
    return (await import("./html/read.ts")).readHtml(text, origin);
  }
  const header = (await import("./csv/header.ts")).findHeader(text);
  if (header && (!listName || isTableInList(text, header))) {
    return (await import("./csv/read.ts")).readCsv(text, header, origin);
  }
  if (!listName) {
    throw new UserError(
      describeMistakenFile(file) ?? `${origin} is of no known bookmark format. ${WHAT_IS_READ}`,
    );
  }
  const format = listName[1] ? "markdown" : "url-list";
  return { ...(await import("./lists/read.ts")).readList(text, origin, format), plainList: origin };
}

/** A file copied out of a chat comes in a code fence. Its lines keep their numbers. */
function withoutCodeFence(text: string): string {
  return text.startsWith("```") ? text.replace(/^```.*/, "").replace(/\n```\n?$/, "") : text;
}

/** Markdown may open with HTML and hold some, so there only a whole HTML document counts. */
function holdsHtmlLinks(text: string, isMarkdown: boolean): boolean {
  if (isMarkdown && !/^\s*<(?:!doctype|html|meta|title|dl|dt)\b/i.test(text)) return false;
  return /<(?:dt|li)[\s>]/i.test(text) && /<a\s/i.test(text);
}

/** In a list of links, a line of prose or a Markdown table may name a "link" too. */
function isTableInList(text: string, { names, delimiter, line }: Header): boolean {
  const above = text.split("\n", line - 1).join("\n");
  return names.length > 1 && names.includes("url") && delimiter !== "|" && !above.includes("://");
}

async function readJson(value: unknown, origin: string): Promise<BookmarkTree> {
  if (Array.isArray(value)) {
    const nodes = value.filter(isRecord);
    if (nodes.some((node) => "type" in node && "children" in node)) {
      return (await import("./canvas/exports.ts")).readCanvasFullScreen(value, origin);
    }
    if (nodes.some((node) => "href" in node)) {
      return (await import("./pinboard/read.ts")).readPinboard(value, origin);
    }
  } else if (isRecord(value)) {
    if (value.format === "bookmark-canvas-section" && Array.isArray(value.items)) {
      return (await import("./canvas/exports.ts")).readCanvasBatch(value, origin);
    }
    if (isRecord(value.roots)) {
      return (await import("./chromium/read.ts")).readChromium(value.roots, origin);
    }
    if (isFirefoxBackup(value)) {
      return (await import("./firefox/backup.ts")).readFirefoxBackup(value, origin);
    }
    if (isRecord(value.sidebar) && Array.isArray(value.sidebar.containers)) {
      return (await import("./arc/read.ts")).readArc(value.sidebar.containers, origin);
    }
    if (Array.isArray(value.nodes) && Array.isArray(value.edges)) {
      throw new UserError(
        `${origin} is only the layout of a canvas. Sync the folder that holds it.`,
      );
    }
  }
  throw new UserError(`${origin} is JSON, but of no known bookmark format. ${WHAT_IS_READ}`);
}

async function readCompressedBackup(file: InputFile): Promise<BookmarkTree> {
  const { unpackMozLz4 } = await import("./firefox/mozlz4.ts");
  const value = parseJson(new TextDecoder().decode(unpackMozLz4(file)), file.origin);
  if (isFirefoxBackup(value)) {
    return { ...await readJson(value, file.origin), format: "firefox-jsonlz4" };
  }
  throw new UserError(
    `${file.origin} is a compressed Firefox file, such as a session, but no bookmark backup. ` +
      "Those are in the profile's bookmarkbackups folder.",
  );
}

function isFirefoxBackup(value: unknown): boolean {
  return isRecord(value) && value.type === "text/x-moz-place-container";
}
