import { exists, removeTree } from "../../base/storage/files.ts";
import { readJsonFile, writeJsonFile } from "../../base/storage/json.ts";
import { isLocked } from "../../base/storage/lock.ts";
import type { Operation } from "./model.ts";
import type { Failures } from "./model/failures.ts";
import { addSource, type NewSource } from "./sources.ts";
import type { Task } from "./task.ts";

/** What came of an operation's requests. It is saved as a file before the state learns of it. */
export interface Outcome<Result = unknown> extends Failures {
  status: "ok" | "partial" | "error";
  sources: NewSource[];
  /** Null if the call was cancelled, or broke off. */
  result: Result | null;
}

/** The file that an operation keeps locked while it runs. */
export function lockPath(task: Task, operation: Operation): string {
  return task.path(`${operation.outcome_file}.lock`);
}

export function isRunning(task: Task, operation: Operation): boolean {
  return operation.status === "pending" && isLocked(lockPath(task, operation));
}

export function readOutcome<Result>(task: Task, operation: Operation): Outcome<Result> | undefined {
  return readJsonFile(task.path(operation.outcome_file!)) as Outcome<Result> | undefined;
}

export function saveOutcome(task: Task, operation: Operation, outcome: Outcome): void {
  writeJsonFile(task.path(operation.outcome_file!), outcome);
  applyOutcome(task, operation.id, outcome);
}

/** Completes the operations whose process died between saving an outcome and applying it. */
export function applySavedOutcomes(task: Task): void {
  for (const operation of task.read(() => task.pendingOperations())) {
    if (!exists(task.path(operation.outcome_file!)) || isRunning(task, operation)) continue;
    applyOutcome(task, operation.id, readOutcome(task, operation)!);
  }
}

/** Ends a pending operation, and frees its URLs for others to read. */
export function closeOperation(task: Task, pending: Operation, end: Partial<Operation>): Operation {
  for (const url of pending.urls ?? []) task.queue.release(url, pending.id);
  return task.operations.put(pending.id, { ...pending, ...end, finished_at: task.now() });
}

/**
 * Applies an outcome even if the task was finished meanwhile, since its requests are paid for and
 * their text must be kept.
 */
function applyOutcome(task: Task, id: string, outcome: Outcome): void {
  const { status, problems, failures, sources } = outcome;
  const operation = task.write(() => {
    const operation = task.operations.require(id);
    if (operation.status !== "pending") return operation;
    const source_ids = sources.map((source) => addSource(task, source).id);
    task.log(operation.kind, id, { status });
    return closeOperation(task, operation, { status, problems, failures, source_ids });
  });
  removeTree(lockPath(task, operation));
}
