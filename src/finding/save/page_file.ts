/** Reads one file that holds a page: a clipper's Markdown, or what a browser saved. */
import { basename, resolve } from "node:path";
import { UserError } from "../../base/errors.ts";
import { decodeText } from "../../base/text/decode.ts";
import { splitFrontMatter } from "../../base/text/front_matter.ts";
import { clip, oneLine } from "../../base/text/strings.ts";
import { canonicalUrl } from "../../base/url.ts";
import type { SuppliedText } from "../../pages/supplied.ts";
import type { Context } from "../../settings/context.ts";
import { LIMITS } from "../../web/direct/limits.ts";
import { extractPage, PROBLEMS } from "../../web/direct/mod.ts";

export const PAGE_FILE = /\.(md|markdown|x?html?|mht(ml)?)$/i;

/** A page that holds its own pictures is often many times the size of its text. */
const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const EMBEDDED_FILE = /data:[\w/+.;=-]{0,100};base64,[\w+/=]*/g;

/** Where Chrome and Edge, SingleFile, monolith, Save Page WE and WebScrapBook note the address. */
const SAVED_FROM = [
  /<!--\s*saved from (?:url=\(\d+\))?(https?:\S+)/i,
  /<!--\s*(?:Page|Archive) \w+ (?:with|by) SingleFile\s+url: (\S+)/,
  /(?:name="savepage-url" content|data-scrapbook-source)="([^"]+)"/,
];

type Content = Omit<SuppliedText, "url"> & { url?: string };

/** `doubt` is set if the file's letters may have been read wrongly. */
export async function readPageFile(
  context: Context,
  path: string,
): Promise<SuppliedText & { doubt?: string }> {
  const info = Deno.statSync(path);
  if (!info.isFile || !PAGE_FILE.test(path)) {
    throw new UserError("It is not a Markdown, HTML or MHTML file.");
  }
  if (info.size > MAX_FILE_BYTES) throw new UserError("It is over 64 MiB, the limit for a page.");
  const bytes = Deno.readFileSync(path);
  const archived = /\.mht(ml)?$/i.test(path) ? firstPartOf(bytes) : undefined;
  const { text: decoded, doubt } = decodeText(archived?.bytes ?? bytes);
  const text = decoded.replace(/\r\n?/g, "\n").replace(EMBEDDED_FILE, "");
  const content = /\.(md|markdown)$/i.test(path)
    ? fromMarkdown(text, path)
    : await fromHtml(context, text, archived?.url);
  if (!content.text) throw new UserError("It holds no text.");
  const details = { ...content.details, found_at: resolve(path) };
  return { ...content, url: content.url!, details, doubt };
}

function fromMarkdown(file: string, path: string): Content {
  const { properties, body: text } = splitFrontMatter(file);
  const property = (name: string): string | undefined =>
    [properties.get(name)].flat().find((value) => typeof value === "string");
  const url = webUrl(property("url")) ?? webUrl(property("source"));
  if (!url) {
    throw new UserError("Its front matter has no url or source that is a web address. Add one.");
  }
  const title = property("title") || /^# +(.+)/m.exec(text)?.[1] ||
    basename(path).replace(PAGE_FILE, "");
  return {
    url,
    title: clip(oneLine(title), 500),
    text: text.slice(0, LIMITS.characters),
    cut: text.length > LIMITS.characters,
    details: { author: property("author"), published: property("published") },
  };
}

async function fromHtml(context: Context, html: string, known?: string): Promise<Content> {
  const opening = html.slice(0, 4096);
  const noted = webUrl(known ?? SAVED_FROM.map((form) => form.exec(opening)?.[1]).find(Boolean));
  const extraction = await extractPage(context, {
    bytes: new TextEncoder().encode(html),
    contentType: "text/html; charset=utf-8",
    url: noted,
  });
  if ("problem" in extraction) throw new UserError(PROBLEMS[extraction.problem][2]);
  const url = noted ?? webUrl(extraction.declaredUrl);
  if (!url) {
    throw new UserError(
      "It does not say which page it is. Put <!-- saved from URL --> on its first line.",
    );
  }
  const { title, text, cut, author, published } = extraction.page;
  return { url, title: title || null, text, cut, details: { author, published } };
}

/** An MHTML file is a mail whose first part is the page. The others are its pictures and styles. */
function firstPartOf(file: Uint8Array): { url?: string; bytes: Uint8Array } {
  const mail = Buffer.from(file.buffer, file.byteOffset, file.length).toString("latin1");
  const boundary = /boundary="?([^"\r\n;]+)/i.exec(mail)?.[1];
  const part = boundary && mail.split(`\n--${boundary}`, 2)[1];
  const [, headers = "", body] = /^([^]*?)\r?\n\r?\n([^]*)/.exec(part || "") ?? [];
  if (body === undefined) throw new UserError("It is damaged, or is not MHTML. Save it again.");
  const unquoted = /quoted-printable/i.test(headers)
    ? body.replace(/=\r?\n|=([\da-f]{2})/gi, (_all, hex) => hex ? unescape(`%${hex}`) : "")
    : body;
  return {
    url: /^Content-Location: *(\S+)/im.exec(headers)?.[1],
    bytes: Buffer.from(unquoted, /Encoding: *base64/i.test(headers) ? "base64" : "latin1"),
  };
}

/** The URL may be written as a Markdown link, or between angle brackets. */
function webUrl(written = ""): string | undefined {
  const url = written.trim().replace(/^<(.*)>$|^\[.*\]\((.*)\)$/, "$1$2");
  return canonicalUrl(url) === null ? undefined : url;
}
