import { join } from "node:path";
import { notFound, UserError } from "../../base/errors.ts";
import { say, tool } from "../../base/message.ts";
import { exists, listDirectory, realPath } from "../../base/storage/files.ts";
import type { Context } from "../../settings/context.ts";
import { loadSettings } from "../../settings/settings.ts";
import type { Placement } from "./model.ts";
import { applySavedOutcomes } from "./outcome.ts";
import { isTrusted, readRegistry, type Registration, registryPath } from "./registry.ts";
import { STATE_FILE } from "./store/schema.ts";
import { Task } from "./task.ts";

const TASK_ID = /^r-[0-9a-f]{16}$/;

export interface TaskLocation {
  research_id: string;
  path: string;
  placement: Placement;
  location_status: "ok" | "missing" | "invalid";
}

/** Opens a task by its ID, wherever it was put. */
export function openTask(context: Context, id: string): Task {
  using opened = new DisposableStack();
  const task = opened.use(Task.open(taskDirectory(context, id), context.now));
  applySavedOutcomes(task);
  opened.move();
  return task;
}

export function taskDirectory(context: Context, id: string): string {
  const central = TASK_ID.test(id) &&
    centralRoots(context).map((root) => join(root, id)).find(holdsTask);
  if (central) return central;
  const { researchRoot } = context.locations;
  const registration = researchRoot ? undefined : readRegistry(context).get(id);
  if (!registration) {
    throw notFound(
      id,
      say`There is no research task "${id}"${researchRoot ? ` in ${researchRoot}` : ""}.
        ${tool("research_status")} without an ID lists the tasks.`,
    );
  }
  const { path, location_status } = locate(id, registration);
  if (location_status === "ok") return path;
  throw new UserError(
    location_status === "missing"
      ? `Task ${id} is no longer at ${path}. Move it back, or name the folder that now holds it: ` +
        `bookmark-research research --directory DIR status ${id}`
      : `${registryPath(context)} puts task ${id} at ${path}, which is not trusted. It must be ` +
        "an absolute path without symlinks that ends in the ID, and lie in no plugin, browser " +
        "profile or canvas.",
  );
}

/** Every task in the registry or a central folder; with a pinned root, only those in it. */
export function taskLocations(context: Context): TaskLocation[] {
  const pinned = context.locations.researchRoot !== undefined;
  const registry = pinned ? new Map<string, Registration>() : readRegistry(context);
  const found = new Map<string, TaskLocation>();
  for (const root of centralRoots(context)) {
    for (const { name: research_id } of listDirectory(root)) {
      const path = join(root, research_id);
      if (!TASK_ID.test(research_id) || !holdsTask(path)) continue;
      const placement = registry.get(research_id)?.placement ?? (pinned ? "explicit" : "central");
      found.getOrInsert(research_id, { research_id, path, placement, location_status: "ok" });
    }
  }
  for (const [id, entry] of registry) found.getOrInsertComputed(id, () => locate(id, entry));
  return [...found.values()];
}

export function holdsTask(directory: string): boolean {
  return exists(join(directory, STATE_FILE));
}

function centralRoots(context: Context): string[] {
  const { researchRoot, data } = context.locations;
  if (researchRoot) return [realPath(researchRoot)];
  const roots = [loadSettings(context).output.directory, join(data, "research")];
  return [...new Set(roots)].map(realPath);
}

function locate(research_id: string, registration: Registration): TaskLocation {
  const { path, placement } = registration;
  const trusted = isTrusted(research_id, registration);
  const location_status = !trusted ? "invalid" : holdsTask(path) ? "ok" : "missing";
  return { research_id, path, placement, location_status };
}
