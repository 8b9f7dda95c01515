/** The entries that a bulk exclusion looks at, and how it tells of those that it leaves open. */
import { say, type Sentence, tool } from "../../base/message.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { clip } from "../../base/text/strings.ts";
import { newestPages, type SavedPage } from "../../pages/index/lookup.ts";
import type { Source } from "../task/model.ts";
import type { QueuedEntry } from "../task/store/queue.ts";
import type { Task } from "../task/task.ts";

export interface EntryFacts extends QueuedEntry {
  /** It is neither reviewed nor excluded. */
  isOpen: boolean;
  /** The text that `search_passages` searches for it. */
  page?: SavedPage;
  sources: Source[];
}

const READ_AND_RECORD = say`Read with ${
  tool("research_source", { url: true })
}, and record a page.`;

const ADVICE = {
  matches: say`The text matches a query. See it with ${
    tool("search_passages", { research_id: true })
  }, and record a page.`,
  cut: say`The text is cut, so a miss proves nothing. ${READ_AND_RECORD}`,
  excerpts: say`There are only excerpts. ${READ_AND_RECORD}`,
  suspect: say`The text may not be the page's own. ${READ_AND_RECORD}`,
  supplied_by_agent: say`An agent supplied the text. ${READ_AND_RECORD}`,
  rejected: say`The text was rejected. Read the page again with ${tool("research_fetch")}, or
    record it as a wrong_page.`,
  has_text: "It has saved text. Record a page or a screening.",
  read_failed: "There is no text, and our last read failed. An unreachable record settles it.",
  untried: say`There is no text, and no read has failed. Try ${
    tool("research_fetch", { next: true })
  }.`,
  not_web: "We do not read such a URL. Exclude it with an inventory_review, or supply its text.",
} satisfies Record<string, Sentence>;

export type WhyOpen = keyof typeof ADVICE;

export interface OpenGroup {
  why: WhyOpen;
  count: number;
  advice: Sentence;
  /** The first few. */
  urls: string[];
  /** The entries of those URLs. They are given only if the advice needs them. */
  inventory_ids?: string[];
}

export interface RecordedExclusion {
  id: string;
  settled: number;
  still_open: OpenGroup[];
}

const MOST_NAMED = 20;

export function entryFacts(task: Task, index: Database): EntryFacts[] {
  const entries = task.queue.all();
  const pages = newestPages(index, entries.map(({ original_url }) => original_url));
  return entries.map((entry, at) => {
    const page = pages[at];
    return {
      ...entry,
      isOpen: (task.reviews.find(entry.id)?.disposition ?? "blocked") === "blocked",
      page: page && page !== "damaged" ? page : undefined,
      sources: task.sourcesOf(entry.id),
    };
  });
}

export function openGroups(left: { entry: EntryFacts; why: WhyOpen }[]): OpenGroup[] {
  return [...Map.groupBy(left, ({ why }) => why)].map(([why, members]) => {
    const named = members.slice(0, MOST_NAMED).map(({ entry }) => entry);
    return {
      why,
      count: members.length,
      advice: ADVICE[why],
      urls: named.map(({ original_url }) => clip(original_url, 300)),
      ...why === "not_web" && { inventory_ids: named.map(({ id }) => id) },
    };
  });
}
