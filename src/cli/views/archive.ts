import type { TextPage } from "../../base/results/paging.ts";
import { fold } from "../../base/text/fold.ts";
import { groupDigits, plural } from "../../base/text/strings.ts";
import { wrap } from "../../base/text/wrap.ts";
import type { ArchiveHit, ArchiveSearch } from "../../finding/search_archive.ts";
import type { ReadText } from "../../pages/read.ts";
import type { Values } from "../command/command.ts";
import { blocks, facts, fitLine, lines, morePages, type Style } from "../terminal/style.ts";
import { readingOf } from "./parts/caveats.ts";
import { entry, ENTRY_MARGIN, urlView } from "./parts/entry.ts";

export function archiveSearchView(found: ArchiveSearch, style: Style, args: Values): string {
  const { skipped, missing_tasks, errors } = found.indexed;
  return blocks(
    ...found.results.map((hit) => hitBlock(hit, String(args.query), style)),
    lines(
      style.dim(summaryOf(found)),
      morePages(style, found),
      skipped > 0 && style.yellow(`Left out: ${plural(skipped, "damaged or oversized text")}`),
      missing_tasks > 0 && style.yellow(`Not found: ${plural(missing_tasks, "task folder")}`),
      ...errors.map(style.yellow),
    ),
  );
}

function summaryOf({ results, total, indexed: { documents } }: ArchiveSearch): string {
  if (documents === 0) {
    return "No page is saved yet. `bookmark-research save` reads and saves your pages.";
  }
  const saved = plural(documents, "saved page");
  if (total === 0) return `No match among ${saved}.`;
  const pastTheEnd = results.length === 0 ? " --offset is past the last." : "";
  return `Found in ${groupDigits(total)} of ${saved}.${pastTheEnd}`;
}

function hitBlock(hit: ArchiveHit, query: string, style: Style): string {
  const tasks = new Set(hit.occurrences.map((one) => one.kind === "research" && one.research_id));
  const places = hit.bookmarks
    .map(({ folder_path, title }) => fitLine(style, [...folder_path, title].join(" › "), 13));
  const details = lines(
    urlView(style, hit.url),
    markWords(wrap(hit.snippet, style.columns - ENTRY_MARGIN), query, style),
    facts(style, [
      ...places.map((place): [string, string] => ["Bookmark", place]),
      ["Task", [...tasks].filter(Boolean).join(", ")],
      ["Text", readingOf({ ...hit, ...hit.occurrences[0]! }, style)],
      ["Hash", hit.sha256],
    ]),
  );
  const { url, title } = hit;
  return entry(
    style,
    { url, title },
    style.bold(fitLine(style, title ?? url, ENTRY_MARGIN)),
    details,
  );
}

/** Marks the query's words as typed, and whole words that hold one only without their accents. */
function markWords(text: string, query: string, style: Style): string {
  const words = query.split(/[\s"“”]+/).filter(Boolean).sort((a, b) => b.length - a.length);
  if (words.length === 0) return text;
  const typed = new RegExp(words.map(RegExp.escape).join("|"), "giu");
  return text.replace(/\S+/g, (word) => {
    if (word.search(typed) >= 0) return word.replace(typed, style.mark);
    return words.some((one) => fold(word).includes(fold(one))) ? style.mark(word) : word;
  });
}

export function savedTextView(page: TextPage & Omit<ReadText, "body">, style: Style): string {
  if (page.text === "") {
    return style.dim(
      `--offset is past the end: it has ${plural(page.total_characters, "character")}.`,
    );
  }
  const { title, url, retrieved_at } = page;
  const heading = lines(
    title && style.bold(fitLine(style, title)),
    url && urlView(style, url),
    retrieved_at && readingOf({ ...page, retrieved_at }, style),
  );
  return blocks(heading, wrap(page.text, style.columns), morePages(style, page));
}
