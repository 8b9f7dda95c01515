/** Finds the pages of a task that have a newer text than the one that the task went by. */
import type { Database } from "../../base/storage/sqlite.ts";
import { newestPages } from "../../pages/index/lookup.ts";
import { linksOf } from "../../pages/store/links.ts";
import type { Context } from "../../settings/context.ts";
import type { SavedCopy } from "../reading/page_texts.ts";
import { asOf } from "../task/history.ts";
import type { Source } from "../task/model.ts";
import type { Task } from "../task/task.ts";
import { type EarlierText, newerTexts } from "./newer_texts.ts";

interface JudgedPage {
  earlier: EarlierText;
  /** Missing for a page that was read beyond the inventory. */
  inventory_id?: string;
  /** The task's own texts of the page. */
  sources: Source[];
}

export interface PageChange extends JudgedPage {
  newer: SavedCopy;
}

export interface Comparison {
  changes: PageChange[];
  /** The URLs that nobody has read since the task ended, so that a change could not be seen. */
  notReadAgain: string[];
}

/** Of the pages that are no longer bookmarked, only those that a claim quotes still matter. */
export function comparePages(
  context: Context,
  task: Task,
  index: Database,
  isBookmarked: (url: string) => boolean,
): Comparison {
  const pages = task.read(() => judgedPages(task, isBookmarked));
  const newest = newerTexts(index, pages.map(({ earlier }) => earlier));
  const changes = pages.flatMap((page, at) => {
    const newer = newest[at];
    // The task may have seen that text, and passed over it.
    const isNews = newer && !page.sources.some(({ sha256 }) => sha256 === newer.sha256);
    return isNews ? { ...page, newer } : [];
  });
  return { changes, notReadAgain: notReadAgain(context, index, pages, asOf(task)) };
}

function judgedPages(task: Task, isBookmarked: (url: string) => boolean): JudgedPage[] {
  const quoted = new Set(
    task.claims.all().filter(({ status }) => status === "active")
      .flatMap(({ citations }) => citations.map(({ source_id }) => source_id)),
  );
  const listed = task.queue.all().flatMap(({ id: inventory_id, original_url: url }) => {
    const sources = task.sourcesOf(inventory_id).filter(hasText);
    const { reason_code, screened_text, failed_read, source_ids = [] } =
      task.reviews.find(inventory_id) ?? {};
    const isSetAside = !isBookmarked(url) || reason_code === "out_of_scope" ||
      reason_code === "private";
    if (isSetAside && !sources.some(({ id }) => quoted.has(id))) return [];
    const text = screened_text ?? (failed_read && { sha256: null, retrieved_at: failed_read.at }) ??
      sources.findLast(({ id }) => source_ids.includes(id)) ?? sources.at(-1);
    return text ? { earlier: { ...text, url }, sources, inventory_id } : [];
  });
  const unlisted = task.sources.where("body ->> 'inventory_ids' = '[]'")
    .filter((source) => hasText(source) && source.evidence_kind === "page");
  const beyond = [...Map.groupBy(unlisted, ({ url }) => url).values()]
    .filter((sources) => sources.some(({ id }) => quoted.has(id)))
    .map((sources) => ({ earlier: sources.at(-1)!, sources }));
  return [...listed, ...beyond];
}

/** A site that answers "not modified" leaves no new text, only a check of its link. */
function notReadAgain(
  context: Context,
  index: Database,
  pages: JudgedPage[],
  since: string,
): string[] {
  const earlier = pages.map((page) => page.earlier).filter(({ sha256 }) => sha256 !== null);
  const urls = earlier.map(({ url }) => url);
  const [saved, links] = [newestPages(index, urls), linksOf(context, urls)];
  const isLater = (time: string): boolean => Date.parse(time) > Date.parse(since);
  return urls.filter((_url, at) => {
    const [page, link] = [saved[at], links[at]];
    const wasSaved = page && page !== "damaged" && isLater(page.retrieved_at);
    return !wasSaved && !(link && !link.read_failed && isLater(link.checked_at));
  });
}

function hasText({ sha256 }: Source): boolean {
  return sha256 !== null;
}
