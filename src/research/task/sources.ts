import { type Caveat, caveatsOf } from "../../pages/store/saved_text.ts";
import type { BookmarkRef, InventoryEntry, Source } from "./model.ts";
import type { Stage } from "./store/queue.ts";
import type { Task } from "./task.ts";

export type NewSource = Omit<Source, "id" | "inventory_ids" | "bookmark_refs" | "review">;

/** Adds an unreviewed source, linked to the inventory entries for its URL. */
export function addSource(task: Task, fields: NewSource): Source {
  const isReport = fields.evidence_kind === "external_report";
  const inventory_ids = isReport ? [] : task.queue.entriesFor(fields.url);
  const source = task.sources.add("s", {
    ...fields,
    inventory_ids,
    bookmark_refs: inventory_ids.flatMap((id) => bookmarkRefs(task.inventory.require(id))),
    review: { verdict: "unreviewed", text: null },
  });
  for (const entryId of inventory_ids) {
    task.queue.link(entryId, task.sources.count);
    updateStage(task, entryId);
  }
  return source;
}

/** The reasons why a source's text may not be all, or only, what its URL says. */
export function caveatsOfSource(source: Source): Caveat[] {
  if (source.saved_caveats) return source.saved_caveats;
  return source.origin === "supplied" ? ["supplied_by_agent"] : caveatsOf(source);
}

/** Tells the reading queue of a change to an entry's sources or review. */
export function updateStage(task: Task, entryId: string): void {
  task.queue.setStage(entryId, stageOf(task, entryId));
}

function stageOf(task: Task, entryId: string): Stage {
  const sources = task.sourcesOf(entryId);
  const disposition = task.reviews.find(entryId)?.disposition;
  if (sources.length === 0) return disposition ? "settled" : "untried";
  const hasText = sources.some(({ sha256, review }) => sha256 && review.verdict !== "rejected");
  return hasText || disposition === "excluded" ? "settled" : "failed";
}

function bookmarkRefs({ instances }: InventoryEntry): BookmarkRef[] {
  return instances.filter((instance) => "item_id" in instance)
    .map(({ source_id, section_id, item_id }) => ({ source_id, section_id, item_id }));
}
