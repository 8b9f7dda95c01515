import type { NewPage } from "../../pages/store/page_log.ts";
import type { Caveat } from "../../pages/store/saved_text.ts";
import type { Outcome } from "../direct/outcome.ts";

/** The page of a direct read, as the archive keeps it. */
export function pageToLog(
  { url, page, problem, checked_at, final_url }: Pick<
    Outcome,
    "url" | "page" | "problem" | "checked_at" | "final_url"
  >,
): NewPage {
  const { title, text, author, published, cut } = page!;
  const caveats: Caveat[] = [];
  if (cut) caveats.push("cut");
  if (problem) caveats.push("suspect");
  return {
    url,
    title: title || null,
    text,
    retrieved_at: checked_at,
    caveats,
    details: { author, published, found_at: final_url },
  };
}
