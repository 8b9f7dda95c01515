import { isAbsolute } from "node:path";
import type { Sentence } from "../../../base/message.ts";
import { groupDigits, plural } from "../../../base/text/strings.ts";
import { wrap } from "../../../base/text/wrap.ts";
import type { History } from "../../../library/history.ts";
import type { Change } from "../../../library/live/watch.ts";
import type { Removal } from "../../../library/remove.ts";
import type { Renaming } from "../../../library/rename.ts";
import type { SyncResult } from "../../../library/sync/sync.ts";
import type { Resyncs } from "../../../library/sync_all.ts";
import {
  blocks,
  facts,
  fitLine,
  hanging,
  indent,
  lines,
  morePages,
  type Style,
  table,
} from "../../terminal/style.ts";
import {
  commandView,
  countsView,
  LABEL_COLUMNS,
  shortVersion,
  stateView,
  tableWithPaths,
  timeView,
  warningsView,
} from "./sources.ts";

const MOST_SKIPPED_SHOWN = 10;

export function syncView(result: SyncResult, style: Style): string {
  const { source_id, mode, retained_missing_files: retained, removed_files: removed } = result;
  const { ignored_columns: ignored, supplied_pages: pages } = result;
  return blocks(
    `${style.green("Synced")} ${style.bold(source_id)}: ${countsView(result.counts)}`,
    facts(style, [
      ["Items", changesOf(result) || "none changed"],
      ["Format", result.format],
      [
        "Mode",
        mode === "live" ? "live: later changes are picked up" : "snapshot: sync again to update",
      ],
      [
        "Pages",
        pages &&
        `${plural(pages.saved + pages.unchanged, "text")} came with it, and can be searched`,
      ],
      ["Version", shortVersion(result.version_id)],
      [
        "Retained",
        retained.length > 0 ? `${plural(retained.length, "file")} that this input lacks` : "",
      ],
      ["Removed", fitLine(style, removed.join(", "), LABEL_COLUMNS)],
    ]),
    ignored && hanging(style, style.yellow("Columns ignored: "), ignored.join(", ")),
    skippedView(result, style),
    warningsView(result.warnings, style),
  );
}

/** What became of one of several paths. */
export type PathSync =
  | { path: string; status: "synced"; result: SyncResult }
  | { path: string; status: "failed"; error: Sentence };

export function pathSyncsView({ sources }: { sources: PathSync[] }, style: Style): string {
  return blocks(
    ...sources.map((one) =>
      one.status === "synced"
        ? syncView(one.result, style)
        : style.red(wrap(String(one.error), style.columns))
    ),
  );
}

function changesOf(result: SyncResult): string {
  const changes = [
    [result.items_inserted, "added"],
    [result.items_updated, "changed"],
    [result.items_deleted, "removed"],
  ] as const;
  return changes.filter(([count]) => count > 0)
    .map(([count, verb]) => `${groupDigits(count)} ${verb}`).join(", ");
}

export function resyncView({ sources, warnings }: Resyncs, style: Style): string {
  const rows = sources.map((one) => [
    style.bold(one.source_id),
    one.status === "synced"
      ? style.green(changesOf(one.result)) || style.dim("up to date")
      : one.status === "gone"
      ? style.dim(
        `kept as it was, since ${
          isAbsolute(one.input_path) ? "its file is gone" : `it came from ${one.input_path}`
        }`,
      )
      : style.red("failed"),
  ]);
  const notes = sources.flatMap((one) =>
    one.status === "synced" && changesOf(one.result)
      ? [...one.result.warnings, ...lossesOf(one.result)].map((warning) =>
        `${one.source_id}: ${warning}`
      )
      : []
  );
  return blocks(
    table(style, null, rows),
    warningsView([...warnings, ...notes], style),
    ...sources.map((one) =>
      one.status === "failed" && style.red(wrap(`${one.source_id}: ${one.error}`, style.columns))
    ),
  );
}

function lossesOf({ source_id, skipped, ignored_columns: ignored }: SyncResult): string[] {
  const counts = [
    skipped?.count && `${plural(skipped.count, "record")} skipped`,
    ignored && `${plural(ignored.length, "column")} ignored`,
  ].filter(Boolean);
  return counts.length > 0 ? [`${counts.join(", ")}; \`sync ${source_id}\` names them.`] : [];
}

export function renamingView({ source_id, renamed_from }: Renaming, style: Style): string {
  return `Renamed ${renamed_from} to ${style.bold(source_id)}.`;
}

function skippedView({ skipped }: SyncResult, style: Style): string {
  if (!skipped?.count) return "";
  const rows = skipped.records.slice(0, MOST_SKIPPED_SHOWN)
    .map(({ position, reason }) => [style.dim(position), reason]);
  return lines(
    style.yellow(`${plural(skipped.count, "record")} skipped:`),
    indent(table(style, null, rows)),
    skipped.count > rows.length && indent(style.dim(`and ${skipped.count - rows.length} more`)),
  );
}

export function historyView(
  history: History & { deleted_versions?: string[] },
  style: Style,
): string {
  const { source_id, versions, deleted_versions } = history;
  const rows = versions.map((version) => [
    timeView(version.created_at),
    shortVersion(version.version_id) + (version.current ? style.green(" current") : ""),
    version.file_count,
    version.input_path,
  ]);
  const earlier = versions.find(({ current }) => !current);
  return blocks(
    deleted_versions && `Deleted ${plural(deleted_versions.length, "version")}.`,
    rows.length > 0
      ? tableWithPaths(style, ["Saved", "Version", "Files", "From"], rows)
      : "No versions here.",
    morePages(style, history),
    earlier && lines(
      `To go back to ${shortVersion(earlier.version_id)} (--json gives the path of each):`,
      recoveryView(source_id, earlier.snapshot_path, style),
    ),
  );
}

export function removalView(removal: Removal, style: Style): string {
  const { source_id, bookmarks_removed, versions_kept, snapshot_path } = removal;
  const count = bookmarks_removed > 0 ? ` (${plural(bookmarks_removed, "bookmark")})` : "";
  const removed = `Removed ${style.bold(source_id)}${count}`;
  if (snapshot_path === null) return `${removed} and its snapshots.`;
  return lines(
    `${removed}, and kept ${plural(versions_kept, "snapshot")}. To bring it back:`,
    recoveryView(source_id, snapshot_path, style),
  );
}

function recoveryView(sourceId: string, path: string, style: Style): string {
  return indent(
    commandView(["sync", path, "--source-id", sourceId, "--completeness", "complete"], style),
  );
}

export function changeView(change: Change, style: Style): string {
  const { checked_at, source_id, state, error, pending_files, counts } = change;
  const lead = [style.dim(timeView(checked_at)), style.bold(source_id), stateView(state, style)]
    .join("  ");
  if (error) return lines(lead, hanging(style, "  ", String(error)));
  const detail = pending_files?.join(", ") ?? plural(counts.bookmarks, "bookmark");
  return hanging(style, `${lead}  `, detail);
}
