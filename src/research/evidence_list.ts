import { messageOf } from "../base/errors.ts";
import type { TaskEvidence, TaskEvidenceList, TaskText } from "../pages/store/collections.ts";
import type { Context } from "../settings/context.ts";
import { type TaskLocation, taskLocations } from "./task/locate.ts";
import { Task } from "./task/task.ts";

/** The saved texts of every known task. One that cannot be read does not hide the others. */
export function listTaskEvidence(context: Context): TaskEvidenceList {
  const list: TaskEvidenceList = { tasks: [], missing: 0, errors: [] };
  for (const location of taskLocations(context)) {
    try {
      if (location.location_status === "ok") list.tasks.push(evidenceAt(context, location));
      else list.missing++;
    } catch (error) {
      list.errors.push(messageOf(error));
    }
  }
  return list;
}

function evidenceAt(context: Context, { research_id, path }: TaskLocation): TaskEvidence {
  using task = Task.open(path, context.now);
  const version = `${task.read(() => task.sources.count)}:${path}`;
  return { research_id, directory: path, version, texts: () => textsIn(context, path) };
}

function textsIn(context: Context, directory: string): TaskText[] {
  using task = Task.open(directory, context.now);
  return task.read(() => task.sources.all()).flatMap((source) => {
    const { id: source_id, sha256, body_file, url, title, retrieved_at } = source;
    if (!sha256 || !body_file) return [];
    return [{ source_id, sha256, path: task.path(body_file), url, title, retrieved_at }];
  });
}
