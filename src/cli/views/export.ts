import { plural } from "../../base/text/strings.ts";
import type { LeftOut } from "../../exporting/backup/archive.ts";
import type { Backup } from "../../exporting/backup/backup.ts";
import type { Restored } from "../../exporting/backup/restore.ts";
import type { Step } from "../../exporting/clean.ts";
import type { Exported } from "../../exporting/export.ts";
import { blocks, indent, lines, type Style } from "../terminal/style.ts";
import { freshnessNotes } from "./library/bookmarks.ts";
import { notice } from "./parts/prose.ts";

const CHANGES_SHOWN = 5;

export function exportedView(exported: Exported, style: Style): string {
  const { bookmarks, path, cleaned: { drop_dead, fix_moved, dedupe }, source, warnings } = exported;
  return blocks(
    `Wrote ${plural(bookmarks, "bookmark")} to ${path}`,
    drop_dead && stepBlock(
      `--drop-dead left out ${plural(drop_dead.count, "dead link")}`,
      drop_dead,
      ({ url }) => url,
      style,
    ),
    fix_moved && stepBlock(
      `--fix-moved rewrote ${plural(fix_moved.count, "address", "addresses")}`,
      fix_moved,
      ({ url, moved_to }) => `${url} as ${moved_to}`,
      style,
    ),
    dedupe && stepBlock(
      `--dedupe merged ${plural(dedupe.count, "duplicate")}`,
      dedupe,
      ({ url, kept }) => url === kept ? url : `${url} into ${kept}`,
      style,
    ),
    lines(
      source && freshnessNotes({ source }, style),
      ...warnings.map((warning) => notice(String(warning), style)),
    ),
  );
}

function stepBlock<Change>(
  heading: string,
  { count, changes }: Step<Change>,
  describe: (change: Change) => string,
  style: Style,
): string {
  const more = count - CHANGES_SHOWN;
  return lines(
    heading,
    ...changes.slice(0, CHANGES_SHOWN).map((change) => indent(describe(change))),
    more > 0 && style.dim(`  and ${plural(more, "other")}; --json lists all`),
  );
}

export function backupView(backup: Backup, style: Style): string {
  const megabytes = Math.max(0.1, backup.archive_bytes / 1e6).toFixed(1);
  return blocks(
    `Backed up ${plural(backup.files, "file")} to ${backup.path} (${megabytes} MB)`,
    leftOutBlock(backup.left_out, style),
    lines(...backup.warnings.map((warning) => notice(warning, style))),
  );
}

export function restoredView(restored: Restored, style: Style): string {
  const { files, created_at, data_directory, set_aside } = restored;
  return blocks(
    lines(
      `Restored ${plural(files, "file")} of ${created_at.slice(0, 10)} to ${data_directory}`,
      set_aside && `What was there is now in ${set_aside}`,
      set_aside && "Restart any agent that has this program running.",
    ),
    leftOutBlock(restored.left_out, style),
  );
}

function leftOutBlock(leftOut: LeftOut[], style: Style): string {
  return lines(
    leftOut.length > 0 && "Not in the backup:",
    ...leftOut.map(({ what, path }) => `  ${what} ${style.dim(path)}`),
  );
}
