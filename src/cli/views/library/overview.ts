import { plural } from "../../../base/text/strings.ts";
import type { Topic } from "../../../finding/meaning/topics.ts";
import type { FreshnessReport } from "../../../library/queries.ts";
import type { Overview } from "../../../library/search/overview.ts";
import { bar, blocks, lines, type Style, table } from "../../terminal/style.ts";
import { bookmarkCount, freshnessNotes, keepEnd, placeOf } from "./bookmarks.ts";
import { topicBlock } from "./meaning.ts";

type Line = [bookmarks: number, name: string];

const BAR_COLUMNS = 12;
/** The count, the bar and the gaps between the columns. */
const CHART_COLUMNS = BAR_COLUMNS + 12;

export function overviewView(
  result: Overview & { topics?: Topic[] } & FreshnessReport,
  style: Style,
): string {
  const { counts, sources = [], folders, tags, sites, years } = result;
  const totals = [
    style.bold(bookmarkCount(counts.bookmarks, counts.unique_urls)),
    plural(counts.folders, "folder"),
    plural(counts.tags, "tag"),
    plural(counts.sites, "site"),
  ];
  const undated: Line[] = counts.undated > 0 && years.length > 0
    ? [[counts.undated, "no date"]]
    : [];
  if (result.topics) {
    const topics = result.topics.map((topic) => topicBlock(topic, style));
    return blocks(totals.join(" · "), ...topics, freshnessNotes(result, style));
  }
  return blocks(
    totals.join(" · "),
    chart(style, "Sources", sources.map(({ bookmarks, source_id }) => [bookmarks, source_id])),
    chart(
      style,
      "Folders",
      folders.map((folder) => [folder.bookmarks, placeOf({ ...folder, folder_path: folder.path })]),
    ),
    chart(style, "Tags", tags.map(({ bookmarks, tag }) => [bookmarks, tag])),
    chart(style, "Sites", sites.map(({ bookmarks, site }) => [bookmarks, site])),
    chart(style, "Years", [
      ...years.map(({ bookmarks, year }): Line => [bookmarks, `${year}`]),
      ...undated,
    ]),
    freshnessNotes(result, style),
  );
}

function chart(style: Style, title: string, rows: Line[]): string {
  const most = Math.max(...rows.map(([bookmarks]) => bookmarks));
  const cells = rows.map(([bookmarks, name]) => [
    bookmarks,
    bar(style, bookmarks, most, BAR_COLUMNS),
    keepEnd(name, style.columns - CHART_COLUMNS),
  ]);
  return rows.length === 0 ? "" : lines(style.bold(title), table(style, null, cells));
}
