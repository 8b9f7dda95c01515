import { LINK_STATUSES, type LinkStatus } from "../../../base/link_status.ts";
import { groupDigits } from "../../../base/text/strings.ts";
import { fitLine, type Style } from "../../terminal/style.ts";
import { ENTRY_MARGIN } from "./entry.ts";

const COLOURS = {
  ok: "green",
  moved: "cyan",
  dead: "red",
  blocked: "yellow",
  suspect: "yellow",
  unknown: "dim",
  skipped: "dim",
  unchecked: "dim",
} as const satisfies Record<LinkStatus, keyof Style>;

export function paintStatus(status: LinkStatus, style: Style, text: string = status): string {
  return style[COLOURS[status]](text);
}

/** Such as "120 ok · 3 dead". */
export function statusSummary(counts: Partial<Record<LinkStatus, number>>, style: Style): string {
  return LINK_STATUSES.filter((status) => counts[status])
    .map((status) => paintStatus(status, style, `${groupDigits(counts[status]!)} ${status}`))
    .join(" · ");
}

/** The line under a bookmark whose link is not `ok`. */
export function linkMark(
  { link, moved_to }: { url: string; link?: LinkStatus; moved_to?: string },
  style: Style,
): string | undefined {
  const words = moved_to ? `moved to ${moved_to}` : `link: ${link}`;
  return link && paintStatus(link, style, fitLine(style, words, ENTRY_MARGIN));
}
