import { fold } from "../../../base/text/fold.ts";
import { flatten, snippetOf } from "../../../base/text/snippet.ts";
import { wrap } from "../../../base/text/wrap.ts";
import { type Finder, highlight } from "../../../library/search/highlight.ts";
import type { FoundPassage } from "../../../pages/search/found_passage.ts";
import { fitLine, lines, type Style } from "../../terminal/style.ts";
import { ENTRY_MARGIN } from "./entry.ts";

const SNIPPET = { length: 320, lead: 100 };

/** The part of a passage with most of the matches, under its heading unless `previous` had that. */
export function passageBlock(
  { heading, text }: FoundPassage,
  find: Finder,
  style: Style,
  previous?: FoundPassage,
): string {
  const prose = proseOf(text, find);
  const snippet = snippetOf(prose, [densestStretch(prose, find)], SNIPPET);
  const marked = (line: string): string =>
    highlight(line, find).map(({ text, matched }) => matched ? style.mark(text) : text).join("");
  const body = wrap(snippet, style.columns - ENTRY_MARGIN - 2).split("\n").map(marked);
  return lines(
    heading !== null && heading !== previous?.heading &&
      `${style.dim("§")} ${marked(fitLine(style, heading, ENTRY_MARGIN + 2))}`,
    `${style.dim("›")} ${body.join("\n  ")}`,
  );
}

/** A passage on one line. Its heading, link targets and backticks go, unless the match is in them. */
function proseOf(markdown: string, find: Finder): string {
  const prose = markdown.replace(/^(?: {0,3}#{1,6} .*\s+)+|^ *```.*|`/gm, "")
    .replace(/!?\[([^[\]]*)\]\([^()\s]*\)/g, "$1");
  return flatten(find(fold(prose)).length > 0 ? prose : markdown);
}

/** The folded text from the match that has the most different matches shortly after it. */
function densestStretch(prose: string, find: Finder): string {
  const folded = fold(prose);
  const reach = SNIPPET.length - SNIPPET.lead;
  const spans = find(folded).sort(([a], [b]) => a - b);
  const variety = spans.map(([from]) =>
    new Set(
      spans.filter(([start, end]) => start >= from && end <= from + reach)
        .map((span) => folded.slice(...span)),
    ).size
  );
  return folded.slice(spans[variety.indexOf(Math.max(...variety))]?.[0]);
}
