import { groupDigits, plural } from "../../../base/text/strings.ts";
import type { FoundRow, QueryResults } from "../../../finding/find/find.ts";
import type { FreshnessReport } from "../../../library/queries.ts";
import { type Finder, literalFinder } from "../../../library/search/highlight.ts";
import type { Condition } from "../../../library/search/query.ts";
import type { Results, TargetsResult } from "../../../library/search/search.ts";
import type { Values } from "../../command/command.ts";
import { blocks, fitLine, lines, morePages, type Style, table } from "../../terminal/style.ts";
import { entry } from "../parts/entry.ts";
import { notice } from "../parts/prose.ts";
import { bookmarkCount, freshnessNotes } from "./bookmarks.ts";
import { finderOf, pageParts, samePages } from "./found.ts";

export function searchView(
  result: (QueryResults | TargetsResult) & FreshnessReport,
  style: Style,
  args: Values,
): string {
  const notes = lines(result.total === 0 && filterHint(args, style), freshnessNotes(result, style));
  if ("targets" in result) return blocks(targetsView(result, style), notes);
  const { corrections = [], understood, full_matches, results } = result;
  const query = args.query as string | undefined;
  const find = finderOf(result, query);
  const fullRows = Math.max(0, (full_matches ?? Infinity) - Number(args.offset ?? 0));
  const [full, others] = [results.slice(0, fullRows), results.slice(fullRows)];
  const options = { merge: (query ?? args.like) !== undefined };
  return blocks(
    lines(
      understood &&
        style.dim(fitLine(style, `Understood as: ${understood.map(inWords).join("; ")}`, 0)),
      ...corrections.map(({ typed, tried }) =>
        notice(`No bookmark has the word "${typed}". Tried: ${tried.join(", ")}`, style)
      ),
      !full_matches && results.length > 0 && results.every(({ missing_terms }) => missing_terms) &&
        style.yellow("No bookmark has all of that. These have some of it."),
    ),
    ...entries(full, find, style, options),
    others.length > 0 && style.yellow(
      others.some(({ match }) => match) ? "Counting the saved text:" : "These come close:",
    ),
    ...entries(others, find, style, options),
    lines(
      countLine(result, style) + (results.length > 0 ? style.dim(" · `open N` opens one") : ""),
      args.sort !== undefined && results.some(({ added_at }) => !added_at) &&
        style.dim("Bookmarks without a date come last."),
      morePages(style, result),
      textLine(result, style),
    ),
    notes,
  );
}

/** How much page text the search had. */
function textLine({ scope, hint }: QueryResults, style: Style): string {
  if (!scope?.unsaved) return "";
  const { urls, searched, damaged } = scope;
  return lines(
    style.dim(
      fitLine(
        style,
        `${hint ?? `Searched the text of ${groupDigits(searched)} of ${plural(urls, "page")}.`}`,
        0,
      ),
    ),
    damaged !== undefined &&
      notice(`Not searched: ${plural(damaged, "saved text")}, damaged or missing.`, style),
  );
}

function inWords({ field, any_of, excluded }: Condition): string {
  const subject = { text: "", site: "on ", tag: "tagged ", folder: "in the folder " }[field];
  return `${excluded ? "not " : ""}${subject}${any_of.join(" or ")}`;
}

/** Explains the filters that often find less than people expect. */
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
  return (merge ? samePages(rows) : rows.map((row) => [row])).map((page) => {
    const { heading, details } = pageParts(page, find, style);
    const { url, title } = page[0]!;
    return entry(style, { url, title }, heading, details);
  });
}
