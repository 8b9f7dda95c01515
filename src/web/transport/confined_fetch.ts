import { type Answer, WorkerClient, workerUrl } from "../../base/threads.ts";

interface FetchRequest extends Pick<RequestInit, "method" | "redirect"> {
  url: string;
  headers: [string, string][];
  body?: ArrayBuffer;
}

type FetchReply =
  | { status: number; headers: [string, string][]; body: ReadableStream<Uint8Array> | null }
  | { error: unknown; refused: boolean };

/**
 * A `fetch` that runs in a new worker, which has no files and which the runtime holds to `hosts`.
 * Call it while this thread still has the network. The worker lasts as long as the process.
 */
export function confinedFetch(hosts: string[]): typeof fetch {
  const worker = new WorkerClient<FetchRequest, FetchReply>(workerUrl("fetch"), { net: hosts });
  return async (input, init) => {
    const request = new Request(input, init);
    const { url, method, redirect } = request;
    const body = request.body ? await request.arrayBuffer() : undefined;
    const signal = init?.signal ?? undefined;
    const reply = await worker
      .ask({ url, method, redirect, headers: [...request.headers], body }, signal);
    if ("error" in reply) {
      // An error of Deno's own loses its class on the way between threads.
      throw reply.refused ? new Deno.errors.NotCapable(String(reply.error)) : reply.error;
    }
    // The pipe lets the signal end a body that is still arriving, as it does with `fetch` itself.
    return new Response(reply.body?.pipeThrough(new TransformStream(), { signal }), reply);
  };
}

/** The worker's side of {@link confinedFetch}. */
export async function answerFetch(
  { url, ...init }: FetchRequest,
  signal: AbortSignal,
): Promise<Answer<FetchReply>> {
  try {
    const { status, headers, body } = await fetch(url, { ...init, signal });
    return [{ status, headers: [...headers], body }, body ? [body] : []];
  } catch (error) {
    return [{ error, refused: error instanceof Deno.errors.NotCapable }];
  }
}
