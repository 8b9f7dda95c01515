import { UserError } from "../../base/errors.ts";
import { sha256 } from "../../base/hash.ts";
import { writeAtomically } from "../../base/storage/files.ts";
import { hashArtifact } from "../task/hashed_files.ts";
import type { ExternalRun, HashedFile, RunStatus } from "../task/model.ts";
import type { Task } from "../task/task.ts";
import type { Fields } from "./schema.ts";

const UNOBSERVED: RunStatus[] = ["prepared", "pending", "unknown_outcome"];

/** Creates or updates the note of a run. A result or artifact stays until another replaces it. */
export function noteExternalRun(task: Task, fields: Fields<"external_run">): ExternalRun {
  const { result, artifact_path, ...note } = fields;
  const earlier = task.runs.find(note.id);
  if (earlier) assertSameRun(earlier, fields);
  return task.runs.put(note.id, {
    ...note,
    updated_at: task.now(),
    observed: earlier?.observed || !UNOBSERVED.includes(note.status),
    artifact: artifact_path ? hashArtifact(task, artifact_path) : earlier?.artifact ?? null,
    result: result ? saveResult(task, result) : earlier?.result ?? null,
  });
}

function assertSameRun(earlier: ExternalRun, update: Fields<"external_run">): void {
  const refuse = (reason: string): never => {
    throw new UserError(`External run ${earlier.id} ${reason}. Give another run an ID of its own.`);
  };
  if (update.provider !== earlier.provider) refuse(`belongs to ${earlier.provider}`);
  if (update.status === "prepared" && earlier.status !== "prepared") {
    refuse(`is ${earlier.status}, and cannot return to prepared`);
  }
  const learnsRealId = !earlier.observed && hasPlaceholder(earlier) && !hasPlaceholder(update);
  if (update.run_id !== earlier.run_id && !learnsRealId) refuse(`has the run_id ${earlier.run_id}`);
}

function hasPlaceholder({ id, run_id }: Pick<ExternalRun, "id" | "run_id">): boolean {
  return run_id === id || run_id.startsWith("local:");
}

function saveResult(task: Task, result: object): HashedFile {
  const content = JSON.stringify(result);
  const hash = sha256(content);
  const path = `external-runs/${hash}.json`;
  writeAtomically(task.path(path), content);
  return { path, sha256: hash };
}
