import { LINK_STATUSES } from "../../base/link_status.ts";
import { plural } from "../../base/text/strings.ts";
import { wrap } from "../../base/text/wrap.ts";
import type { LinkHealth, LinkRow } from "../../finding/link_health.ts";
import type { Finding } from "../../pages/store/links.ts";
import type { Values } from "../command/command.ts";
import { blocks, fitLine, lines, morePages, type Style, table } from "../terminal/style.ts";
import { freshnessNotes } from "./library/bookmarks.ts";
import { entry, ENTRY_MARGIN, urlView } from "./parts/entry.ts";
import { paintStatus, statusSummary } from "./parts/link_status.ts";

const WIDEST_BAR = 60;

/** The marks differ, so that the bar can be read without colour. */
const MARKS = {
  ok: "█",
  moved: "▓",
  dead: "x",
  blocked: "▒",
  suspect: "?",
  unknown: "░",
  skipped: "·",
  unchecked: "·",
};

export function linksView(health: LinkHealth, style: Style, args: Values): string {
  const { urls, counts, results, total } = health;
  const rows = results.map((row) => linkEntry(row, style));
  if (args.url !== undefined) return blocks(...rows);
  if (urls === 0) return "No bookmark passes these filters.";
  const wasChecked = counts.unchecked < urls;
  return blocks(
    lines(style.bold(plural(urls, "link")), healthBar(health, style), statusSummary(counts, style)),
    ...rows,
    lines(
      total === 0 && wasChecked && `None is ${args.link ?? "dead, moved or suspect"}.`,
      morePages(style, health),
      counts.blocked > 0 && !args.link &&
        style.dim("A blocked link turned a robot away, and may well work in a browser."),
      counts.unchecked > 0 && style.dim("`bookmark-research save` checks the unchecked links."),
    ),
    freshnessNotes(health, style),
  );
}

/** Any status that a link has gets at least one cell. */
function healthBar({ urls, counts }: LinkHealth, style: Style): string {
  const present = LINK_STATUSES.filter((status) => counts[status] > 0);
  const spare = Math.max(0, Math.min(WIDEST_BAR, style.columns) - present.length);
  return present.map((status) => {
    const cells = 1 + Math.floor(spare * counts[status] / urls);
    return paintStatus(status, style, MARKS[status].repeat(cells));
  }).join("");
}

function linkEntry(row: LinkRow, style: Style): string {
  const { url, title, status, since, checked_at, reason, moved_to, history = [] } = row;
  const dates = since && ` since ${dayOf(since)}` +
      (dayOf(since) === dayOf(checked_at!) ? "" : `, last checked ${dayOf(checked_at!)}`);
  const details = lines(
    urlView(style, url),
    paintStatus(status, style) + style.dim(dates ?? ""),
    moved_to && `→ ${urlView(style, moved_to)}`,
    reason && wrap(reason, style.columns - ENTRY_MARGIN),
    history.length > 0 && table(style, null, history.map((one) => historyRow(one, style))),
  );
  const heading = style.bold(fitLine(style, title || url, ENTRY_MARGIN));
  return entry(style, { url: moved_to ?? url, title: title ?? undefined }, heading, details);
}

function historyRow(finding: Finding, style: Style): string[] {
  const { checked_at, status, reader, http_status, problem, moved_to } = finding;
  const facts = [http_status && `HTTP ${http_status}`, problem, moved_to].filter(Boolean);
  return [style.dim(dayOf(checked_at)), paintStatus(status, style), reader, facts.join(", ")];
}

function dayOf(time: string): string {
  return time.slice(0, 10);
}
