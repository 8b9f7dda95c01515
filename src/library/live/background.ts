import { UserError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import type { Locations } from "../../settings/locations.ts";
import type { JOBS } from "./jobs.ts";

export type JobName = keyof typeof JOBS;
type Argument<Name extends JobName> = Parameters<typeof JOBS[Name]>[1];
type Outcome<Name extends JobName> = Awaited<ReturnType<typeof JOBS[Name]>>;

export interface JobMessage {
  name: JobName;
  argument: unknown;
  locations: Locations;
  /** Set to 1 to cancel: a worker that is busy writing reads no messages. */
  cancelled: Int32Array;
}

export type WorkerMessage = { progress: string } | { result: unknown } | { error: string };

/** Runs a change to the library: on another thread if this process has other calls to answer. */
export async function runJob<Name extends JobName>(
  context: Context,
  name: Name,
  argument: Argument<Name>,
): Promise<Outcome<Name>> {
  const background = context.resources.find(Background);
  if (background) return await background.run(context, name, argument) as Outcome<Name>;
  const { JOBS } = await import("./jobs.ts");
  return await JOBS[name](context, argument as never) as Outcome<Name>;
}

/**
 * Gives each job a worker of its own, so that its memory goes back to the system when it ends. The
 * worker runs the program's main module, which is all that a single-file build has.
 */
export class Background implements Disposable {
  readonly #running = new Set<Int32Array>();

  async run(context: Context, name: JobName, argument: unknown): Promise<unknown> {
    context.signal.throwIfAborted();
    const worker = new Worker(Deno.mainModule, { type: "module" });
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    const cancel = (): void => void Atomics.store(cancelled, 0, 1);
    this.#running.add(cancelled);
    context.signal.addEventListener("abort", cancel);
    try {
      return await converse(
        worker,
        { name, argument, locations: context.locations, cancelled },
        context,
      );
    } finally {
      context.signal.removeEventListener("abort", cancel);
      this.#running.delete(cancelled);
      worker.terminate();
    }
  }

  [Symbol.dispose](): void {
    for (const cancelled of this.#running) Atomics.store(cancelled, 0, 1);
  }
}

function converse(worker: Worker, job: JobMessage, context: Context): Promise<unknown> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if ("progress" in data) context.progress(data.progress);
      else if ("result" in data) resolve(data.result);
      else reject(new UserError(data.error));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(`The sync stopped: ${event.message}`));
    };
    worker.postMessage(job);
  });
}
