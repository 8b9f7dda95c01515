import { UserError } from "../../base/errors.ts";
import { say, tool } from "../../base/message.ts";
import { pageOfText, type PageRequest } from "../../base/results/paging.ts";
import type { Context } from "../../settings/context.ts";
import { SERVICE } from "./access.ts";
import type { ServiceCitation } from "./citations.ts";
import { hasEnded } from "./ended.ts";
import { exchange, type ServiceCall } from "./exchange.ts";
import { type ObservationError, RunFolder, type ServiceRun } from "./run_folder.ts";
import {
  adviceWithoutId,
  RUN_UNAVAILABLE,
  type RunSummary,
  summarise,
  summariseSaved,
} from "./summary.ts";
import { mirrorInTask } from "./task_note.ts";

const MAX_CITATIONS = 100;

const RUN_ERRORS: Record<number, Pick<ObservationError, "error" | "error_kind">> = {
  404: { error_kind: "run_unavailable", error: String(RUN_UNAVAILABLE) },
  408: { error_kind: "result_pending", error: "The run is still working. Ask again later." },
};

export interface RunResult extends RunSummary {
  /** `null` until a report has been saved. */
  text: string | null;
  total_characters: number;
  next_offset: number | null;
  citations: ServiceCitation[];
  citation_count: number;
  citations_verified: false;
}

export async function runStatus(
  context: Context,
  externalId: string,
  refresh: boolean,
): Promise<RunSummary> {
  const folder = new RunFolder(context, externalId);
  if (!refresh) return recall(context, folder);
  return await ask(context, folder, "GET", SERVICE[folder.require().provider].statusPath);
}

export async function runResult(
  context: Context,
  externalId: string,
  { refresh, ...page }: PageRequest & { refresh: boolean },
): Promise<RunResult> {
  const folder = new RunFolder(context, externalId);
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

export async function cancelRun(context: Context, externalId: string): Promise<RunSummary> {
  const folder = new RunFolder(context, externalId);
  const run = folder.require();
  if (hasEnded(run)) return recall(context, folder);
  const { label, cancelPath } = SERVICE[run.provider];
  if (cancelPath) return await ask(context, folder, "POST", cancelPath);
  throw new UserError(
    say`${label} cannot cancel a run, so it goes on. Follow it with
      ${tool("research_service_status")}.`,
  );
}

/** The run as last saved. Its task may have been resumed since, and not have heard of its end. */
function recall(context: Context, folder: RunFolder): RunSummary {
  const run = folder.require();
  if (hasEnded(run)) mirrorInTask(context, run);
  return summariseSaved(folder);
}

/** Asks the service once about a run, and saves what it says. */
async function ask(
  context: Context,
  folder: RunFolder,
  method: ServiceCall["method"],
  pathOf: (runId: string) => string,
): Promise<RunSummary> {
  if (context.offline) throw new UserError("This server runs with --offline. Leave out refresh.");
  using _lock = await folder.lock();
  const known = folder.require();
  const run = await exchange(context, folder, known, {
    method,
    path: pathOf(providerRunId(known)),
  });
  const failure = run.observation_error;
  if (failure) run.observation_error = { ...failure, ...RUN_ERRORS[failure.http_status ?? 0] };
  folder.save(run);
  // A failed look is no news, and must not reopen a note that was closed by hand.
  if (!failure || hasEnded(run)) mirrorInTask(context, run);
  return summarise(folder, run);
}

function providerRunId(run: ServiceRun): string {
  if (run.provider_run_id !== null) return run.provider_run_id;
  throw new UserError(
    say`The service gave no ID for run ${run.external_id}. ${adviceWithoutId(run)}`,
  );
}
