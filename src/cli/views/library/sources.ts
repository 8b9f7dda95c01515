import { PROGRAM_NAME } from "../../../base/program.ts";
import { plural, shellQuote } from "../../../base/text/strings.ts";
import { clipToWidth, displayWidth } from "../../../base/text/width.ts";
import { wrap } from "../../../base/text/wrap.ts";
import type { State } from "../../../library/live/freshness.ts";
import type { ListedProfile } from "../../../library/sources/browsers.ts";
import type { Counts } from "../../../library/sources/registry.ts";
import type { SourceStatus, Status } from "../../../library/status.ts";
import {
  blocks,
  type Cell,
  facts,
  fitLine,
  hanging,
  indent,
  lines,
  type Style,
  table,
} from "../../terminal/style.ts";
import { notice } from "../parts/prose.ts";
import { bookmarkCount, keepEnd } from "./bookmarks.ts";

/** The longest label of a fact, and the gap after it. */
export const LABEL_COLUMNS = 10;

const NARROWEST_PATH = 20;

export function statusView(status: Status, style: Style): string {
  const changed = ("sources" in status ? status.sources : [status]).filter(isBehind);
  const names = changed.map(({ source_id }) => source_id).join(", ");
  return blocks(
    sourcesView(status, style),
    changed.length > 0 && lines(
      notice(`Changed since the last sync: ${names}. To catch up:`, style),
      indent(commandView(["sync"], style)),
    ),
    warningsView(status.warnings ?? [], style),
  );
}

/** A live source catches up by itself at the next search. */
function isBehind({ source }: SourceStatus): boolean {
  return source.input_changed && source.mode === "snapshot";
}

function sourcesView(status: Status, style: Style): string {
  if (!("sources" in status)) return sourceView(status, style);
  if (status.sources.length === 0) return noSourcesView(status.browser_profiles ?? [], style);
  const rows = status.sources.map(({ source_id, counts, source }) => [
    style.bold(source_id),
    source.input_changed && !source.error
      ? style.yellow("changed")
      : stateView(source.state, style),
    counts.bookmarks,
    counts.unique_urls,
    source.input_path,
  ]);
  const troubled = status.sources.filter(({ source }) => source.error !== null);
  return blocks(
    tableWithPaths(style, ["Source", "State", "Bookmarks", "URLs", "From"], rows),
    ...troubled.map(({ source_id, source }) =>
      style.red(wrap(`${source_id}: ${source.error}`, style.columns))
    ),
  );
}

function sourceView({ source_id, counts, sections, source }: SourceStatus, style: Style): string {
  const cards = sections.map(({ label, title, is_anchor, bookmarks, section_id }) => [
    style.cyan(label),
    is_anchor ? style.dim("a copy") : bookmarks,
    clipToWidth(title, 30),
    style.dim(fitLine(style, section_id, 52)),
  ]);
  const gone = (present: boolean): string => present ? "" : style.yellow(" (gone)");
  return blocks(
    lines(`${style.bold(source_id)}  ${stateView(source.state, style)}`, countsView(counts)),
    facts(style, [
      ["From", source.input_path + gone(source.input_exists)],
      ["Kind", `${source.format}, ${source.input_kind}, ${source.mode}, ${source.completeness}`],
      [source.mode === "live" ? "Checked" : "Synced", timeView(source.checked_at)],
      ["Version", shortVersion(source.version_id) + gone(source.snapshot_exists)],
      ["Pending", fitLine(style, source.pending_files.join(", "), LABEL_COLUMNS)],
      ["Retained", fitLine(style, source.retained_missing_files.join(", "), LABEL_COLUMNS)],
    ]),
    source.error && style.red(wrap(String(source.error), style.columns)),
    source.format === "bookmark-canvas" && cards.length > 0 &&
      table(style, ["Card", "Bookmarks", "Title", "ID"], cards),
    warningsView(source.warnings, style),
  );
}

export function warningsView(warnings: string[], style: Style): string {
  return lines(...warnings.map((warning) => hanging(style, style.yellow("warning: "), warning)));
}

/**
 * A table whose last column holds paths. They lose their start where the terminal is narrow, and
 * go under their rows where too little of them would be left.
 */
export function tableWithPaths(style: Style, header: string[], rows: Cell[][]): string {
  const plain = { ...style, dim: String };
  const [heading = ""] = table(plain, header, rows).split("\n");
  const room = style.columns - displayWidth(heading) + header.at(-1)!.length;
  const paths = rows.map((row) => String(row.at(-1)));
  if (room >= NARROWEST_PATH) {
    return table(style, header, rows.map((row, at) => row.with(-1, keepEnd(paths[at]!, room))));
  }
  const [top, ...body] = table(style, header.slice(0, -1), rows.map((row) => row.slice(0, -1)))
    .split("\n");
  return lines(top, ...body.flatMap((row, at) => [row, indent(style.dim(paths[at]!))]));
}

export function browsersView(
  { profiles }: { profiles: ListedProfile[] },
  style: Style,
): string {
  if (profiles.length === 0) return blocks("No browser profile was found.", exportHint(style));
  const rows = profiles.map((profile) => [
    style.bold(profile.id),
    profile.name + (profile.default ? style.dim(" (default)") : ""),
    profile.readable ? style.green(profile.source_id ?? "") : style.red("no access"),
    profile.path,
  ]);
  const advice = profiles.find(({ readable }) => !readable)?.advice;
  const unsynced = profiles.find(({ readable, source_id }) => readable && !source_id);
  return blocks(
    tableWithPaths(style, ["Profile", "Name", "Source", "Folder"], rows),
    advice && hanging(style, "No access: ", advice),
    unsynced &&
      lines("To add one:", indent(browserCommand(unsynced, style))),
  );
}

/** What a newcomer sees in place of results: the profiles that are here, and how to add one. */
export function noSourcesView(profiles: ListedProfile[], style: Style): string {
  const choices = profiles.map((profile) =>
    lines(
      style.dim(`# ${profile.name}${profile.readable ? "" : " (no access)"}`),
      browserCommand(profile, style),
    )
  );
  return blocks(
    `There are no sources yet${choices.length > 0 ? "." : ", and no browser profile was found."}`,
    choices.length > 0 && lines("To follow a browser on this machine:", indent(lines(...choices))),
    exportHint(style),
  );
}

function browserCommand({ id }: ListedProfile, style: Style): string {
  return commandView(["sync", "--browser", id], style);
}

function exportHint(style: Style): string {
  return lines(
    "To import an export (HTML, JSON, CSV, Markdown) or a Bookmark Canvas:",
    indent(commandView(["sync", "PATH"], style)),
  );
}

export function commandView(words: string[], style: Style): string {
  return style.cyan([PROGRAM_NAME, ...words].map(shellQuote).join(" "));
}

export function stateView(state: State, style: Style): string {
  const { green, dim, yellow, red } = style;
  const paints = { current: green, snapshot: dim, unchecked: dim, pending: yellow };
  return ({ ...paints, unavailable: red, error: red })[state](state);
}

export function countsView({ bookmarks, unique_urls, folders, sections }: Counts): string {
  return [
    bookmarkCount(bookmarks, unique_urls),
    folders > 0 && `in ${plural(folders, "folder")}`,
    sections > 1 && `on ${plural(sections, "card")}`,
  ].filter(Boolean).join(" ");
}

export function shortVersion(versionId: string): string {
  return versionId.slice(0, 14);
}

export function timeView(time: string): string {
  return `${time.slice(0, 19).replace("T", " ")} UTC`;
}
