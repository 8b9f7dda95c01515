import { UserError } from "../../base/errors.ts";
import { say, tool } from "../../base/message.ts";
import { pageOfText, type PageRequest } from "../../base/results/paging.ts";
import type { Context } from "../../settings/context.ts";
import { SERVICE } from "./access.ts";
import { hasEnded } from "./ended.ts";
import { exchange, type ServiceCall } from "./exchange.ts";
import { JobFolder, type ObservationError, type ServiceJob } from "./job_folder.ts";
import type { ServiceCitation } from "./service.ts";
import {
  adviceWithoutId,
  type JobSummary,
  RUN_UNAVAILABLE,
  summarise,
  summariseSaved,
} from "./summary.ts";
import { mirrorInTask } from "./task_note.ts";

const MAX_CITATIONS = 100;

const JOB_ERRORS: Record<number, Pick<ObservationError, "error" | "error_kind">> = {
  404: { error_kind: "run_unavailable", error: String(RUN_UNAVAILABLE) },
  408: { error_kind: "result_pending", error: "The run is still working. Ask again later." },
};

export interface JobResult extends JobSummary {
  /** `null` until a report has been saved. */
  text: string | null;
  total_characters: number;
  next_offset: number | null;
  citations: ServiceCitation[];
  citation_count: number;
  citations_verified: false;
}

export async function jobStatus(
  context: Context,
  externalId: string,
  refresh: boolean,
): Promise<JobSummary> {
  const folder = new JobFolder(context, externalId);
  if (!refresh) return recall(context, folder);
  return await ask(context, folder, "GET", SERVICE[folder.require().provider].statusPath);
}

export async function jobResult(
  context: Context,
  externalId: string,
  { refresh, ...page }: PageRequest & { refresh: boolean },
): Promise<JobResult> {
  const folder = new JobFolder(context, externalId);
  const summary = refresh
    ? await ask(context, folder, "GET", SERVICE[folder.require().provider].resultPath)
    : recall(context, folder);
  const hash = folder.require().report_sha256;
  const report = hash ? folder.readReport(hash) : undefined;
  const cited = report?.citations ?? [];
  const text = report
    ? pageOfText(report.text, page)
    : { text: null, total_characters: 0, next_offset: null };
  return {
    ...summary,
    ...text,
    citations: cited.slice(0, MAX_CITATIONS),
    citation_count: cited.length,
    citations_verified: false,
  };
}

export async function cancelJob(context: Context, externalId: string): Promise<JobSummary> {
  const folder = new JobFolder(context, externalId);
  const job = folder.require();
  if (hasEnded(job)) return recall(context, folder);
  const { label, cancelPath } = SERVICE[job.provider];
  if (cancelPath) return await ask(context, folder, "POST", cancelPath);
  throw new UserError(
    say`${label} cannot cancel a run, so it goes on. Follow it with
      ${tool("research_service_status")}.`,
  );
}

/** The job as last saved. Its task may have been resumed since, and not have heard of its end. */
function recall(context: Context, folder: JobFolder): JobSummary {
  const job = folder.require();
  if (hasEnded(job)) mirrorInTask(context, job);
  return summariseSaved(folder);
}

/** Asks the service once about a job, and saves what it says. */
async function ask(
  context: Context,
  folder: JobFolder,
  method: ServiceCall["method"],
  pathOf: (runId: string) => string,
): Promise<JobSummary> {
  if (context.offline) throw new UserError("This server runs with --offline. Leave out refresh.");
  using _lock = await folder.lock();
  const known = folder.require();
  const job = await exchange(context, folder, known, {
    method,
    path: pathOf(providerRunId(known)),
  });
  const failure = job.observation_error;
  if (failure) job.observation_error = { ...failure, ...JOB_ERRORS[failure.http_status ?? 0] };
  folder.save(job);
  // A failed request says nothing new about the job, and must not reopen a note that was closed by
  // hand.
  if (!failure || hasEnded(job)) mirrorInTask(context, job);
  return summarise(folder, job);
}

function providerRunId(job: ServiceJob): string {
  if (job.provider_run_id !== null) return job.provider_run_id;
  throw new UserError(
    say`The service gave no ID for run ${job.external_id}. ${adviceWithoutId(job)}`,
  );
}
