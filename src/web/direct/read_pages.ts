import PQueue from "p-queue";
import type { Context } from "../../settings/context.ts";
import { Robots } from "./fetch/robots.ts";
import { LIMITS } from "./limits.ts";
import type { Outcome, Target } from "./outcome.ts";
import type { Problem } from "./problems.ts";
import { Reader } from "./reader.ts";
import { carriesSecret } from "./secrets.ts";

/** Most hosts are in a pause at any moment, so many are needed to keep the requests going. */
const HOSTS_AT_ONCE = 256;

/** No request starts while this many pages wait for a parser, or for the caller. */
const BACKLOG = 8;

/**
 * Reads many URLs as a robot should, and gives one outcome for each, in the order in which they
 * end. Reading keeps step with the caller, so memory does not grow with the number of URLs. At
 * `context.deadline` the stream ends early; leaving the loop stops the run.
 */
export async function* readPages(
  context: Context,
  targets: Iterable<Target>,
): AsyncGenerator<Outcome> {
  const reader = new Reader(context);
  const robots = new Robots(reader.fetcher);
  const left = new AbortController();
  const signal = AbortSignal.any([context.signal, context.deadline, left.signal]);
  const outcomes = new TransformStream<Outcome, Outcome>({}, { highWaterMark: BACKLOG });
  const writer = outcomes.writable.getWriter();
  const ready = (): Promise<unknown> =>
    reader.parsers.hasFewerWaiting(BACKLOG).then(() => writer.ready);

  async function readHost(queue: Target[]): Promise<void> {
    for (const [done, target] of queue.entries()) {
      // The host with the most pages left decides when the run ends, so it goes first.
      const priority = queue.length - done;
      const patience = { signal, priority, waitSeconds: LIMITS.waitSeconds.bulk };
      const veto = (url: URL): Promise<Problem | undefined> => robots.veto(url, patience);
      await writer.write(
        carriesSecret(target.url)
          ? reader.unread(target.url, "secret")
          : await reader.read(target, { ...patience, veto, ready }),
      );
    }
  }

  const hosts = Map.groupBy(targets, ({ url }) => URL.parse(url)?.hostname);
  const longestFirst = [...hosts.values()].sort((a, b) => b.length - a.length);
  new PQueue({ concurrency: HOSTS_AT_ONCE })
    .addAll(longestFirst.map((queue) => () => signal.aborted ? undefined : readHost(queue)))
    .then(() => writer.close(), (error) => signal.aborted ? writer.close() : writer.abort(error))
    // Closing fails if the caller has left the loop, and then nobody is listening.
    .catch(() => {});
  try {
    for await (const outcome of outcomes.readable) {
      context.signal.throwIfAborted();
      yield outcome;
    }
    context.signal.throwIfAborted();
  } finally {
    left.abort();
  }
}
