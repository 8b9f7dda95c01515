import { clip } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import {
  distinctPairs,
  type SearchResult,
  searchWeb,
  sendablePairs,
} from "../../web/search/search.ts";
import { type Failure, recordOf } from "../task/model/failures.ts";
import { type Outcome, readOutcome } from "../task/outcome.ts";
import type { Task } from "../task/task.ts";
import { Availability } from "./availability.ts";
import { admitFallback, type Receipt, receiptOf, refundUnsent, sendOnce } from "./lifecycle.ts";

export interface SearchRequest {
  operation_id: string;
  queries: { question_id: string; query: string }[];
  providers?: ProviderName[];
  limit_per_target: number;
}

export interface TaskSearchResult extends Receipt {
  result: SearchResult | null;
  /** The file that holds the whole result. */
  outcome_file: string;
}

/** Searches the web on a task's budget, with its questions as the targets. */
export async function searchForTask(
  context: Context,
  task: Task,
  request: SearchRequest,
): Promise<TaskSearchResult> {
  const pairs = distinctPairs(
    request.queries.map((each) => ({ ...each, target: each.question_id })),
  );
  const primary = request.providers ?? task.plan.providers;
  const fallback = request.providers ? [] : task.plan.search_fallback_providers;
  const availability = new Availability(context, "search");
  let paid: ProviderName[] = [];
  let obstacles: Failure[] = [];
  const { replayed } = await sendOnce(task, request, {
    plan() {
      for (const { target } of pairs) task.questions.require(target);
      const ready = [...primary, ...fallback].filter((name) => availability.isReady(name));
      if (ready.length === 0) throw availability.refusal([...primary, ...fallback]);
      paid = primary.filter((name) => ready.includes(name));
      obstacles = availability.obstacles(primary);
      return {
        kind: "search",
        queries: pairs.map(({ target, query }) => ({ question_id: target, query })),
        cost: { search_calls: sendablePairs(context, pairs).length * paid.length, rounds: 1 },
      };
    },
    async send(operation) {
      const result = await searchWeb(context, {
        pairs,
        primary,
        fallback,
        limit: request.limit_per_target,
        admit: ({ role, provider }) =>
          role === "primary" ? paid.includes(provider) : availability.isReady(provider) &&
            admitFallback(task, operation, { unit: "search_calls", cost: 1 }),
      });
      refundUnsent(task, operation, "search_calls", result.usage.tool_calls);
      return outcomeOf(result, obstacles);
    },
  });

  return task.read(() => {
    const operation = task.operations.require(request.operation_id);
    return {
      ...receiptOf(task, operation, replayed),
      result: readOutcome<SearchResult>(task, operation)?.result ?? null,
      outcome_file: task.path(operation.outcome_file!),
    };
  });
}

function outcomeOf(result: SearchResult, obstacles: Failure[]): Outcome<SearchResult> {
  const failures: Failure[] = [
    ...obstacles,
    ...result.batches.filter(({ status }) => status === "error")
      .map(({ provider, query, error_kind }): Failure => ({
        kind: "query_failed",
        provider,
        query: clip(query, 80),
        code: error_kind!,
      })),
    ...result.withheld_queries.map(({ target }): Failure => ({
      kind: "query_withheld",
      question_id: target,
    })),
  ];
  const ifAnswered = failures.length > 0 || result.out_of_time ? "partial" : "ok";
  const status = result.successful_provider_count > 0 ? ifAnswered : "error";
  return { status, ...recordOf(failures), sources: [], result };
}
