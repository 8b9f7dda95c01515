import { UserError } from "../../base/errors.ts";
import { hashJson } from "../../base/hash.ts";
import { argument, say } from "../../base/message.ts";
import type { Context } from "../../settings/context.ts";
import type { ServiceName } from "../../settings/schema.ts";
import { loadSettings } from "../../settings/settings.ts";
import { untilDeadline } from "../../web/transport/deadline.ts";
import { requireKey, SERVICE } from "./access.ts";
import { exchange } from "./exchange.ts";
import { externalIdOf, JobFolder, type ServiceJob } from "./job_folder.ts";
import { type Binding, checkBinding, prepareRequest, type ServiceRequest } from "./request.ts";
import { isLost, type JobSummary, summarise, summariseSaved } from "./summary.ts";
import { mirrorInTask, noteInTask } from "./task_note.ts";

const ACCOUNT_TROUBLE = ["authentication_required", "quota_exhausted", "rate_limited"];
const NEVER = new AbortController().signal;

interface Operation extends Binding {
  operation_id: string;
}

/** Submits a job at most once, whatever happens to this process or to the reply. */
export async function startJob(
  context: Context,
  request: ServiceRequest & Operation,
): Promise<JobSummary> {
  const folder = new JobFolder(context, externalIdOf(request.research_id, request.operation_id));
  const arguments_sha256 = hashJson(request);
  if (wasStarted(folder, arguments_sha256)) return summariseSaved(folder, true);

  const prepared = prepareRequest(context, request);
  assertEnabled(context);
  requireKey(context, prepared.provider);
  using locks = new DisposableStack();
  locks.use(await folder.lock());
  if (wasStarted(folder, arguments_sha256)) return summarise(folder, folder.require(), true);
  if (context.deadline.aborted) {
    throw new UserError("The call ran out of time, and no job was started. Repeat it.");
  }

  // The job is saved as unknown before it is sent, so that a crash needs no recovery and the job is
  // never sent twice.
  const intent = { ...newJob(folder, prepared.provider, request), arguments_sha256 };
  noteInTask(context, intent);
  folder.saveRequest(prepared);
  folder.save(intent);

  const submission = submit(context, folder, intent, prepared.payload, locks.move());
  // At the deadline the job shows as pending, and its request goes on.
  return await untilDeadline({ ...context, signal: NEVER }, submission) ?? summariseSaved(folder);
}

/** Sends the create request and waits for its reply: hanging up would only lose the job's ID. */
async function submit(
  context: Context,
  folder: JobFolder,
  intent: ServiceJob,
  json: unknown,
  lock: Disposable,
): Promise<JobSummary> {
  using _lock = lock;
  const unstoppable = { ...context, signal: NEVER, deadline: NEVER };
  const path = SERVICE[intent.provider].createPath;
  const job = judgeCreate(
    await exchange(unstoppable, folder, intent, { method: "POST", path, json }),
  );
  folder.save(job);
  mirrorInTask(context, job);
  return summarise(folder, job);
}

/** Binds a job that the service knows to an operation, such as one whose create reply was lost. */
export async function attachJob(
  context: Context,
  request: Operation & { provider: ServiceName; run_id: string },
): Promise<JobSummary> {
  const { provider, run_id, operation_id } = request;
  if (!SERVICE[provider].runId.test(run_id)) {
    throw new UserError("run_id must be the service's own: resp_… at OpenAI, trun_… at Parallel.");
  }
  const folder = new JobFolder(context, externalIdOf(request.research_id, operation_id));
  // A job that is already bound gets its ID also when its task has ended or is gone.
  const bound = folder.find();
  const keepsBinding = bound && (request.question_id ?? bound.question_id) === bound.question_id;
  if (!keepsBinding) checkBinding(context, request);
  using _lock = await folder.lock();
  const known = folder.find() ?? newJob(folder, provider, request);
  if (known.provider === provider && known.provider_run_id === run_id) {
    return summarise(folder, known, true);
  }
  if (known.provider !== provider || !isLost(known)) {
    throw new UserError(
      say`Operation ${operation_id} already stands for another run, and cannot be rebound. Use a
        new ${argument("operation_id")}.`,
    );
  }
  const question_id = request.question_id ?? known.question_id;
  const job = { ...known, question_id, provider_run_id: run_id, observation_error: null };
  folder.save(job);
  mirrorInTask(context, job);
  return summarise(folder, job);
}

function wasStarted(folder: JobFolder, argumentsHash: string): boolean {
  const job = folder.find();
  if (!job || job.arguments_sha256 === argumentsHash) return job !== undefined;
  throw new UserError(
    say`Operation ${job.operation_id} was used with other arguments, for run ${job.external_id}.
      Repeat those to replay it, or use a new ${argument("operation_id")} for a new paid job.`,
  );
}

function assertEnabled(context: Context): void {
  if (loadSettings(context).professional_research.enabled) return;
  throw new UserError(
    "Research services cost money and are off. They are turned on in a terminal, with " +
      "`bookmark-research config set professional_research.enabled=true`.",
  );
}

/** Settles a create that failed. The usual advice on a failed request, to try again, is wrong here. */
function judgeCreate(job: ServiceJob): ServiceJob {
  const failure = job.observation_error;
  if (!failure) return job;
  const { label } = SERVICE[job.provider];
  const status = failure.http_status ?? 0;
  // Only these statuses prove that no job was created.
  const wasRefused = status >= 400 && status < 500 && status !== 408;
  if (!wasRefused) {
    const error = `No usable reply came, but ${label} may have started the job.`;
    return { ...job, observation_error: { ...failure, error, retryable: false } };
  }
  const error = ACCOUNT_TROUBLE.includes(failure.error_kind)
    ? failure.error
    : `${label} refused the request (HTTP ${status}). Check its options, above all whether the ` +
      "key may use that model or processor.";
  return { ...job, status: "error", observation_error: { ...failure, error } };
}

function newJob(folder: JobFolder, provider: ServiceName, operation: Operation): ServiceJob {
  return {
    external_id: folder.externalId,
    operation_id: operation.operation_id,
    provider,
    research_id: operation.research_id ?? null,
    question_id: operation.question_id ?? null,
    arguments_sha256: null,
    provider_run_id: null,
    status: "unknown_outcome",
    provider_status: null,
    failure_reason: null,
    observed_at: null,
    usage: null,
    observation_error: null,
    report_sha256: null,
  };
}
