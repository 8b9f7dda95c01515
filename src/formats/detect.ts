import { UserError } from "../base/errors.ts";
import { isRecord, parseJson } from "../base/storage/json.ts";
import { decodeText } from "../base/text/decode.ts";
import { type InputFile, STANDARD_INPUT, startsWith } from "./files/input_file.ts";
import { isWorkbook, isZip, readZip } from "./files/zip.ts";
import { describeMistakenFile } from "./mistaken_files.ts";
import { parseJsonSequence } from "./records/json/sequence.ts";
import type { BookmarkTree } from "./tree/tree.ts";
import type { OutlineFormat } from "./xml/outlines.ts";

export const SQLITE_SIGNATURE = "SQLite format 3\0";

export const WHAT_IS_READ = "These are read: bookmark HTML, XBEL and OPML; " +
  "the bookmark files of Chromium, Firefox and Safari; " +
  "any JSON, JSON Lines, CSV, .xlsx or SQLite table of records with a URL; " +
  "Bookmark Canvas exports; .url and .webloc files; links in a file named .md, .markdown or .txt; " +
  "and a ZIP or a folder of these.";

/** Chooses a reader by the file's content, and loads only that one. */
export async function readContent(file: InputFile): Promise<BookmarkTree> {
  const { origin, bytes } = file;
  if (startsWith(bytes, SQLITE_SIGNATURE)) {
    return (await import("./sqlite/read.ts")).readDatabaseBytes(file);
  }
  const members = isZip(bytes) && readZip(bytes, origin);
  if (members && isWorkbook(members)) {
    return (await import("./xlsx/read.ts")).readXlsx(members, file);
  }
  if (startsWith(bytes, "mozLz40\0")) return await readCompressedBackup(file);
  if (startsWith(bytes, "bplist00")) return await readPlist(bytes, file);
  if (startsWith(bytes, "\xff\xfe\0\0") || startsWith(bytes, "\0\0\xfe\xff")) {
    throw new UserError(`${origin} is in UTF-32, which is not read. Save it as UTF-8.`);
  }
  const { text, doubt } = decodeText(bytes);
  try {
    const tree = await readText(text.replace(/\r\r?\n|\r/g, "\n"), file, !doubt);
    if (doubt) tree.warnings.unshift(`${origin} ${doubt}`);
    return tree;
  } catch (error) {
    // Garbled letters can hide a header or break a quote. A NUL shows that it is no text at all.
    if (!(error instanceof UserError) || !doubt || text.includes("\0")) throw error;
    throw error.followedBy("It is not UTF-8, which may be the cause: save it as UTF-8 first.");
  }
}

// Narrower than JSON itself, since a list of links may well start with `[`.
const JSON_START =
  /^(?:\/\/.*\n)*(?:\{\s*(?:["}/]|$)|\[\s*(?:(?:\[\s*)?\{|"https?:[^"]*"\s*,|\]\s*$|$))/;
/** A whole value on the first line with another below it, or the one line of a short export. */
const JSON_LINES = /^\s*(?:[{[][^\n]*[}\]][ \t]*\n\s*[{[]|\{"url":[^\n]*"folder_path":)/;
const SHORTCUT = /^\[(?:InternetShortcut|Desktop Entry)\]/im;
const WEBLOC_NAME = /\.(?:web|inet)loc$/i;
const OUTLINE = /^(?=<)(?:(?!<\w)[^])*<(xbel|opml)[\s>]/;
const NETSCAPE = /^[ \t]*<!doctype\s+netscape-bookmark/im;
const PLIST = /<plist[\s>]/;
/** The name is required so that an agent cannot be talked into importing a file of secrets. */
const LIST_NAME = /\.(?:(md|markdown)|txt)$/i;

async function readText(
  saved: string,
  file: InputFile,
  isSurelyDecoded: boolean,
): Promise<BookmarkTree> {
  const { origin, name, columns } = file;
  const listName = LIST_NAME.exec(name);
  const text = listName ? saved : withoutCodeFence(saved);
  const head = text.trimStart().slice(0, 4096);
  if (head === "") throw new UserError(`${origin} is empty, or not yet written. ${WHAT_IS_READ}`);
  if (!listName && /^[[#]/.test(head) && SHORTCUT.test(head)) {
    return (await import("./notes/shortcut.ts")).readShortcut(text, file);
  }
  if (JSON_START.test(head)) {
    const isNamedForLines = /\.(?:jsonl|ndjson)$/i.test(name) && head.startsWith("{");
    if (!isNamedForLines && !JSON_LINES.test(text)) {
      return await readJson(parseJsonSequence(text, origin), file);
    }
    const { readJsonLines } = await import("./records/json/read.ts");
    return readJsonLines(text, file) ?? refuseJson(file);
  }
  if (head.startsWith("<") && PLIST.test(head)) return await readPlist(text, file);
  const outline = OUTLINE.exec(head.replace(/<!--[^]*?-->\s*/g, ""))?.[1] as
    | OutlineFormat
    | undefined;
  if (outline) return (await import("./xml/outlines.ts")).readOutline(text, origin, outline);
  if (NETSCAPE.test(head) || (head.startsWith("<") && holdsHtmlLinks(text, !!listName?.[1]))) {
    return (await import("./html/read.ts")).readHtml(text, origin);
  }
  const isPiped = name === STANDARD_INPUT;
  const isList = listName || isPiped;
  const clip = isList && /^---[ \t]*\n/.test(head) && columns?.url !== "" &&
    (await import("./notes/clip.ts")).readClip(text, file);
  if (clip) return clip;
  // Columns are not guessed in a file whose encoding is in doubt: its header may just be garbled.
  const isTable = isSurelyDecoded && (isPiped || /\.[ct]sv$/i.test(name));
  const { findHeader, headsTable, isEvenTable, missingHeader } = await import("./csv/header.ts");
  const header = findHeader(text, { columns, isTable });
  if (header && (!isList || headsTable(header, text, isPiped || !!columns?.url))) {
    return (await import("./csv/read.ts")).readCsv(text, header, file);
  }
  // Among other files, a table that nothing describes is as likely to hold logins or a history.
  const blankHeader = isTable && !file.isOneOfMany && missingHeader(text);
  if (blankHeader && (!isList || isEvenTable(blankHeader, text))) {
    return (await import("./csv/read.ts")).readCsv(text, blankHeader, file);
  }
  if (!isList) {
    throw new UserError(
      describeMistakenFile(file) ?? `${origin} is of no known bookmark format. ${WHAT_IS_READ}`,
    );
  }
  const format = listName?.[1] ? "markdown" : "url-list";
  return {
    ...(await import("./lists/read.ts")).readList(text, origin, format),
    freeFormPath: origin,
  };
}

async function readPlist(content: Uint8Array | string, file: InputFile): Promise<BookmarkTree> {
  return WEBLOC_NAME.test(file.name)
    ? await (await import("./notes/shortcut.ts")).readWebloc(content, file)
    : (await import("./safari/read.ts")).readSafari(content, file.origin);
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

async function readJson(value: unknown, file: InputFile): Promise<BookmarkTree> {
  const { origin } = file;
  if (Array.isArray(value)) {
    const nodes = value.filter(isRecord);
    if (nodes.some((node) => "type" in node && "children" in node)) {
      return (await import("./canvas/exports.ts")).readCanvasFullScreen(value, origin);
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
  const { readJsonRecords } = await import("./records/json/read.ts");
  return readJsonRecords(value, file) ?? refuseJson(file);
}

function refuseJson({ origin, isOneOfMany }: InputFile): never {
  const advice = isOneOfMany
    ? ""
    : " If it does hold bookmarks, name the key of their URL with --column url=KEY.";
  throw new UserError(
    `${origin} is JSON, but of no known bookmark format.${advice} ${WHAT_IS_READ}`,
  );
}

async function readCompressedBackup(file: InputFile): Promise<BookmarkTree> {
  const { unpackMozLz4 } = await import("./firefox/mozlz4.ts");
  const value = parseJson(new TextDecoder().decode(unpackMozLz4(file)), file.origin);
  if (isFirefoxBackup(value)) {
    return { ...await readJson(value, file), format: "firefox-jsonlz4" };
  }
  throw new UserError(
    `${file.origin} is a compressed Firefox file, such as a session, but no bookmark backup. ` +
      "Those are in the profile's bookmarkbackups folder.",
  );
}

function isFirefoxBackup(value: unknown): boolean {
  return isRecord(value) && value.type === "text/x-moz-place-container";
}
