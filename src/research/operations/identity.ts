import { UserError } from "../../base/errors.ts";
import { hashJson } from "../../base/hash.ts";
import type { Operation } from "../task/model.ts";
import type { Task } from "../task/task.ts";

export interface OperationRequest {
  operation_id: string;
}

export type OperationDetails = Pick<Operation, "kind" | "queries" | "question_id" | "urls">;

/**
 * The operation that this very request made before, if any. Another request with the same ID is
 * refused.
 */
export function findReplay(task: Task, request: OperationRequest): Operation | undefined {
  const earlier = task.operations.find(request.operation_id);
  if (!earlier || earlier.arguments_sha256 === hashJson(request)) return earlier;
  throw new UserError(
    `operation_id "${earlier.id}" was used for a ${earlier.kind} with other arguments. Nothing ` +
      "was sent or charged. Repeat those arguments to see its outcome, or choose a new ID.",
  );
}

export function newOperation(
  task: Task,
  request: OperationRequest,
  details: OperationDetails,
): Operation {
  return {
    id: request.operation_id,
    ...details,
    status: "pending",
    started_at: task.now(),
    finished_at: null,
    charged: { search_calls: 0, fetch_calls: 0, rounds: 0 },
    source_ids: [],
    problems: [],
    arguments_sha256: hashJson(request),
    outcome_file: null,
  };
}
