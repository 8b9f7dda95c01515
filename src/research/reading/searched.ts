import type { FoundPassage } from "../../pages/search/passages.ts";
import type { Context } from "../../settings/context.ts";
import { openTask } from "../task/locate.ts";
import { shownIn } from "./shown.ts";

/** Enters in a task's ledger the passages that a search of its pages has returned. */
export function noteSearch(
  context: Context,
  researchId: string,
  find: string[],
  pages: { url: string; sha256: string; passages: FoundPassage[] }[],
): void {
  using task = openTask(context, researchId);
  task.noteShown(
    pages.filter(({ passages }) => passages.length > 0).map(({ url, sha256, passages }) =>
      shownIn({ passages }, { sha256, inventory_ids: task.queue.entriesFor(url), find })
    ),
  );
}
