import { orRefusal } from "../../base/errors.ts";
import { recordEntry } from "../../research/records/record.ts";
import { openTask } from "../../research/task/locate.ts";
import type { Context } from "../../settings/context.ts";
import { SERVICE } from "./access.ts";
import type { ServiceJob } from "./job_folder.ts";

/** Notes the job in its task, where an unfinished one keeps the task from completing. */
export function noteInTask(context: Context, job: ServiceJob): void {
  if (job.research_id === null) return;
  using task = openTask(context, job.research_id);
  const { external_id: id, provider, status } = job;
  const run_id = job.provider_run_id ?? id;
  const noted = task.runs.find(id);
  if (task.state.status !== "active" || (noted?.status === status && noted.run_id === run_id)) {
    return;
  }
  const text = `${SERVICE[provider].label} research job for operation ${job.operation_id}`;
  recordEntry(task, { kind: "external_run", id, provider, run_id, status, text });
}

/** Brings the task's note up to date if it can be. A paid job is followed whatever became of its task. */
export function mirrorInTask(context: Context, job: ServiceJob): void {
  orRefusal(() => noteInTask(context, job));
}
