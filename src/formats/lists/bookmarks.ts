// Which of the words around a link are its title, and which its note.
import type { RecordFields } from "../tree/builder.ts";
import type { Line } from "./lines.ts";
import { withoutHashtags } from "./tags.ts";

/** For each line of a paragraph, its bookmarks. */
export function bookmarksByLine(written: Line[]): RecordFields[][] {
  const lines = written.map(withoutTagWords);
  // A line of words is the title of the URL below it only if the whole paragraph alternates so.
  const isInPairs = lines.length % 2 === 0 &&
    lines.every((line, at) => at % 2 === 0 ? line.links.length === 0 : isLoneUrl(line));
  return lines.map((line, at) => {
    const above = lines[at - 1], below = lines[at + 1];
    if (isInPairs) {
      const fields = { title: wordsIn(above?.texts[0] ?? ""), tags: above?.tags.concat(line.tags) };
      return line.links.map(({ url }) => ({ url, ...fields }));
    }
    const tags = below && isOnlyTags(below) ? [...line.tags, ...below.tags] : line.tags;
    return withTags(bookmarksOn(line), tags);
  });
}

function withoutTagWords(line: Line): Line {
  return line.tags.length === 0 ? line : { ...line, texts: line.texts.map(withoutHashtags) };
}

function isOnlyTags({ links, texts }: Line): boolean {
  return links.length === 0 && !wordsIn(texts[0]!);
}

/** A line with more links than this is prose or a dump, and its tags describe none of them. */
const MOST_LINKS_TAGGED = 20;

function withTags(bookmarks: RecordFields[], tags: string[]): RecordFields[] {
  if (tags.length === 0 || bookmarks.length > MOST_LINKS_TAGGED) return bookmarks;
  return bookmarks.map((fields) => ({ ...fields, tags }));
}

/** In a table's row with one link, the first cell of words is the title and the rest the note. */
export function bookmarksInRow(written: Line[]): RecordFields[] {
  const cells = written.map(withoutTagWords);
  const bookmarks = withTags(cells.flatMap(bookmarksOn), cells.flatMap(({ tags }) => tags));
  if (bookmarks.length !== 1) return bookmarks;
  const { url, title, tags, notes = [] } = bookmarks[0]!;
  const texts = cells.filter(({ links }) => links.length === 0).map(({ texts }) => texts[0]!)
    .filter((text) => /\p{L}/u.test(text));
  return [{ url, title: title || texts.shift(), tags, notes: [...notes, ...texts] }];
}

/** Text after a labelled link is its note. Text on one side of a bare URL is its title. */
function bookmarksOn({ links, texts }: Line): RecordFields[] {
  if (links.length !== 1) return links.map(({ url, label }) => ({ url, title: label }));
  const { url, label } = links[0]!;
  const before = wordsIn(texts[0]!.replace(/[(（[]$/, "")), after = wordsIn(texts[1]!);
  if (before && after) return [{ url, title: label }];
  return [label ? { url, title: label, notes: [after] } : { url, title: before || after }];
}

function isLoneUrl({ links, texts }: Line): boolean {
  return links.length === 1 && !links[0]!.label && !texts.some(wordsIn);
}

const SEPARATORS = " \t\u00a0\u3000-–—|:：,，;";
const CHECKBOX = /^\[[ xX]\]/;

/** The text without the separators around it, or nothing if it is all punctuation. */
function wordsIn(text: string): string {
  let start = CHECKBOX.exec(text)?.[0].length ?? 0, end = text.length;
  while (start < end && SEPARATORS.includes(text[start]!)) start++;
  while (start < end && SEPARATORS.includes(text[end - 1]!)) end--;
  return /[\p{L}\p{N}]/u.test(text.slice(start, end)) ? text.slice(start, end) : "";
}
