import type { Cautions, Caveat } from "../../../pages/store/saved_text.ts";
import type { Style } from "../../terminal/style.ts";

const CAVEAT_WORDS: Partial<Record<Caveat, string>> = {
  cut: "text was cut",
  excerpts: "excerpts only",
  suspect: "may not be the page's content",
  supplied_by_user: "text supplied by you",
  supplied_by_agent: "text supplied by an agent",
  archived_copy: "archived copy",
};

/** When a saved text was read, and whatever its reader should know of it. */
export function readingOf(
  { retrieved_at, text_age, caveats = [] }: Cautions & { retrieved_at: string },
  style: Style,
): string {
  return [
    style.dim([`read ${retrieved_at.slice(0, 10)}`, text_age].filter(Boolean).join(" · ")),
    ...caveats.map((caveat) => style.yellow(CAVEAT_WORDS[caveat] ?? caveat)),
  ].join(style.dim(" · "));
}
