// Which of the words around a link are its title, and which its note.
import type { RecordFields } from "../tree/builder.ts";
import type { Line } from "./lines.ts";

/** For each line of a paragraph, its bookmarks. */
export function bookmarksByLine(lines: Line[]): RecordFields[][] {
  // Only a strict alternation shows that each line of words names the one URL below it.
  const isInPairs = lines.length % 2 === 0 &&
    lines.every((line, at) => at % 2 === 0 ? line.links.length === 0 : isLoneUrl(line));
  if (!isInPairs) return lines.map(bookmarksOn);
  return lines.map(({ links }, at) =>
    links.map(({ url }) => ({ url, title: wordsIn(lines[at - 1]!.texts[0]!) }))
  );
}

/** In a table's row with one link, the first cell of words is the title and the rest the note. */
export function bookmarksInRow(cells: Line[]): RecordFields[] {
  const bookmarks = cells.flatMap(bookmarksOn);
  if (bookmarks.length !== 1) return bookmarks;
  const { url, title, notes = [] } = bookmarks[0]!;
  const texts = cells.filter(({ links }) => links.length === 0).map(({ texts }) => texts[0]!)
    .filter((text) => /\p{L}/u.test(text));
  return [{ url, title: title || texts.shift(), notes: [...notes, ...texts] }];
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
