import type { Sentence } from "../../base/message.ts";
import { groupDigits, plural } from "../../base/text/strings.ts";
import { wrap } from "../../base/text/wrap.ts";
import type { PageWithPassages, PassageResults } from "../../finding/search_passages.ts";
import { type Finder, queryFinder } from "../../library/search/highlight.ts";
import type { Values } from "../command/command.ts";
import { blocks, fitLine, lines, morePages, type Style } from "../terminal/style.ts";
import { readingOf } from "./parts/caveats.ts";
import { entry, ENTRY_MARGIN, urlView } from "./parts/entry.ts";
import { passageBlock } from "./parts/passage.ts";

export function passagesView(
  found: PassageResults & { warnings?: Sentence[] },
  style: Style,
  args: Values,
): string {
  const find = queryFinder((args.queries as string[]).join(" "));
  const paragraph = (text: Sentence): string => wrap(String(text), style.columns);
  return blocks(
    ...found.pages.map((page) => pageBlock(page, find, style)),
    lines(
      style.dim(summaryOf(found)),
      morePages(style, found),
      ...[...gapsOf(found), ...found.warnings ?? []].map(paragraph).map(style.yellow),
    ),
  );
}

function summaryOf({ scope: { urls, searched }, total, pages }: PassageResults): string {
  if (urls === 0) return "There is no page to search.";
  const saved = plural(searched, "saved page");
  if (total === 0) return `No match${pages.length > 0 ? " by words" : ""} among ${saved}.`;
  const pastTheEnd = pages.length === 0 ? " --offset is past the last." : "";
  return `Found in ${groupDigits(total)} of ${saved}.${pastTheEnd}`;
}

function gapsOf({ scope: { urls, truncated, unsaved, damaged } }: PassageResults): string[] {
  return [
    unsaved > 0 && `Not searched: ${plural(unsaved, "page")} without saved text.`,
    damaged && `Of those, ${groupDigits(damaged)} had a text that is now damaged or missing.`,
    (unsaved > 0 || urls === 0) && "`bookmark-research save` reads and saves your pages.",
    truncated > 0 && `Searched only in part: ${plural(truncated, "page")} whose text is not whole.`,
  ].filter((line) => typeof line === "string");
}

function pageBlock(page: PageWithPassages, find: Finder, style: Style): string {
  const { url, title, hits, passages } = page;
  const facts = [
    style.dim(page.match ? "near in meaning" : plural(hits, "passage")),
    readingOf(page, style),
  ];
  return entry(
    style,
    { url, title },
    style.bold(fitLine(style, title ?? url, ENTRY_MARGIN)),
    lines(
      urlView(style, url),
      facts.join(style.dim(" · ")),
      ...passages.map((passage, at) => passageBlock(passage, find, style, passages[at - 1])),
    ),
  );
}
