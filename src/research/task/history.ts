/** What a task's events say of its earlier reports, and of the task that it updates. */
import type { Changes, Conclusion } from "./model.ts";
import type { Task } from "./task.ts";

/**
 * How a task differs from the one that it updates. Only a task that `research_update` made has such
 * changes.
 */
export function changesOf(task: Task): Changes | undefined {
  return task.events.where("body ->> 'kind' = 'update'")[0]?.detail as Changes | undefined;
}

/** Every limitation that a task, or one that it updates, was ever finished with. */
export function statedLimitations(task: Task): string[] {
  const events = task.events.where("body ->> 'kind' IN ('finish', 'update')");
  return [...new Set(events.flatMap(({ detail }) => (detail as Conclusion | Changes).limitations))];
}

/** When a task was finished, or else last changed. */
export function asOf({ state }: Task): string {
  return state.conclusion?.finished_at ?? state.updated_at;
}
