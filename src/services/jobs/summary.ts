import { argument, type Message, say, type Sentence, tool } from "../../base/message.ts";
import { SERVICE } from "./access.ts";
import { hasEnded } from "./ended.ts";
import type { ObservationError, RunFolder, ServiceRun } from "./run_folder.ts";

export const RUN_UNAVAILABLE = say`The service has nothing under that ID. The run may have failed or
  expired; ${tool("research_service_status", { refresh: true })} may say which.`;

type ShownError = Omit<ObservationError, "error"> & { error: Sentence };

interface NextStep {
  next_step: Sentence | null;
  /** The tool that the next step calls, if it calls one. */
  next_tool?: string;
}

export type RunSummary =
  & NextStep
  & Omit<ServiceRun, "arguments_sha256" | "report_sha256" | "observation_error">
  & {
    report_path: string | null;
    replayed: boolean;

    observation_error: ShownError | null;
  };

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
    observation_error: run.observation_error?.error_kind === "run_unavailable"
      ? { ...run.observation_error, error: RUN_UNAVAILABLE }
      : run.observation_error,
    replayed,
    ...nextStep(run),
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
export function adviceWithoutId(run: ServiceRun): Message {
  return run.status === "error"
    ? say`No job was started. Mend the cause, then start again with a new
      ${argument("operation_id")}.`
    : say`${howToFind(run)} with ${tool("research_service_attach")}.`;
}

function howToFind({ provider, operation_id }: ServiceRun): string {
  return `Do not start it again: it may be running. Look at ${SERVICE[provider].label} for a run ` +
    `whose metadata has operation_id ${operation_id}, and bind it`;
}

function nextStep(run: ServiceRun): NextStep {
  if (run.status === "pending") {
    return { next_step: "It is being submitted. Ask again in a moment." };
  }
  if (run.provider_run_id === null) {
    if (run.status === "error") return { next_step: adviceWithoutId(run) };
    return stepWith("research_service_attach", howToFind(run));
  }
  if (!hasEnded(run)) return stepWith("research_service_status", "Ask again later", "refresh");
  if (run.status !== "completed" || run.failure_reason !== null) return { next_step: null };
  if (!run.report_sha256) return stepWith("research_service_result", "Fetch the report", "refresh");
  if (run.research_id === null) return { next_step: null };
  return stepWith("research_service_import", "Add the report to the task");
}

/** For a person the advice ends in a colon, because the whole command to paste follows it. */
function stepWith(next_tool: string, advice: string, switchName?: string): NextStep {
  const forAgent = ` with ${next_tool}${switchName ? ` and ${switchName}` : ""}.`;
  return { next_step: say`${advice}${{ forAgent, forPerson: ":" }}`, next_tool };
}
