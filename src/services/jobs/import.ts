import { UserError } from "../../base/errors.ts";
import { argument, say, tool } from "../../base/message.ts";
import { importEvidence } from "../../research/operations/import.ts";
import { openTask } from "../../research/task/locate.ts";
import type { Context } from "../../settings/context.ts";
import { SERVICE } from "./access.ts";
import { JobFolder } from "./job_folder.ts";
import { mirrorInTask } from "./task_note.ts";

export interface ImportRequest {
  external_id: string;
  operation_id: string;
  question_id?: string;
}

/** Adds a saved report to its task as one unreviewed source. No URL that it cites counts as read. */
export function importReport(
  context: Context,
  request: ImportRequest,
): ReturnType<typeof importEvidence> {
  const folder = new JobFolder(context, request.external_id);
  const job = folder.require();
  if (job.research_id === null) {
    throw new UserError(
      say`Run ${job.external_id} belongs to no task. Bind ${job.provider_run_id ?? "it"} to one
        with ${tool("research_service_attach")}.`,
    );
  }
  if (job.status !== "completed" || job.report_sha256 === null) {
    throw new UserError(
      say`Run ${job.external_id} has no saved report (it is ${job.status}). Call
        ${tool("research_service_result", { refresh: true })}.`,
    );
  }
  const question_id = request.question_id ?? job.question_id;
  if (question_id === null) {
    throw new UserError(say`The run has no question. Give ${argument("question_id")}.`);
  }

  mirrorInTask(context, job);
  using task = openTask(context, job.research_id);
  return importEvidence(task, {
    operation_id: request.operation_id,
    question_id,
    url: `${job.provider}:${job.provider_run_id}`,
    title: `${SERVICE[job.provider].label} research report`,
    text: folder.readReport(job.report_sha256).text,
    provenance: { kind: "external_report", provider: job.provider, run_id: job.provider_run_id! },
  });
}
