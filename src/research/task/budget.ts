import { UserError } from "../../base/errors.ts";
import { say, type Sentence, tool } from "../../base/message.ts";
import { plural } from "../../base/text/strings.ts";
import { LARGEST_BUDGET } from "./fields.ts";
import type { Budget, FetchPlan, Usage } from "./model.ts";
import type { Task } from "./task.ts";

const DEFAULT_SEARCH_BUDGET = { max_search_calls: 16, max_rounds: 8 };
const DEFAULT_FETCH_LIMIT = 80;
const SPARE_FETCH_CALLS = 12;
const UNITS = ["search_calls", "fetch_calls", "rounds"] as const;

/**
 * A new task's limits. Too small a budget for the URLs that only a provider can read is reported,
 * and never trims the inventory.
 */
export function planBudget(
  urls: { all: number; forProviders: number },
  batchSize: number,
  given: Partial<Budget>,
): { budget: Budget; plan: FetchPlan } {
  const minimum = Math.ceil(urls.forProviders / batchSize);
  const limit = given.max_fetch_calls ??
    Math.min(DEFAULT_FETCH_LIMIT, Math.ceil(urls.all / batchSize) + SPARE_FETCH_CALLS);
  return {
    budget: { ...DEFAULT_SEARCH_BUDGET, ...given, max_fetch_calls: limit },
    plan: {
      selected_urls: urls.all,
      max_urls_per_call: batchSize,
      minimum_required: minimum,
      configured_limit: limit,
      default_limit: DEFAULT_FETCH_LIMIT,
      budget_source: given.max_fetch_calls === undefined ? "scope_default" : "explicit",
      call_shortfall: Math.max(0, minimum - limit),
      urls_beyond_capacity: Math.max(0, urls.forProviders - limit * batchSize),
    },
  };
}

export function remainingBudget({ state: { budget, usage } }: Task): Usage {
  return byUnit((unit) => budget[`max_${unit}`] - usage[unit]);
}

/** What the first reader needs to try every remaining entry once. Fallbacks may not spend it. */
export function callsForUntried(task: Task): number {
  return Math.ceil(task.queue.waiting("untried") / task.plan.initial_fetch_plan.max_urls_per_call);
}

/** Charges an operation for requests that it is about to send. A negative cost is a refund. */
export function charge(task: Task, operationId: string, cost: Partial<Usage>): void {
  const { usage } = task.state;
  const remaining = remainingBudget(task);
  for (const unit of UNITS) {
    const needed = cost[unit] ?? 0;
    if (needed <= remaining[unit]) continue;
    const noun = unit.replace("_", " ").slice(0, -1);
    throw new UserError(
      say`This needs ${plural(needed, noun)}, and the budget has ${remaining[unit]} left. Nothing
        was sent or charged. ${howToGoOn(task, unit, needed)}`,
    );
  }
  const plusCost = (before: Usage): Usage => byUnit((unit) => before[unit] + (cost[unit] ?? 0));
  const operation = task.operations.require(operationId);
  task.operations.put(operationId, { ...operation, charged: plusCost(operation.charged) });
  task.update({ usage: plusCost(usage) });
}

/** Proposes reads for all untried entries, so that one raise is enough. */
function howToGoOn(task: Task, unit: keyof Usage, needed: number): Sentence {
  const limit = `max_${unit}` as const;
  const [used, largest] = [task.state.usage[unit], LARGEST_BUDGET[limit]];
  if (used + needed > largest) return `${limit} cannot pass ${largest}. Finish with what there is.`;
  const wanted = unit === "fetch_calls" ? Math.max(needed, callsForUntried(task)) : needed;
  const raised = Math.min(largest, used + wanted);
  return say`Finish as incomplete, or raise the limit with ${tool("research_record")}:
    {"kind": "budget", "budget": {"${limit}": ${raised}}, "text": "why"}`;
}

function byUnit(count: (unit: keyof Usage) => number): Usage {
  return {
    search_calls: count("search_calls"),
    fetch_calls: count("fetch_calls"),
    rounds: count("rounds"),
  };
}
