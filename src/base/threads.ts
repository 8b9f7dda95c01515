/** The entry points in the folder `workers/`, which lies beside the main module in every build. */
export type WorkerName = "fetch" | "sites" | "sandbox" | "model";

export function workerUrl(name: WorkerName): URL {
  const fromSource = import.meta.url.endsWith(".ts");
  return new URL(fromSource ? `../../workers/${name}.ts` : `workers/${name}.js`, import.meta.url);
}

/** A reply, and those of its parts that move to the other thread without a copy. */
export type Answer<Reply> = [reply: Reply, transfer?: Transferable[]];

/** Sends requests to a worker that calls {@link answerRequests}. Many can be under way at once. */
export class WorkerClient<Request, Reply> implements Disposable {
  readonly #worker: Worker;
  readonly #stopped = new AbortController();

  /** The worker has the named permissions and no others, and keeps them when this thread loses them. */
  constructor(entry: URL, permissions: Deno.PermissionOptionsObject) {
    this.#worker = new Worker(entry, { type: "module", deno: { permissions } });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#stopped.abort(new Error(`The worker ${entry} stopped: ${event.message}`));
    };
  }

  /** Aborting `signal` aborts the worker's signal too, if it has not replied yet. */
  async ask(request: Request, signal?: AbortSignal | null): Promise<Reply> {
    const ended = AbortSignal.any([this.#stopped.signal, ...signal ? [signal] : []]);
    ended.throwIfAborted();
    const { port1: ours, port2: theirs } = new MessageChannel();
    const { promise, resolve, reject } = Promise.withResolvers<Reply>();
    const abort = (): void => {
      ours.postMessage("abort");
      reject(ended.reason);
    };
    ended.addEventListener("abort", abort);
    ours.onmessage = ({ data }) => resolve(data);
    this.#worker.postMessage(request, [theirs]);
    try {
      return await promise;
    } finally {
      ended.removeEventListener("abort", abort);
      ours.close();
    }
  }

  [Symbol.dispose](): void {
    this.#stopped.abort();
    this.#worker.terminate();
  }
}

/** The worker's side of {@link WorkerClient}. `handle` reports a failure in its reply. */
export function answerRequests<Request, Reply>(
  handle: (request: Request, signal: AbortSignal) => Promise<Answer<Reply>>,
): void {
  self.addEventListener("message", async (event) => {
    const { data, ports: [port] } = event as MessageEvent<Request>;
    const caller = new AbortController();
    port!.onmessage = () => caller.abort();
    const [reply, transfer = []] = await handle(data, caller.signal);
    port!.postMessage(reply, transfer);
    port!.close();
  });
}
