import { messageOf, UserError } from "../../base/errors.ts";
import { createContext } from "../../settings/context.ts";
import type { JobMessage, WorkerMessage } from "./background.ts";
import { JOBS } from "./jobs.ts";

interface WorkerScope {
  onmessage: (event: MessageEvent<JobMessage>) => void;
  postMessage(message: WorkerMessage): void;
}

/** The other end of `Background`: runs the job that the main thread sends. */
export function awaitJob(): void {
  const scope = self as unknown as WorkerScope;
  scope.onmessage = async ({ data: { name, argument, locations, cancelled } }) => {
    const context = {
      ...createContext(),
      locations,
      signal: signalFrom(cancelled),
      progress: (progress: string): void => scope.postMessage({ progress }),
    };
    try {
      const result = await JOBS[name](context, argument as never)
        .finally(() => context.resources[Symbol.asyncDispose]());
      scope.postMessage({ result });
    } catch (error) {
      scope.postMessage({ error: messageOf(error) });
    }
  };
}

/** A signal for work that never yields: it reads the shared flag whenever it is asked. */
function signalFrom(cancelled: Int32Array): AbortSignal {
  return Object.assign(new AbortController().signal, {
    throwIfAborted(): void {
      if (Atomics.load(cancelled, 0)) throw new UserError("Cancelled; nothing was changed.");
    },
  });
}
