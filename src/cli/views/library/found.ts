/** How one found page looks, in a list and in the picker. */
import { oneLine } from "../../../base/text/strings.ts";
import type { FoundRow, QueryResults } from "../../../finding/find/find.ts";
import { type Finder, highlight, queryFinder } from "../../../library/search/highlight.ts";
import { isSought } from "../../../library/search/query.ts";
import { fitLine, lines, type Style } from "../../terminal/style.ts";
import { ENTRY_MARGIN, urlView } from "../parts/entry.ts";
import { linkMark } from "../parts/link_status.ts";
import { passageBlock } from "../parts/passage.ts";
import { dayOf, placeOf } from "./bookmarks.ts";

/** A match further into a line than this is brought into view. */
const LEAD_IN = 24;
const MOST_CHARACTERS_SEARCHED = 5000;

type Paint = (text: string) => string;

/** Finds what a query sought, and the spellings that were tried in its place. */
export function finderOf({ understood, corrections = [] }: QueryResults, query = ""): Finder {
  const sought = understood?.filter(isSought).flatMap(({ any_of }) => any_of) ?? [query];
  return queryFinder([...sought, ...corrections.flatMap(({ tried }) => tried)].join(" "));
}

/** The rows, with those of one title and URL together. */
export function samePages(rows: FoundRow[]): FoundRow[][] {
  return [...Map.groupBy(rows, ({ title, url }) => `${title}\n${url}`).values()];
}

/** A page's title, and the lines under it: its URL, where it is filed, and what it said. */
export function pageParts(
  rows: FoundRow[],
  find: Finder,
  style: Style,
): { heading: string; details: string } {
  const line = (text: string, paint?: Paint): string =>
    markedLine(text, find, style, ENTRY_MARGIN, paint);
  const filed = (row: FoundRow, at: number): string => {
    const isLastWithNote = rows.findLastIndex(({ note }) => note === row.note) === at;
    const tags = row.tags?.map((tag) => `#${tag}`).join(" ");
    return lines(
      line([placeOf(row), tags, dayOf(row)].filter(Boolean).join(" · "), style.dim),
      isLastWithNote && row.note && line(row.note),
    );
  };
  const { title = "(no title)", url, passage, missing_terms, match } = rows[0]!;
  const remark = match === "meaning"
    ? "near in meaning"
    : missing_terms && `lacks: ${missing_terms.join(", ")}`;
  return {
    heading: style.bold(line(title)),
    details: lines(
      urlView(style, url, (shown) => marked(shown, find, style, style.cyan)),
      linkMark(rows[0]!, style),
      ...rows.map(filed),
      passage && passageBlock(passage, find, style),
      remark && style.yellow(fitLine(style, remark, ENTRY_MARGIN)),
    ),
  };
}

/** Text on one line that leaves `reserved` columns free, with its matches marked. */
export function markedLine(
  text: string,
  find: Finder,
  style: Style,
  reserved: number,
  paint: Paint = String,
): string {
  const line = fitLine(style, aroundMatch(text, find, style, reserved), reserved);
  return marked(line, find, style, paint);
}

function marked(text: string, find: Finder, style: Style, paint: Paint): string {
  return highlight(text, find)
    .map(({ text, matched }) => matched ? style.mark(text) : paint(text)).join("");
}

/** Text on one line, starting shortly before its first match if that would be cut off. */
function aroundMatch(text: string, find: Finder, style: Style, reserved: number): string {
  const line = oneLine(text.slice(0, MOST_CHARACTERS_SEARCHED));
  const [before, match] = highlight(line, find);
  if (!match || before!.matched) return line;
  const head = before!.text + match.text;
  if (fitLine(style, `${head}…`, reserved).startsWith(head)) return line;
  return `…${[...before!.text].slice(-LEAD_IN).join("")}${line.slice(before!.text.length)}`;
}
