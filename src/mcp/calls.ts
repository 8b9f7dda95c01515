import { errorFields } from "../base/errors.ts";
import { fitAnyhow } from "../base/results/fit.ts";
import { AGENT_PAGE_BYTES, type Context } from "../settings/context.ts";
import { callTool, type Tool } from "../tools/definition/tool.ts";

/** A tool has the last tenth of the time limit to put together what it has. */
const DEADLINE_SHARE = 0.9;
/** After this long, the same call is taken to be a new one, and is run again. */
const KEEP_OUTCOME_MS = 5 * 60_000;

export interface Outcome {
  result: object;
  failed: boolean;
}

/** The request that is waiting for a call. */
export type Caller = Pick<Context, "signal" | "progress">;

/** One run of a tool. It can outlast the request that started it. */
interface Work {
  outcome: Promise<Outcome>;
  cancel: AbortController;
  caller?: Caller;
  endedAt?: number;
}

/**
 * Runs an agent's calls, and answers each within the time limit. A call that takes longer goes on,
 * and the same call made again waits for its outcome instead of doing the work twice.
 */
export class Calls {
  readonly #running = new Set<Promise<Outcome>>();
  readonly #overdue = new Map<string, Work>();

  constructor(readonly context: Context, readonly limitSeconds: number) {}

  async answer(tool: Tool, args: Record<string, unknown>, caller: Caller): Promise<Outcome> {
    const key = JSON.stringify([tool.name, Object.keys(args).sort().map((at) => [at, args[at]])]);
    const earlier = this.#takeOverdue(key);
    const work = earlier ?? this.#start(tool, args, caller);
    const outcome = await this.#wait(work, caller);
    if (!outcome) {
      this.#overdue.set(key, work);
      return stillRunning(tool, this.limitSeconds);
    }
    if (!earlier) return outcome;
    return { ...outcome, result: { ...outcome.result, from_earlier_call: true } };
  }

  /** Settles when no work is left, and the last answer has been written. */
  async finish(): Promise<void> {
    do {
      await Promise.all(this.#running);
      await new Promise((resume) => setTimeout(resume));
    } while (this.#running.size > 0);
  }

  #takeOverdue(key: string): Work | undefined {
    for (const [other, { endedAt = Infinity }] of this.#overdue) {
      if (performance.now() - endedAt > KEEP_OUTCOME_MS) this.#overdue.delete(other);
    }
    const work = this.#overdue.get(key);
    this.#overdue.delete(key);
    return work;
  }

  #start(tool: Tool, args: unknown, caller: Caller): Work {
    const cancel = new AbortController();
    const outcome = Promise.resolve().then(() =>
      attempt(tool, args, {
        ...this.context,
        guarded: true,
        pageBytes: AGENT_PAGE_BYTES,
        signal: cancel.signal,
        deadline: AbortSignal.timeout(Math.round(this.limitSeconds * 1000 * DEADLINE_SHARE)),
        progress: (message) => work.caller?.progress(message),
      })
    ).finally(() => {
      work.endedAt = performance.now();
      this.#running.delete(outcome);
    });
    const work: Work = { outcome, cancel, caller };
    this.#running.add(outcome);
    return work;
  }

  /** The outcome, or nothing at the time limit. Until then the caller may follow and cancel it. */
  async #wait(work: Work, caller: Caller): Promise<Outcome | undefined> {
    const cancel = (): void => work.cancel.abort(caller.signal.reason);
    const timeUp = Promise.withResolvers<undefined>();
    const timer = setTimeout(() => timeUp.resolve(undefined), this.limitSeconds * 1000);
    work.caller = caller;
    if (caller.signal.aborted) cancel();
    caller.signal.addEventListener("abort", cancel);
    try {
      return await Promise.race([work.outcome, timeUp.promise]);
    } finally {
      clearTimeout(timer);
      caller.signal.removeEventListener("abort", cancel);
      work.caller = undefined;
    }
  }
}

async function attempt(tool: Tool, args: unknown, context: Context): Promise<Outcome> {
  try {
    const result = await callTool(tool, args, context);
    return { result, failed: tool.failed?.(result) ?? false };
  } catch (error) {
    const refusal = { tool: tool.name, ...errorFields(error) };
    return { result: fitAnyhow(refusal, context.pageBytes), failed: true };
  }
}

/**
 * The answer at the time limit. It counts as a failure, so that no program takes it for the tool's
 * result.
 */
function stillRunning({ name }: Tool, seconds: number): Outcome {
  const error =
    `${name} has not finished after ${seconds} s, and goes on while this server runs. ` +
    "Call it again with the same arguments to wait for its result; the work is not done twice.";
  return { result: { tool: name, error, still_running: true }, failed: true };
}
