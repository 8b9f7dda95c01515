import { problemOf, UserError } from "../base/errors.ts";
import { type Context, createContext } from "../settings/context.ts";
import { FLAGS, type Job, type JobMessage, type WorkerMessage } from "../settings/workers.ts";
import { findTool } from "./catalogue.ts";

interface WorkerScope {
  onmessage: (event: MessageEvent<JobMessage>) => void;
  postMessage(message: WorkerMessage): void;
}

/** The other end of `Workers`: runs the job that the main thread sends. */
export function awaitJob(): void {
  const scope = self as unknown as WorkerScope;
  scope.onmessage = async ({ data: { job, caller, flags } }) => {
    const context = {
      ...createContext(),
      ...caller,
      signal: signalFrom(flags, FLAGS.signal),
      deadline: signalFrom(flags, FLAGS.deadline),
      progress: (progress: string): void => scope.postMessage({ progress }),
    };
    try {
      scope.postMessage({ json: JSON.stringify(await run(job, context)) });
    } catch (error) {
      scope.postMessage({ problem: problemOf(error) });
    }
  };
}

async function run({ kind, name, argument }: Job, context: Context): Promise<unknown> {
  await using _resources = context.resources;
  if (kind === "tool") return await (await findTool(name)).run(argument as never, context);
  const { IMPORTS } = await import("../library/live/jobs.ts");
  return await IMPORTS[name as keyof typeof IMPORTS](context, argument as string);
}

/** A signal for work that never yields. It reads a shared flag when asked, and fires no event. */
function signalFrom(flags: Int32Array, flag: number): AbortSignal {
  const isRaised = (): boolean => Atomics.load(flags, flag) === 1;
  return Object.defineProperties(new AbortController().signal, {
    aborted: { get: isRaised },
    throwIfAborted: {
      value(): void {
        if (isRaised()) throw new UserError("Cancelled; nothing was changed.");
      },
    },
  });
}
