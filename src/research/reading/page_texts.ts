/** The texts of a URL that a task can use: its own sources, and the pages saved outside it. */
import type { Database } from "../../base/storage/sqlite.ts";
import { loadText, newestPage, type Occurrence, type SavedPage } from "../../pages/index/lookup.ts";
import type { Source } from "../task/model.ts";
import type { Task } from "../task/task.ts";

export interface SavedCopy extends SavedPage {
  body: string;
  /** Where it is saved. */
  place: Occurrence;
}

/** A source of the task, or a saved page that is not yet copied into it. */
export type PageText =
  | { sha256: string; body: string; source: Source; saved?: undefined }
  | { sha256: string; body: string; source?: undefined; saved: SavedCopy };

/** The intact texts of a URL, newest first, except that rejected ones come last. */
export function textsOf(task: Task, index: Database, url: string): PageText[] {
  const texts: PageText[] = sourcesFor(task, url).reverse().flatMap((source) => {
    const body = task.texts.read(source);
    return body === undefined ? [] : { sha256: source.sha256!, body, source };
  });
  const saved = savedCopyOf(index, url);
  if (saved && !texts.some(({ sha256 }) => sha256 === saved.sha256)) {
    texts.push({ sha256: saved.sha256, body: saved.body, saved });
  }
  const isRejected = ({ source }: PageText): number =>
    Number(source?.review.verdict === "rejected");
  const timeOf = ({ source, saved }: PageText): number =>
    Date.parse((source ?? saved).retrieved_at);
  return texts.sort((a, b) => isRejected(a) - isRejected(b) || timeOf(b) - timeOf(a));
}

/** Every try that the task has made at a URL, oldest first. */
export function sourcesFor(task: Task, url: string): Source[] {
  const [entryId] = task.queue.entriesFor(url);
  return entryId === undefined
    ? task.sources.where("body ->> 'url' = ?", url)
    : task.sourcesOf(entryId);
}

/** The saved text that stands for a URL, as in `search_passages`. */
export function savedCopyOf(index: Database, url: string): SavedCopy | undefined {
  const page = newestPage(index, url);
  const text = page && loadText(index, page.text_id);
  const place = text?.occurrences.findLast((each) =>
    each.url === page!.url && each.retrieved_at === page!.retrieved_at
  );
  return text && { ...page, url, body: text.body, place: place ?? text.occurrences[0]! };
}
