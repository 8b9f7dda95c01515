import { SERVICE } from "./access.ts";
import { hasEnded } from "./ended.ts";
import type { RunFolder, ServiceRun } from "./run_folder.ts";

export type RunSummary =
  & Omit<ServiceRun, "arguments_sha256" | "report_sha256">
  & { report_path: string | null; replayed: boolean; next_step: string | null };

/** A run as the tools show it. */
export function summarise(folder: RunFolder, run: ServiceRun, replayed = false): RunSummary {
  return {
    external_id: run.external_id,
    operation_id: run.operation_id,
    research_id: run.research_id,
    question_id: run.question_id,
    provider: run.provider,
    provider_run_id: run.provider_run_id,
    status: run.status,
    provider_status: run.provider_status,
    failure_reason: run.failure_reason,
    observed_at: run.observed_at,
    report_path: run.report_sha256 && folder.reportPath(run.report_sha256),
    usage: run.usage,
    observation_error: run.observation_error,
    replayed,
    next_step: nextStep(run),
  };
}

/** A run as last saved. One whose create request is still under way shows as `pending`. */
export function summariseSaved(folder: RunFolder, replayed = false): RunSummary {
  // Asked first: a request that ends between the two looks has then already saved its outcome.
  const busy = folder.isBusy;
  const run = folder.require();
  return summarise(folder, busy && isLost(run) ? { ...run, status: "pending" } : run, replayed);
}

/** Whether the service may have started the run without our learning its ID. */
export function isLost(run: ServiceRun): boolean {
  return run.status === "unknown_outcome" && run.provider_run_id === null;
}

/** What to do about a run that has no ID at the service. */
export function adviceWithoutId({ status, provider, operation_id }: ServiceRun): string {
  if (status === "error") {
    return "No job was started. Mend the cause, then start again with a new operation_id.";
  }
  return `Do not start it again: it may be running. Look at ${SERVICE[provider].label} for a run ` +
    `whose metadata has operation_id ${operation_id}, and bind it with research_service_attach.`;
}

function nextStep(run: ServiceRun): string | null {
  if (run.status === "pending") return "It is being submitted. Ask again in a moment.";
  if (run.provider_run_id === null) return adviceWithoutId(run);
  if (!hasEnded(run)) return "Ask again later with research_service_status and refresh.";
  if (run.status !== "completed" || run.failure_reason !== null) return null;
  if (!run.report_sha256) return "Fetch the report with research_service_result and refresh.";
  return run.research_id && "Add the report to the task with research_service_import.";
}
