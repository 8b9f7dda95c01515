import { groupDigits, oneLine, plural } from "../../../base/text/strings.ts";
import { clipToWidth } from "../../../base/text/width.ts";
import type { FreshnessReport } from "../../../library/queries.ts";
import type { BookmarkRow } from "../../../library/search/bookmarks.ts";
import { lines, type Style } from "../../terminal/style.ts";
import { notice } from "../parts/prose.ts";

/** Every source that is not a canvas has just this one section, so it is never shown. */
export const ONLY_SECTION = "bookmarks";

/** Where a bookmark or a folder is filed, such as `work › A-1 › Reading / Rust`. */
export function placeOf(
  row: Pick<BookmarkRow, "source_id" | "section_id" | "section_label" | "folder_path">,
): string {
  const { source_id, section_id, section_label, folder_path } = row;
  const card = section_id !== ONLY_SECTION && (section_label ?? section_id);
  return [source_id, card, folder_path?.join(" / ")].filter(Boolean).join(" › ");
}

/** Such as `30 bookmarks (22 distinct)`; without repeats, only the first figure. */
export function bookmarkCount(bookmarks: number, urls = bookmarks): string {
  const distinct = urls < bookmarks ? ` (${groupDigits(urls)} distinct)` : "";
  return plural(bookmarks, "bookmark") + distinct;
}

export function dayOf({ added_at }: BookmarkRow): string {
  return added_at?.slice(0, 10) ?? "";
}

/** Cuts from the left, since the end of a path is what tells it from its neighbours. */
export function keepEnd(path: string, columns: number): string {
  const reversed = (text: string): string => [...text].reverse().join("");
  return reversed(clipToWidth(reversed(oneLine(path)), Math.max(20, columns)));
}

/** What a reader should know about how current and how complete an answer is. */
export function freshnessNotes({ source, warnings = [] }: FreshnessReport, style: Style): string {
  const notes = warnings.map(String);
  if (source && source.state !== "snapshot" && source.state !== "current") {
    const { state, error = "" } = source;
    const reason = state === "pending" ? "Its latest changes are still settling." : `${error}`;
    // The only source of a library has a warning that says so, but not why.
    notes.push(
      notes.length > 0 ? reason : `The source (${state}) is shown as last synced. ${reason}`,
    );
  }
  return lines(...notes.map((note) => notice(note, style)));
}
