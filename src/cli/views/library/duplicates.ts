import { groupDigits, plural } from "../../../base/text/strings.ts";
import type { FreshnessReport } from "../../../library/queries.ts";
import type { DuplicateGroup, Duplicates } from "../../../library/search/duplicates.ts";
import { blocks, fitLine, indent, lines, morePages, type Style } from "../../terminal/style.ts";
import { entry, ENTRY_MARGIN, urlView } from "../parts/entry.ts";
import { dayOf, freshnessNotes, placeOf } from "./bookmarks.ts";

const MOST_PLACES_SHOWN = 12;

export function duplicatesView(result: Duplicates & FreshnessReport, style: Style): string {
  const { total, extra_bookmarks, groups } = result;
  const extra = plural(extra_bookmarks, "extra bookmark");
  const summary = total === 0
    ? "No page is filed more than once."
    : style.dim(`${plural(total, "page")} filed more than once, with ${extra}`);
  return blocks(
    ...groups.map((group) => groupView(group, style)),
    lines(summary, morePages(style, result)),
    freshnessNotes(result, style),
  );
}

/** The page's title, then each spelling of its URL with the places where that is filed. */
function groupView({ key, count, bookmarks }: DuplicateGroup, style: Style): string {
  const heading = bookmarks.find(({ title }) => title)?.title ?? key;
  const shown = bookmarks.slice(0, MOST_PLACES_SHOWN);
  const rest = count > shown.length &&
    style.dim(`and ${groupDigits(count - shown.length)} more, which --json lists`);
  const spellings = [...Map.groupBy(shown, ({ url }) => url)].map(([url, filed]) => {
    const places = filed.map((row) => {
      const ownTitle = row.title && row.title !== heading && `"${row.title}"`;
      const facts = [placeOf(row) || "top level", dayOf(row), ownTitle].filter(Boolean);
      return style.dim(fitLine(style, facts.join(" · "), ENTRY_MARGIN + 2));
    });
    return lines(urlView(style, url), indent(lines(...places)));
  });
  return entry(
    style,
    { url: bookmarks[0]!.url, title: heading },
    `${style.bold(fitLine(style, heading, ENTRY_MARGIN + 6))} ${style.yellow(`×${count}`)}`,
    lines(...spellings, rest),
  );
}
