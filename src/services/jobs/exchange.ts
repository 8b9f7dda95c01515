import { jsonBytes } from "../../base/results/paging.ts";
import type { RunStatus } from "../../research/task/model.ts";
import type { Context } from "../../settings/context.ts";
import { withoutKey } from "../../settings/credentials.ts";
import { loadSettings } from "../../settings/settings.ts";
import { endpointOf } from "../../web/transport/endpoints.ts";
import { failureOf, ProviderError } from "../../web/transport/failure.ts";
import { assertSuccess, sendRequest } from "../../web/transport/http.ts";
import { requireKey, SERVICE } from "./access.ts";
import type { JobFolder, ServiceJob } from "./job_folder.ts";
import type { Observation } from "./service.ts";

const OUR_STATUS = new Map<string, RunStatus>([
  ["queued", "queued"],
  ["completed", "completed"],
  ["cancelled", "cancelled"],
  ["running", "in_progress"],
  ["in_progress", "in_progress"],
  ["action_required", "in_progress"],
  ["cancelling", "in_progress"],
  ["failed", "error"],
  ["incomplete", "error"],
]);

const EMPTY_REPORT = "empty_report";

/** Far more than any count of tokens and calls takes. The saved reply has it all. */
const MAX_USAGE_BYTES = 2000;

export interface ServiceCall {
  method: "GET" | "POST";
  path: string;
  json?: unknown;
}

/**
 * Sends one request, keeps the reply, and gives the job as it now stands. A failure sets
 * `observation_error` and changes nothing else. The caller holds the folder's lock.
 */
export async function exchange(
  context: Context,
  folder: JobFolder,
  job: ServiceJob,
  { path, ...call }: ServiceCall,
): Promise<ServiceJob> {
  const service = SERVICE[job.provider];
  const key = requireKey(context, job.provider);
  context.progress(`Asking ${service.label}…`);
  try {
    const reply = await sendRequest(context, {
      ...call,
      url: endpointOf(context, service.endpoint, path),
      headers: service.headers(key),
      timeoutSeconds: loadSettings(context).timeout_seconds,
    });
    const observed_at = context.now().toISOString();
    // An error's body is not kept: it can hold part of the key, in a form that we would not find.
    const body = reply.status < 300 ? withoutKey(reply.json, key) : undefined;
    folder.saveReply({ method: call.method, path, observed_at, http_status: reply.status, body });
    assertSuccess(reply, context.now());
    return { ...updated(folder, job, observationOf(job, body)), observed_at };
  } catch (error) {
    return { ...job, observation_error: failureOf(error) };
  }
}

function observationOf({ provider, provider_run_id }: ServiceJob, reply: unknown): Observation {
  const service = SERVICE[provider];
  const seen = service.observe(reply);
  const isThisJob = (id: string): boolean =>
    service.runId.test(id) && id === (provider_run_id ?? id);
  if (seen && isThisJob(seen.runId)) return seen;
  throw new ProviderError("result_format", `${service.label}'s reply does not describe this run.`);
}

/** The job after an observation. A report in it is saved. */
function updated(folder: JobFolder, job: ServiceJob, seen: Observation): ServiceJob {
  const status = OUR_STATUS.get(seen.status) ?? "unknown_outcome";
  const report = status === "completed" ? seen.report : undefined;
  // A job that the model declined is also "completed", with an empty report. A status reply from
  // Parallel has no report, so an earlier finding stands.
  const isEmpty = report ? report.text.trim() === "" : job.failure_reason === EMPTY_REPORT;
  return {
    ...job,
    provider_run_id: seen.runId,
    status,
    provider_status: asCode(seen.status),
    failure_reason: isEmpty ? EMPTY_REPORT : asCode(seen.reason),
    usage: seen.usage && jsonBytes(seen.usage) <= MAX_USAGE_BYTES ? seen.usage : job.usage,
    observation_error: null,
    report_sha256: report && !isEmpty ? folder.saveReport(report) : job.report_sha256,
  };
}

/** A service's codes are passed on, and its prose, which could steer an agent, is not. */
function asCode(text = ""): string | null {
  return /^[\w.-]{1,64}$/.test(text) ? text : null;
}
