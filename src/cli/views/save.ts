import type { Sentence } from "../../base/message.ts";
import { groupDigits, plural } from "../../base/text/strings.ts";
import { wrap } from "../../base/text/wrap.ts";
import type { Forgetting } from "../../finding/forget.ts";
import type { SuppliedReport } from "../../finding/save/from_files.ts";
import type { SaveReport } from "../../finding/save/run.ts";
import { duration, type SaveCounts } from "../../finding/save/tally.ts";
import { blocks, hanging, indent, lines, type Style, table } from "../terminal/style.ts";
import { statusSummary } from "./parts/link_status.ts";

const FILES_SHOWN = 5;

const PRIVATE_HOSTS_HINT =
  "To read a private host, allow it: `bookmark-research config set direct.allow_hosts=HOST`.";

export function saveView(report: SaveReport & { warnings?: Sentence[] }, style: Style): string {
  if (report.to_read === undefined) return "Stopped before any page was read.";
  const counts = report as SaveCounts;
  const notes = [...report.notes ?? [], ...report.warnings ?? []];
  const hasText = counts.saved + counts.unchanged + counts.already_saved > 0;
  const hasBadLinks = Object.keys(counts.links).some((status) => status !== "ok");
  return blocks(
    lines(style.bold(headline(counts)), counts.to_read > 0 && indent(breakdown(counts, style))),
    hasBadLinks && `Links: ${statusSummary(counts.links, style)}`,
    lines(
      ...notes.map((note) => style.yellow(wrap(String(note), style.columns))),
      report.status === "stopped" && style.yellow("Stopped. Run the same command to go on."),
      counts.skipped > 0 && style.dim(wrap(PRIVATE_HOSTS_HINT, style.columns)),
      hasText && style.dim("`bookmark-research passages WORDS` searches the saved pages."),
      hasBadLinks && style.dim("`bookmark-research links` shows which links are dead or moved."),
    ),
  );
}

function headline({ urls, to_read, already_saved, saved, seconds }: SaveCounts): string {
  if (to_read > 0) return `Saved ${plural(saved, "page")} in ${duration(Math.max(1, seconds))}`;
  if (urls === 0) return "No bookmark passes these filters.";
  return already_saved === urls
    ? `Nothing to read: ${
      plural(urls, "page")
    } saved already. --max-age DAYS reads older ones again.`
    : `Nothing to read: ${groupDigits(already_saved)} of ${plural(urls, "page")} saved already, ` +
      "and the others are private or gone.";
}

function breakdown(counts: SaveCounts, style: Style): string {
  const rows: [number, string][] = [
    [counts.already_saved, "saved before"],
    [counts.unchanged, "read again, and unchanged"],
    [counts.no_text, "gave no text"],
    [counts.archived_copies, "of those got an archived copy"],
    [counts.skipped, "skipped: private, secret or no web page"],
    [counts.not_for_providers, "not sent to providers: private or gone"],
    [counts.remaining, "not read yet"],
  ];
  return table(style, null, rows.filter(([count]) => count > 0));
}

export function suppliedView(report: SuppliedReport, style: Style): string {
  const { files, saved, unchanged, problems, warnings = [] } = report;
  const byReason = [...Map.groupBy(problems, ({ reason }) => reason)].map(([reason, all]) =>
    lines(
      hanging(style, style.yellow(`Skipped ${plural(all.length, "file")}: `), reason),
      ...all.slice(0, FILES_SHOWN).map(({ path }) => indent(path)),
      all.length > FILES_SHOWN && indent(style.dim("and more, which --json lists")),
    )
  );
  return blocks(
    style.bold(`Saved ${plural(saved, "page")} from ${plural(files, "file")}`) +
      (unchanged > 0 ? `, ${groupDigits(unchanged)} saved before` : ""),
    ...byReason,
    lines(...warnings.map((warning) => style.yellow(wrap(warning, style.columns)))),
  );
}

export function forgettingView(forgetting: Forgetting, style: Style): string {
  const { deleted, pages, texts, freed_bytes = 0, kept_by_tasks = 0 } = forgetting;
  if (pages === 0) return "None of these pages is in the archive.";
  const what = plural(pages, "page") + (texts > pages ? `, in ${groupDigits(texts)} versions` : "");
  if (!deleted) return `This would delete ${what}, for good. Add --yes to do it.`;
  const freed = freed_bytes < 1e6
    ? `${Math.round(freed_bytes / 1e3)} kB`
    : `${(freed_bytes / 1e6).toFixed(1)} MB`;
  return lines(
    style.bold(`Deleted ${what}, which freed ${freed}`),
    kept_by_tasks > 0 &&
      style.yellow(`Research tasks keep their own copies of ${plural(kept_by_tasks, "page")}.`),
    style.dim("The bookmarks stay, so a later `save` may read them again."),
  );
}
