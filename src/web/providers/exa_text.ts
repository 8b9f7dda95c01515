// Exa answers in plain text, with page content unescaped between its own headers.
import type { Hit, PageRecord } from "./provider.ts";
import { codeOf, textOf } from "./replies.ts";
import { documentKey, isSameSite, meantUrl } from "./url_keys.ts";

// A title may run over several lines, but only the first record's may hold an empty one.
const TITLE = String.raw`[^\n]*(?:\n[^\n]+){0,40}?`;

const HIT_FIELDS = String.raw`\nURL: ([^\n]*)\nPublished: [^\n]*\nAuthor: [^\n]*`;
const FIRST_HIT = new RegExp(String.raw`^Title: ([^]*?)${HIT_FIELDS}`);
const LATER_HITS = new RegExp(String.raw`\n\n---\n\nTitle: (${TITLE})${HIT_FIELDS}`, "g");

const PAGE_FIELDS = String.raw`\nURL: (\S+)(?:\nPublished: ([^\n]*))?(?:\nAuthor: ([^\n]*))?`;
const FIRST_PAGE = new RegExp(String.raw`^# ([^]*?)${PAGE_FIELDS}`);
const LATER_PAGES = new RegExp(String.raw`\n\n# (${TITLE})${PAGE_FIELDS}(?=\n\n|$)`, "g");

const FAILURE_LINE = /^Error fetching (\S+): (.+)$/;
const FAILURE_LIST = "Error fetching URL(s): ";

/** The hits in a search reply, or `undefined` if it does not start with one. */
export function splitHits(text: string): Hit[] | undefined {
  const headers = findHeaders(text, FIRST_HIT, LATER_HITS);
  return headers && withBodies(text, headers).map(([[, title, url], body]) => ({
    url: url!,
    title: title === "N/A" ? undefined : title,
    snippet: textOf(body.replace(/^(Highlights|Text):\s*/, "")),
  }));
}

/**
 * The pages in a read reply, or `undefined` if it does not start with one.
 *
 * A page can quote another's header, so a batch is split only if every requested URL occurs exactly
 * once, as a header or as a failure line. Otherwise nothing is attributed. Code fences are not
 * looked at: truncation leaves them open.
 */
export function splitPages(text: string, urls: string[]): PageRecord[] | undefined {
  const meant = (printed: string): string | undefined => meantUrl(printed, urls, documentKey);
  if (urls.length === 1) {
    const header = FIRST_PAGE.exec(text);
    return header ? [{ ...toPage(withBodies(text, [header])[0]!), requested: urls[0] }] : undefined;
  }
  const [pagesText, failures] = cutFailureLines(text, (url) => meant(url) !== undefined);
  const candidates = findHeaders(pagesText, FIRST_PAGE, LATER_PAGES);
  if (!candidates) return undefined;
  const named = [...candidates.map(([, , url]) => url!), ...failures.map(({ url }) => url)];
  const meantUrls = new Set(named.map(meant));
  const [missing] = urls.filter((url) => !meantUrls.has(url));
  // A page that has moved comes under its new URL. A later header on another site may be a quote.
  const headers = candidates.filter(({ index, 2: url }) =>
    meant(url!) || (missing && (index === 0 || isSameSite(url!, missing)))
  );
  const pages = withBodies(pagesText, headers).map((part) => ({ ...toPage(part), split: true }));
  const records = [...pages, ...failures]
    .map((record) => ({ ...record, requested: meant(record.url) ?? missing }));
  const answered = new Set(records.map(({ requested }) => requested));
  const eachOnce = records.length === urls.length && answered.size === urls.length;
  return headers[0]?.index === 0 && eachOnce ? records : [];
}

/** The failures in the reply that says that every URL failed, or `undefined` for another reply. */
export function readFailureList(text: string, urls: string[]): PageRecord[] | undefined {
  if (!text.startsWith(FAILURE_LIST)) return undefined;
  const tags = new Map(
    text.slice(FAILURE_LIST.length).split("; ").map((entry) => entry.split(": "))
      .map(([url, tag]) => [meantUrl(url!, urls, documentKey), tag]),
  );
  return urls.map((url) => failedPage(url, tags.get(url)));
}

type Part = [header: RegExpExecArray, body: string];

function findHeaders(text: string, first: RegExp, later: RegExp): RegExpExecArray[] | undefined {
  const opening = first.exec(text);
  if (!opening) return undefined;
  return [opening, ...text.matchAll(later).filter(({ index }) => index >= opening[0].length)];
}

function withBodies(text: string, headers: RegExpExecArray[]): Part[] {
  return headers.map((header, at) => {
    const body = text.slice(header.index + header[0].length, headers[at + 1]?.index);
    return [header, body.replace(/^\n+/, "").trimEnd()];
  });
}

function toPage([[, title, url, publishedAt, author], text]: Part): PageRecord {
  return {
    url: url!,
    title: title === "(no title)" ? undefined : title,
    publishedAt,
    author,
    text,
  };
}

function cutFailureLines(
  text: string,
  isRequested: (url: string) => boolean,
): [pagesText: string, failures: PageRecord[]] {
  const failures: PageRecord[] = [];
  for (let rest = text.trimEnd();;) {
    const lineStart = rest.lastIndexOf("\n") + 1;
    const [, url, tag] = FAILURE_LINE.exec(rest.slice(lineStart)) ?? [];
    if (!url || !isRequested(url)) return [rest, failures];
    failures.push(failedPage(url, tag));
    rest = rest.slice(0, lineStart).trimEnd();
  }
}

function failedPage(url: string, tag: string | undefined): PageRecord {
  return { url, error: codeOf(tag) ?? "unknown error" };
}
