import { argument, type Message, say, type Sentence, tool } from "../../base/message.ts";
import { SERVICE } from "./access.ts";
import { hasEnded } from "./ended.ts";
import type { JobFolder, ObservationError, ServiceJob } from "./job_folder.ts";

export const RUN_UNAVAILABLE = say`The service has nothing under that ID. The run may have failed or
  expired; ${tool("research_service_status", { refresh: true })} may say which.`;

type ShownError = Omit<ObservationError, "error"> & { error: Sentence };

interface NextStep {
  next_step: Sentence | null;
  /** The tool that the next step calls, if it calls one. */
  next_tool?: string;
}

export type JobSummary =
  & NextStep
  & Omit<ServiceJob, "arguments_sha256" | "report_sha256" | "observation_error">
  & {
    report_path: string | null;
    replayed: boolean;

    observation_error: ShownError | null;
  };

/** A job as the tools show it. */
export function summarise(folder: JobFolder, job: ServiceJob, replayed = false): JobSummary {
  return {
    external_id: job.external_id,
    operation_id: job.operation_id,
    research_id: job.research_id,
    question_id: job.question_id,
    provider: job.provider,
    provider_run_id: job.provider_run_id,
    status: job.status,
    provider_status: job.provider_status,
    failure_reason: job.failure_reason,
    observed_at: job.observed_at,
    report_path: job.report_sha256 && folder.reportPath(job.report_sha256),
    usage: job.usage,
    observation_error: job.observation_error?.error_kind === "run_unavailable"
      ? { ...job.observation_error, error: RUN_UNAVAILABLE }
      : job.observation_error,
    replayed,
    ...nextStep(job),
  };
}

/** A job as last saved. One whose create request is still under way shows as `pending`. */
export function summariseSaved(folder: JobFolder, replayed = false): JobSummary {
  // The lock is checked before the job is read. A request that ends between the two has then
  // already saved its outcome.
  const busy = folder.isBusy;
  const job = folder.require();
  return summarise(folder, busy && isLost(job) ? { ...job, status: "pending" } : job, replayed);
}

/** Whether the service may have started the job without our learning its ID. */
export function isLost(job: ServiceJob): boolean {
  return job.status === "unknown_outcome" && job.provider_run_id === null;
}

/** What to do about a job that has no ID at the service. */
export function adviceWithoutId(job: ServiceJob): Message {
  return job.status === "error"
    ? say`No job was started. Mend the cause, then start again with a new
      ${argument("operation_id")}.`
    : say`${howToFind(job)} with ${tool("research_service_attach")}.`;
}

function howToFind({ provider, operation_id }: ServiceJob): string {
  return `Do not start it again: it may be running. Look at ${SERVICE[provider].label} for a run ` +
    `whose metadata has operation_id ${operation_id}, and bind it`;
}

function nextStep(job: ServiceJob): NextStep {
  if (job.status === "pending") {
    return { next_step: "It is being submitted. Ask again in a moment." };
  }
  if (job.provider_run_id === null) {
    if (job.status === "error") return { next_step: adviceWithoutId(job) };
    return stepWith("research_service_attach", howToFind(job));
  }
  if (!hasEnded(job)) return stepWith("research_service_status", "Ask again later", "refresh");
  if (job.status !== "completed" || job.failure_reason !== null) return { next_step: null };
  if (!job.report_sha256) return stepWith("research_service_result", "Fetch the report", "refresh");
  if (job.research_id === null) return { next_step: null };
  return stepWith("research_service_import", "Add the report to the task");
}

/** For a person the advice ends in a colon, because the whole command to paste follows it. */
function stepWith(next_tool: string, advice: string, switchName?: string): NextStep {
  const forAgent = ` with ${next_tool}${switchName ? ` and ${switchName}` : ""}.`;
  return { next_step: say`${advice}${{ forAgent, forPerson: ":" }}`, next_tool };
}
