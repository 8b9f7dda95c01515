import type { Task } from "../../research/task/task.ts";
import type { Context } from "../../settings/context.ts";

/** Opens a task. The code for that is loaded only now, so that listing the tools stays quick. */
export async function open(context: Context, id: string): Promise<Task> {
  const { openTask } = await import("../../research/task/locate.ts");
  return openTask(context, id);
}
