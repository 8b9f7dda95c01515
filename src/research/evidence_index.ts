/** A task keeps its texts in its own folder. This lists them in the index of saved pages. */
import { join } from "node:path";
import { messageOf } from "../base/errors.ts";
import type { Database } from "../base/storage/sqlite.ts";
import { catchUpWith, isCurrent, keepTasks, type Listing } from "../pages/index/catch_up.ts";
import { type IndexGaps, isAnythingSaved, withPageIndex } from "../pages/index/open.ts";
import { ageCaveats } from "../pages/store/saved_text.ts";
import type { Context } from "../settings/context.ts";
import { loadSettings } from "../settings/settings.ts";
import { openTask, type TaskLocation, taskLocations } from "./task/locate.ts";
import { caveatsOfSource } from "./task/sources.ts";
import { EVIDENCE_FOLDER } from "./task/store/schema.ts";
import { Task } from "./task/task.ts";

/** Whether there may be a text to search. It opens no index, and so is quick. */
export function hasAnyTexts(context: Context): boolean {
  return isAnythingSaved(context, loadSettings(context).archive.directory) ||
    taskLocations(context).length > 0;
}

/**
 * As `withPageIndex`, but the index is up to date with the evidence of every task as well. A task
 * that wants only the texts of others names itself as `except`, and is not indexed at each step.
 */
export function withAllTexts<Result>(
  context: Context,
  work: (index: Database, gaps: IndexGaps) => Result | Promise<Result>,
  { except }: { except?: Task } = {},
): Promise<Result> {
  const known = taskLocations(context);
  const present = known.filter(({ location_status }) => location_status === "ok");
  const wanted = present.filter(({ research_id }) => research_id !== except?.id);
  return withPageIndex(context, async (index, faults) => {
    keepTasks(index, present.map(({ path }) => join(path, EVIDENCE_FOLDER)));
    for (const location of wanted) {
      const listing = listIfChanged(context, index, location, faults);
      if (listing) faults.push(...await catchUpWith(context, index, listing));
    }
    return await work(index, { faults, missing_tasks: known.length - present.length });
  }, { create: wanted.length > 0 });
}

/** The URLs that a task is about: those of its inventory, then any others that it has read. */
export function taskUrls(context: Context, id: string): string[] {
  using task = openTask(context, id);
  return task.read(() => [
    ...task.inventory.all().map(({ original_url }) => original_url),
    ...task.sources.all().filter(({ sha256 }) => sha256 !== null).map(({ url }) => url),
  ]);
}

/** A task that cannot be read adds a fault, and does not hide the others. */
function listIfChanged(
  context: Context,
  index: Database,
  { research_id, path }: TaskLocation,
  faults: string[],
): Listing | undefined {
  const folder = join(path, EVIDENCE_FOLDER);
  try {
    using task = Task.open(path, context.now);
    return task.read(() => {
      // Sources are only ever added.
      const version = String(task.sources.count);
      if (isCurrent(index, folder, version)) return undefined;
      const entries: Listing["entries"] = new Map();
      for (const source of task.sources.all()) {
        const { id, url, title, retrieved_at, sha256 } = source;
        if (!sha256) continue;
        const caveats = [...new Set([...caveatsOfSource(source), ...ageCaveats(source)])];
        entries.set(id, [{ url, title, retrieved_at, sha256, caveats }]);
      }
      return { folder, research_id, version, entries };
    });
  } catch (error) {
    faults.push(messageOf(error));
  }
}
