import { groupDigits, oneLine } from "../../../base/text/strings.ts";
import type { FreshnessReport } from "../../../library/queries.ts";
import {
  type Finder,
  highlight,
  literalFinder,
  queryFinder,
} from "../../../library/search/highlight.ts";
import { type Condition, isSought } from "../../../library/search/query.ts";
import type {
  FoundRow,
  Results,
  SearchResult,
  TargetsResult,
} from "../../../library/search/search.ts";
import type { Values } from "../../command/command.ts";
import {
  blocks,
  fitLine,
  indent,
  lines,
  morePages,
  type Style,
  table,
} from "../../terminal/style.ts";
import { bookmarkCount, dayOf, freshnessNotes, notice, placeOf } from "./bookmarks.ts";

const MARGIN = 2;
/** A match further into a line than this is brought into view. */
const LEAD_IN = 24;
const MOST_CHARACTERS_SEARCHED = 5000;

export function searchView(
  result: SearchResult & FreshnessReport,
  style: Style,
  args: Values,
): string {
  const notes = lines(result.total === 0 && filterHint(args, style), freshnessNotes(result, style));
  if ("targets" in result) return blocks(targetsView(result, style), notes);
  const { corrections = [], understood, full_matches, results } = result;
  const query = args.query as string | undefined;
  const sought = understood?.filter(isSought).flatMap(({ any_of }) => any_of) ?? [query];
  const find = queryFinder([...sought, ...corrections.flatMap(({ tried }) => tried)].join(" "));
  const close = results.filter(({ missing_terms }) => missing_terms);
  const options = { merge: query !== undefined };
  return blocks(
    lines(
      understood &&
        style.dim(fitLine(style, `Understood as: ${understood.map(inWords).join("; ")}`, 0)),
      ...corrections.map(({ typed, tried }) =>
        notice(`No bookmark has the word "${typed}". Tried: ${tried.join(", ")}`, style)
      ),
      !full_matches && results[0]?.missing_terms &&
        style.yellow("No bookmark has all of that. These have some of it."),
    ),
    ...entries(
      full_matches ? results.slice(0, results.length - close.length) : results,
      find,
      style,
      options,
    ),
    ...full_matches && close.length > 0
      ? [style.yellow("These come close:"), ...entries(close, find, style, options)]
      : [],
    lines(countLine(result, style), morePages(style, result)),
    notes,
  );
}

function inWords({ field, any_of, excluded }: Condition): string {
  const subject = { text: "", site: "on ", tag: "tagged ", folder: "in the folder " }[field];
  return `${excluded ? "not " : ""}${subject}${any_of.join(" or ")}`;
}

/** The filters that find less than people expect. */
function filterHint({ tags, added_after, added_before }: Values, style: Style): string {
  return style.dim(lines(
    tags !== undefined && "A tag must be written exactly, case included; `overview` lists them.",
    (added_after ?? added_before) !== undefined && "Undated bookmarks pass no date filter.",
  ));
}

function targetsView({ total, unique_urls, targets }: TargetsResult, style: Style): string {
  const lists = targets.map((list) =>
    blocks(
      `${style.bold(style.cyan(fitLine(style, list.target, 48)))}  ${countLine(list, style)}`,
      ...entries(list.results, literalFinder(list.target), style, { merge: false }),
      morePages(style, list),
    )
  );
  const summary = table(style, ["Target", "Bookmarks", "URLs"], [
    ...targets.map((list) => [fitLine(style, list.target, 20), list.total, list.unique_urls]),
    [style.dim("any of them"), total, unique_urls],
  ]);
  return blocks(...lists, targets.length > 1 && summary);
}

function countLine(list: Results & { unique_urls?: number }, style: Style): string {
  const { total, results, unique_urls } = list;
  if (total === 0) return "No bookmark matches.";
  const shown = results.length < total ? `${groupDigits(results.length)} of ` : "";
  return style.dim(shown + bookmarkCount(total, unique_urls));
}

/** One entry for each row; with `merge`, rows of one title and URL share an entry. */
function entries(
  rows: FoundRow[],
  find: Finder,
  style: Style,
  { merge }: { merge: boolean },
): string[] {
  const mark = (text: string, paint: (text: string) => string = String): string =>
    highlight(fitLine(style, aroundMatch(text, find, style), MARGIN), find)
      .map(({ text, matched }) => matched ? style.mark(text) : paint(text)).join("");
  const filed = (row: FoundRow, at: number, group: FoundRow[]): string => {
    const isLastWithNote = group.findLastIndex(({ note }) => note === row.note) === at;
    const tags = row.tags?.map((tag) => `#${tag}`).join(" ");
    return lines(
      mark([placeOf(row), tags, dayOf(row)].filter(Boolean).join(" · "), style.dim),
      isLastWithNote && row.note && mark(row.note),
    );
  };
  const groups = Map.groupBy(rows, (row, at) => merge ? `${row.title}\n${row.url}` : at);
  return [...groups.values()].map((group) => {
    const { title = "(no title)", url, missing_terms } = group[0]!;
    const details = lines(
      mark(url, style.cyan),
      ...group.map(filed),
      missing_terms && style.yellow(fitLine(style, `lacks: ${missing_terms.join(", ")}`, MARGIN)),
    );
    return lines(style.bold(mark(title)), indent(details, MARGIN));
  });
}

/** Text on one line, starting shortly before its first match if that would be cut off. */
function aroundMatch(text: string, find: Finder, style: Style): string {
  const line = oneLine(text.slice(0, MOST_CHARACTERS_SEARCHED));
  const [before, match] = highlight(line, find);
  if (!match || before!.matched) return line;
  const head = before!.text + match.text;
  if (fitLine(style, `${head}…`, MARGIN).startsWith(head)) return line;
  return `…${[...before!.text].slice(-LEAD_IN).join("")}${line.slice(before!.text.length)}`;
}
