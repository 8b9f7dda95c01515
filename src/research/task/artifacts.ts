import { CONTEXT_FILE, INVENTORY_FILE, REPORT_FILES, STATE_FILE } from "./store/schema.ts";
import type { Task } from "./task.ts";

/** The absolute paths of a task's files. The reports are null while it is active. */
export interface Artifacts {
  report: string | null;
  report_html: string | null;
  sources: string | null;
  coverage: string | null;
  inventory: string;
  context: string;
  state: string;
}

export function artifactsOf(task: Task): Artifacts {
  const { conclusion } = task.state;
  return {
    report: conclusion && task.path(REPORT_FILES.report),
    report_html: conclusion && task.path(REPORT_FILES.report_html),
    sources: conclusion && task.path(REPORT_FILES.sources),
    coverage: conclusion && task.path(conclusion.coverage_file),
    inventory: task.path(INVENTORY_FILE),
    context: task.path(CONTEXT_FILE),
    state: task.path(STATE_FILE),
  };
}
