import { type Page, pageAt, type PageRequest } from "../../base/results/paging.ts";
import type { Section } from "../task/fields.ts";
import type { InventoryEntry } from "../task/model.ts";
import { isRunning } from "../task/outcome.ts";
import type { Collection } from "../task/store/collection.ts";
import { CONTEXT_FILE, INVENTORY_FILE, STATE_FILE } from "../task/store/schema.ts";
import type { Task } from "../task/task.ts";

export interface ItemPage<Item = object> {
  items: Item[];
  total: number;
  next_offset: number | null;
  /** The file that holds the records in full. */
  file: string;
}

const FILES: Partial<Record<Section, string>> = {
  inventory: INVENTORY_FILE,
  bookmark_context: CONTEXT_FILE,
};

export function collectionsOf(task: Task): Record<Section, Collection<object>> {
  return {
    questions: task.questions,
    claims: task.claims,
    sources: task.sources,
    operations: task.operations,
    conflicts: task.conflicts,
    bookmark_context: task.focusedBookmarks,
    events: task.events,
    inventory: task.inventory,
    inventory_reviews: task.reviews,
    external_runs: task.runs,
  };
}

/** Records as stored, but an operation has its failures only as lines, and says if it still runs. */
export function sectionItems(task: Task, section: Section, request: PageRequest): object[] {
  if (section !== "operations") return collectionsOf(task)[section].slice(request);
  return task.operations.slice(request).map(({ failures: _failures, ...operation }) =>
    operation.status === "pending"
      ? { ...operation, running: isRunning(task, operation) }
      : operation
  );
}

export function sectionPage(
  task: Task,
  request: PageRequest & { section: Section },
): ItemPage {
  const { section, offset } = request;
  return task.read(() => {
    const items = sectionItems(task, section, request);
    const file = task.path(FILES[section] ?? STATE_FILE);
    return itemPage(pageAt(items, offset, collectionsOf(task)[section].count), file);
  });
}

export function inventoryPage(
  task: Task,
  request: PageRequest & { inventory_ids?: string[] },
): ItemPage<InventoryEntry> & { scope_total: number } {
  const { offset, limit, inventory_ids } = request;
  return task.read(() => {
    const named = inventory_ids?.toSorted().map((id) => task.inventory.require(id));
    const entries = named?.slice(offset, offset + limit) ?? task.inventory.slice(request);
    const scope_total = task.inventory.count;
    const page = pageAt(entries, offset, named?.length ?? scope_total);
    return { ...itemPage(page, task.path(INVENTORY_FILE)), scope_total };
  });
}

function itemPage<Item>({ rows, ...paging }: Page<Item>, file: string): ItemPage<Item> {
  return { items: rows, ...paging, file };
}
