import { messageOf, UserError } from "../../base/errors.ts";
import { argument, say, type Sentence, tool } from "../../base/message.ts";
import { tryLock } from "../../base/storage/lock.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { charge, remainingBudget } from "../task/budget.ts";
import type { Operation, Usage } from "../task/model.ts";
import { recordOf } from "../task/model/failures.ts";
import { isRunning, lockPath, type Outcome, saveOutcome } from "../task/outcome.ts";
import type { NewSource } from "../task/sources.ts";
import type { Task } from "../task/task.ts";
import {
  findReplay,
  newOperation,
  type OperationDetails,
  type OperationRequest,
} from "./identity.ts";

type Plan = OperationDetails & { cost: Partial<Usage> };

export interface Steps {
  /** Lends the index of saved pages to `plan`, and takes it back before anything is sent. */
  withIndex?<Result>(work: (index: Database) => Result): Promise<Result>;
  /** Decides what to send, if anything, and what that costs, while no other process can. */
  plan(index?: Database): Plan | undefined;
  send(operation: Operation): Promise<Outcome>;
  /** What was already saved, should `send` be cancelled or break off. */
  salvage?(): NewSource[];
}

/** What every result of a search or a fetch starts with. */
export interface Receipt {
  status: Operation["status"];
  replayed: boolean;
  problems: string[];
  next_action?: Sentence;
  usage: Usage;
  remaining: Usage;
}

/**
 * Sends an operation at most once. It is recorded as pending and paid for before anything is sent,
 * so whenever the process dies, a repeat finds it and sends nothing.
 */
export async function sendOnce(
  task: Task,
  request: OperationRequest,
  steps: Steps,
): Promise<{ replayed: boolean }> {
  using locks = new DisposableStack();
  const record = (index?: Database): { replayed: boolean; operation?: Operation } =>
    task.write(() => {
      if (findReplay(task, request)) return { replayed: true };
      task.assertActive();
      const planned = steps.plan(index);
      return { replayed: false, operation: planned && begin(task, request, planned, locks) };
    });
  const { replayed, operation } = steps.withIndex ? await steps.withIndex(record) : record();
  if (!operation) return { replayed };
  const outcome = await steps.send(operation).catch((error) => {
    const failed = recordOf([{ kind: "broke_off", reason: messageOf(error) }]);
    const sources = steps.salvage?.() ?? [];
    saveOutcome(task, operation, { status: "error", ...failed, sources, result: null });
    throw error;
  });
  saveOutcome(task, operation, outcome);
  return { replayed };
}

function begin(
  task: Task,
  request: OperationRequest,
  { cost, ...details }: Plan,
  locks: DisposableStack,
): Operation {
  const id = request.operation_id;
  // The number keeps apart IDs that differ only in case, which some file systems do not.
  const outcome_file = `operations/${task.operations.count + 1}-${id}.json`;
  const operation = task.operations.put(id, {
    ...newOperation(task, request, details),
    outcome_file,
  });
  charge(task, id, cost);
  for (const url of operation.urls ?? []) task.queue.take(url, id);
  if (!locks.use(tryLock(lockPath(task, operation)))) {
    throw new UserError(
      say`${lockPath(task, operation)} is locked. Choose another ${argument("operation_id")}.`,
    );
  }
  return operation;
}

/** Charges for a fallback if that leaves `reserved` calls in the budget. */
export function admitFallback(
  task: Task,
  operation: Operation,
  price: { unit: keyof Usage; cost: number; reserved?: () => number },
): boolean {
  return task.write(() => {
    const spare = remainingBudget(task)[price.unit] - (price.reserved?.() ?? 0);
    if (task.state.status !== "active" || price.cost > spare) return false;
    charge(task, operation.id, { [price.unit]: price.cost });
    return true;
  });
}

/** Gives back what an operation was charged beyond the `sent` requests that really left. */
export function refundUnsent(
  task: Task,
  { id }: Operation,
  unit: "search_calls" | "fetch_calls",
  sent: number,
): void {
  task.write(() => {
    const { charged } = task.operations.require(id);
    if (charged[unit] <= sent) return;
    charge(task, id, { [unit]: sent - charged[unit], rounds: sent === 0 ? -charged.rounds : 0 });
  });
}

export function receiptOf(
  task: Task,
  operation: Operation | undefined,
  replayed: boolean,
): Receipt {
  return {
    status: operation?.status ?? "ok",
    replayed,
    problems: operation?.problems ?? [],
    next_action: operation && adviceOn(task, operation),
    usage: task.state.usage,
    remaining: remainingBudget(task),
  };
}

function adviceOn(task: Task, operation: Operation): Sentence | undefined {
  const { id, status } = operation;
  const again = say`To try again, use a new ${argument("operation_id")}.`;
  if (status === "unknown_outcome") {
    return say`It was interrupted, and is never sent again.
    ${again}`;
  }
  if (status !== "pending") return undefined;
  if (isRunning(task, operation)) return "It is still running. Repeat this call for its outcome.";
  return say`Its process died, and it is never sent again. Acknowledge that with
    ${tool("research_record")}: {"kind": "interruption", "operation_id": "${id}", "text": "why"}.
    ${again}`;
}
