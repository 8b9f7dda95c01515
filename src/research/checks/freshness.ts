import { orRefusal, UserError } from "../../base/errors.ts";
import { hashJson } from "../../base/hash.ts";
import { exists } from "../../base/storage/files.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { sourceOnceNamed } from "../../library/snapshots/renames.ts";
import type { Source } from "../../library/sources/registry.ts";
import { readIndex } from "../../library/sources/store.ts";
import type { Context } from "../../settings/context.ts";
import type { BookmarkInstance, InventoryEntry } from "../task/model.ts";
import type { Task } from "../task/task.ts";

export interface SourceFreshness {
  state: "unchanged" | "changed" | "unknown" | "not_applicable";
  requires_review: boolean;
}

export function inputVersion(sources: Source[]): string {
  return hashJson(sources.map(({ source_id, version_id }) => [source_id, version_id]));
}

/** Whether the index still holds the input that the task froze. */
export function sourceFreshness(context: Context, task: Task): SourceFreshness {
  const state = compareWithIndex(context, task);
  return { state, requires_review: state === "changed" };
}

function compareWithIndex(context: Context, task: Task): SourceFreshness["state"] {
  const { input, input_version } = task.plan.source_scope;
  if (input !== "library") return "not_applicable";
  const sources = fromIndex(context, (index) => frozenSources(context, index, task));
  if (!sources?.every((source) => source !== undefined)) return "unknown";
  return inputVersion(sources) === input_version ? "unchanged" : "changed";
}

/** What the task's sources are called today. One that is gone keeps its name. */
export function presentSourceIds(context: Context, task: Task): string[] {
  const { source_scope: { source_ids }, created_at } = task.plan;
  const { database } = context.locations;
  return source_ids.map((id) =>
    fromIndex(context, (index) => sourceOnceNamed(database, index, id, created_at))?.source_id ?? id
  );
}

/** The task's sources as they are today, but under the names that it knows them by. */
function frozenSources(context: Context, index: Database, task: Task): (Source | undefined)[] {
  const { source_scope, created_at } = task.plan;
  return source_scope.source_ids.map((source_id) => {
    const source = sourceOnceNamed(context.locations.database, index, source_id, created_at);
    return source && { ...source, source_id };
  });
}

/**
 * The entries among these that have a bookmark which was changed or removed after the task froze
 * it.
 */
export function changedEntries(context: Context, task: Task, inventoryIds: string[]): string[] {
  if (["unchanged", "not_applicable"].includes(compareWithIndex(context, task))) return [];
  const entries = inventoryIds.map((id) => task.inventory.require(id));
  const changed = fromIndex(context, (index) => {
    const sources = frozenSources(context, index, task).filter((source) => source !== undefined);
    return entries.filter((entry) => hasChanged(index, sources, entry));
  });
  return changed?.map(({ id }) => id) ?? [];
}

function hasChanged(index: Database, sources: Source[], entry: InventoryEntry): boolean {
  const { original_url: url, instances } = entry;
  return instances.some((frozen) => "item_id" in frozen && !isIndexed(index, sources, url, frozen));
}

function isIndexed(
  index: Database,
  sources: Source[],
  url: string,
  frozen: BookmarkInstance,
): boolean {
  const { source_id, section_id, item_id, title, note = "", folder_path, tags } = frozen;
  const source = sources.find((one) => one.source_id === source_id);
  const row = source && index.get<{ folder_path: string; tags: string | null }>(
    `SELECT folder_path, tags FROM item_rows
     WHERE source = ? AND section_id = ? AND item_id = ?
       AND url = ? AND title = ? AND coalesce(note, '') = ?`,
    ...[source.id, section_id, item_id, url, title, note],
  );
  if (!row) return false;
  const tagTexts = JSON.parse(row.tags ?? "[]").map((tag: { text: string }) => tag.text);
  return hashJson([JSON.parse(row.folder_path), tagTexts]) === hashJson([folder_path, tags]);
}

/**
 * Gives `undefined` if the bookmark index is absent or damaged, since a task must stay usable
 * without it.
 */
function fromIndex<Result>(
  context: Context,
  work: (index: Database) => Result,
): Result | undefined {
  if (!exists(context.locations.database)) return undefined;
  const result = orRefusal(() => readIndex(context, work));
  return result instanceof UserError ? undefined : result;
}
