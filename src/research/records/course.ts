/** The records about the course of the work: interruptions, the budget, and resuming. */
import { UserError } from "../../base/errors.ts";
import { randomHex } from "../../base/hash.ts";
import { say, tool } from "../../base/message.ts";
import { unlessMissing, writeAtomically } from "../../base/storage/files.ts";
import { writeJsonFile } from "../../base/storage/json.ts";
import type { Budget, EarlierReport, Operation } from "../task/model.ts";
import { closeOperation, isRunning } from "../task/outcome.ts";
import { REPORT_FILES } from "../task/store/schema.ts";
import type { Task } from "../task/task.ts";
import type { Fields } from "./schema.ts";

export function markInterrupted(task: Task, fields: Fields<"interruption">): Operation {
  const operation = task.operations.require(fields.operation_id);
  const { id, status } = operation;
  if (status !== "pending") {
    throw new UserError(`Operation ${id} is ${status}. Only a pending one needs this record.`);
  }
  if (isRunning(task, operation)) {
    throw new UserError(
      say`Operation ${id} is still running. Wait, and look with ${tool("research_status")}.`,
    );
  }
  return closeOperation(task, operation, { status: "unknown_outcome", problems: [fields.text] });
}

export function raiseBudget(task: Task, { budget: raised }: Fields<"budget">): Budget {
  const { budget } = task.state;
  const limits = Object.keys(raised) as (keyof Budget)[];
  if (limits.length === 0) {
    throw new UserError(`budget must name at least one of ${Object.keys(budget).join(", ")}.`);
  }
  const lowered = limits.find((limit) => raised[limit]! < budget[limit]);
  if (lowered) {
    throw new UserError(`${lowered} is ${budget[lowered]}, and can only be raised. Give more.`);
  }
  task.update({ budget: { ...budget, ...raised } });
  return task.state.budget;
}

/** Sets the reports and the state aside under new names, and makes the task active again. */
export function resume(task: Task, { text }: Fields<"resume">): EarlierReport {
  const { status, conclusion, earlier_reports } = task.state;
  if (status === "active") throw new UserError(`Task ${task.id} is active. Just continue it.`);
  if (status !== "incomplete") task.assertActive();

  const suffix = randomHex(12);
  const files: EarlierReport["files"] = { state: `state-${suffix}.json` };
  writeJsonFile(task.path(files.state!), wholeState(task));
  for (const [role, name] of Object.entries(REPORT_FILES)) {
    const content = unlessMissing(() => Deno.readFileSync(task.path(name)));
    if (!content) continue;
    const copy = files[role as keyof typeof REPORT_FILES] = name.replace(".", `-${suffix}.`);
    writeAtomically(task.path(copy), content);
  }
  const { finished_at } = conclusion!;
  const earlier = { finished_at, resumed_at: task.now(), reason: text, files };
  task.update({
    status: "active",
    conclusion: null,
    earlier_reports: [...earlier_reports, earlier],
  });
  return earlier;
}

// The state is saved as JSON. Copying its file would open a second handle, and closing that would
// release SQLite's lock.
function wholeState(task: Task): object {
  return {
    ...task.plan,
    ...task.state,
    questions: task.questions.all(),
    sources: task.sources.all(),
    claims: task.claims.all(),
    conflicts: task.conflicts.all(),
    inventory_reviews: task.reviews.all(),
    operations: task.operations.all(),
    external_runs: task.runs.all(),
    events: task.events.all(),
  };
}
