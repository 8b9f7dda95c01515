import { groupDigits } from "../../../base/text/strings.ts";
import type { CoverageSummary } from "../../../research/task/model.ts";
import { bar, fitLine, hanging, lines, type Style, table, widthOf } from "../../terminal/style.ts";

const GOOD = ["completed", "ok", "reviewed", "answered", "accepted", "resolved", "extracted"];
const UNDER_WAY = ["active", "open", "unreviewed", "pending"];
const NEUTRAL = ["missing", "excluded", "cancelled", "retracted"];

/** A status, a disposition or a verdict, in the colour of how well things stand. */
export function stateWord(style: Style, word: string): string {
  const shown = word.replaceAll("_", " ");
  if (GOOD.includes(word)) return style.green(shown);
  if (UNDER_WAY.includes(word)) return style.cyan(shown);
  return NEUTRAL.includes(word) ? style.dim(shown) : style.yellow(shown);
}

export function metricsTable(
  style: Style,
  { metrics, difference_counts }: CoverageSummary,
): string {
  const settledAs = (reason: "screened" | "unreachable") => {
    const count = difference_counts[reason];
    return [`  ${reason}`, { count, total: count && metrics.accounted_for.total }] as const;
  };
  const labelled = [
    ["URLs accounted for", metrics.accounted_for],
    ["  with accepted text", metrics.usable_text],
    ["  reviewed", metrics.substantive_review],
    settledAs("screened"),
    settledAs("unreachable"),
    ["Questions answered", metrics.question_completion],
  ] as const;
  const rows = labelled.filter(([, { total }]) => total > 0).map(([label, { count, total }]) => [
    label,
    bar(style, count, total),
    `${groupDigits(count)} of ${groupDigits(total)}`,
  ]);
  return table(style, null, rows);
}

export function cautionsList(
  style: Style,
  { cautions }: Pick<CoverageSummary, "cautions">,
): string {
  if (cautions.length === 0) return "";
  const items = cautions.map(({ message }) => hanging(style, "  - ", message));
  return lines(style.yellow("Cautions"), ...items);
}

export function blockersList(style: Style, { completion_blockers }: CoverageSummary): string {
  if (completion_blockers.length === 0) return "";
  const reasons = completion_blockers.map(({ message }) => hanging(style, "  - ", String(message)));
  return lines(style.yellow("Still to do"), ...reasons);
}

/** A table whose last column is cut to what the others leave of the terminal's width. */
export function fittedTable(style: Style, header: string[] | null, rows: string[][]): string {
  if (rows.length === 0) return "";
  const widest = (column: number): number =>
    Math.max(...[header ?? [], ...rows].map((row) => widthOf(row[column] ?? "")));
  const reserved = rows[0]!.slice(0, -1).reduce((sum, _cell, at) => sum + widest(at) + 2, 1);
  const cut = rows.map((row) => [...row.slice(0, -1), fitLine(style, row.at(-1)!, reserved)]);
  return table(style, header, cut);
}

/** `2026-03-14T09:26:53.589Z` as `2026-03-14 09:26`. */
export function minuteOf(time: string): string {
  return time.slice(0, 16).replace("T", " ");
}
