import { say, type Sentence, tool } from "../../base/message.ts";
import { plural } from "../../base/text/strings.ts";
import { newestPages } from "../../pages/index/lookup.ts";
import type { Context } from "../../settings/context.ts";
import { loadSettings } from "../../settings/settings.ts";
import { withAllTexts } from "../evidence_index.ts";
import { MAX_URLS_PER_FETCH } from "../task/fields.ts";
import type { InventoryEntry } from "../task/model.ts";

/** Where only providers may read, and may charge, this many pages are read within the budget. */
const MOST_TO_FETCH = 4 * MAX_URLS_PER_FETCH;

export interface FirstStep {
  /** Of the web entries. */
  saved_pages: { with_text: number; without_text: number };
  next_action: Sentence;
}

export async function countSaved(
  context: Context,
  entries: InventoryEntry[],
): Promise<FirstStep["saved_pages"]> {
  const urls = entries.filter(({ url_kind }) => url_kind === "web")
    .map(({ original_url }) => original_url);
  const pages = await withAllTexts(context, (index) => newestPages(index, urls));
  const with_text = pages.filter((page) => page && page !== "damaged").length;
  return { with_text, without_text: urls.length - with_text };
}

/** How best to begin a task, given how much of it is already saved. */
export function firstStep(
  context: Context,
  researchId: string,
  saved_pages: FirstStep["saved_pages"],
): FirstStep {
  const mostToFetch = loadSettings(context).direct.enabled ? 0 : MOST_TO_FETCH;
  return { saved_pages, next_action: adviceFor(researchId, saved_pages, mostToFetch) };
}

function adviceFor(
  research_id: string,
  pages: FirstStep["saved_pages"],
  mostToFetch: number,
): Sentence {
  const { with_text, without_text } = pages;
  const search = say`${
    tool("search_passages", { research_id })
  }, record a page for each page that it
    shows, and settle the rest with a screening and an unreachable record`;
  if (without_text > mostToFetch) {
    return say`${
      plural(without_text, "page has", "pages have")
    } no text. Unless that was tried, save
      them with ${tool("save_pages", { research_id })}. Then call ${search}.`;
  }
  if (with_text > without_text) return say`Call ${search}.`;
  return without_text > 0
    ? say`Call ${tool("research_fetch", { next: true, find: true, detail: "brief" })}, and record a
      page for each source.`
    : say`Look for pages with ${tool("research_search")}, or supply their text.`;
}
