import { messageOf } from "../base/errors.ts";
import { plural } from "../base/text/strings.ts";
import type { Context } from "../settings/context.ts";
import { sizeOf, type StoreHealth } from "../settings/health.ts";
import { listTasks } from "./status/task_list.ts";
import { registryPath } from "./task/registry.ts";

/** Whether every task opens. A folder that its owner deleted is no fault. */
export function checkHealth(context: Context): StoreHealth[] {
  const store = { store: "research", path: registryPath(context) };
  try {
    const tasks = listTasks(context);
    if (tasks.length === 0) return [{ ...store, status: "absent" }];
    const { ok = [], missing, invalid = [] } = Object.groupBy(
      tasks,
      (task) => task.location_status,
    );
    const detail = plural(ok.length, "task") +
      (missing ? `, ${missing.length} moved or deleted` : "");
    return [
      { ...store, status: "ok", detail, bytes: sizeOf(ok.map(({ path }) => path)) },
      ...invalid.map(({ research_id, path, error }): StoreHealth => ({
        store: `task ${research_id}`,
        path,
        status: "problem",
        detail: error ?? `Its path in ${store.path} is not trusted. Mend or remove that entry.`,
      })),
    ];
  } catch (error) {
    return [{ ...store, status: "problem", detail: messageOf(error) }];
  }
}
