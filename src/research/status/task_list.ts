import { messageOf } from "../../base/errors.ts";
import { pageOf, type PageRequest } from "../../base/results/paging.ts";
import { clip, compareText } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import { type TaskLocation, taskLocations } from "../task/locate.ts";
import type { TaskStatus } from "../task/model.ts";
import { Task } from "../task/task.ts";

const BRIEF_CHARACTERS = 300;

export interface ListedTask extends TaskLocation {
  brief: string | null;
  status: TaskStatus | null;
  updated_at: string | null;
  /** Why a task that is in its place cannot be opened. */
  error?: string;
}

export interface TaskList {
  tasks: ListedTask[];
  total: number;
  next_offset: number | null;
}

export function taskPage(context: Context, request: PageRequest): TaskList {
  const { rows: tasks, ...paging } = pageOf(listTasks(context), request);
  return { tasks, ...paging };
}

/** Every known task, most recently changed first. One that cannot be read is listed as such. */
export function listTasks(context: Context): ListedTask[] {
  return taskLocations(context).map((location) => describe(context, location))
    .sort((a, b) => compareText(b.updated_at ?? "", a.updated_at ?? ""));
}

function describe(context: Context, location: TaskLocation): ListedTask {
  const unknown = { ...location, brief: null, status: null, updated_at: null };
  if (location.location_status !== "ok") return unknown;
  try {
    using task = Task.open(location.path, context.now);
    const { status, updated_at } = task.state;
    return { ...location, brief: clip(task.plan.brief, BRIEF_CHARACTERS), status, updated_at };
  } catch (error) {
    return { ...unknown, location_status: "invalid", error: messageOf(error) };
  }
}
