import { type Problem, UserError } from "../base/errors.ts";
import type { Context } from "./context.ts";

/** Work for another thread: a heavy tool, or the import of a live source. It is plain data. */
export interface Job {
  kind: "tool" | "import";
  name: string;
  argument: unknown;
}

/** The flags that stand for a context's two signals, since a busy worker reads no messages. */
export const FLAGS = { signal: 0, deadline: 1 } as const;

export interface JobMessage {
  job: Job;
  caller: Pick<Context, "locations" | "guarded" | "offline" | "pageBytes">;
  flags: Int32Array;
}

export type WorkerMessage = { progress: string } | { json: string } | { problem: Problem };

/**
 * Keeps long work off the main thread of a process that has other calls to answer. Each job has a
 * worker of its own, so its memory goes back to the system when it ends. The worker runs the main
 * module, which is all that a single-file build has, and `tools/worker.ts` takes the job there.
 */
export class Workers implements Disposable {
  readonly #running = new Set<Int32Array>();
  readonly #lastInQueue = new Map<string, Promise<unknown>>();

  /** Runs a job after the earlier ones of the same name, so that their memory does not add up. */
  queue(context: Context, job: Job): Promise<unknown> {
    const earlier = this.#lastInQueue.get(job.name);
    const outcome = Promise.resolve(earlier).then(() => this.run(context, job));
    this.#lastInQueue.set(job.name, outcome.then(() => {}, () => {}));
    return outcome;
  }

  async run(context: Context, job: Job): Promise<unknown> {
    context.signal.throwIfAborted();
    using cleanups = new DisposableStack();
    const flags = new Int32Array(new SharedArrayBuffer(8));
    for (const name of ["signal", "deadline"] as const) {
      const raise = (): void => void Atomics.store(flags, FLAGS[name], 1);
      if (context[name].aborted) raise();
      context[name].addEventListener("abort", raise);
      cleanups.defer(() => context[name].removeEventListener("abort", raise));
    }
    this.#running.add(flags);
    cleanups.defer(() => this.#running.delete(flags));
    const worker = new Worker(Deno.mainModule, { type: "module" });
    cleanups.defer(() => worker.terminate());

    const { locations, guarded, offline, pageBytes, progress } = context;
    worker.postMessage(
      { job, caller: { locations, guarded, offline, pageBytes }, flags } satisfies JobMessage,
    );
    return await outcomeOf(worker, progress);
  }

  [Symbol.dispose](): void {
    for (const flags of this.#running) Atomics.store(flags, FLAGS.signal, 1);
  }
}

function outcomeOf(worker: Worker, progress: Context["progress"]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if ("progress" in data) progress(data.progress);
      else if ("json" in data) resolve(JSON.parse(data.json));
      else reject(UserError.from(data.problem));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(`The work stopped: ${event.message}`));
    };
  });
}
