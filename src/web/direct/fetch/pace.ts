import PQueue from "p-queue";
import { LIMITS } from "../limits.ts";

const { setTimeout: sleep } = process.getBuiltinModule("node:timers/promises");

/** How long one read is willing to wait for its turn, and how urgent it is. */
export interface Patience {
  signal: AbortSignal;
  /** Of the requests that are waiting, the one with the highest goes first. */
  priority: number;
  /** The longest pause that it waits out. */
  waitSeconds: number;
}

/**
 * Spaces out the requests to all hosts. Each host gets one request at a time, with a pause after
 * it.
 */
export class Pace {
  readonly #requests = new PQueue({ concurrency: LIMITS.requestsAtOnce });
  readonly #hosts = new Map<string, HostPace>();

  /** A host is a name or an address, whatever the scheme and port. */
  of({ hostname }: URL): HostPace {
    return this.#hosts.getOrInsertComputed(hostname, () => new HostPace(this.#requests));
  }
}

class HostPace {
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #requests: PQueue;
  #gapSeconds = LIMITS.hostGapSeconds;
  /** The time of the next request, on the clock of `performance.now`. */
  #freeAt = 0;
  #refusalsInARow = 0;

  constructor(requests: PQueue) {
    this.#requests = requests;
  }

  /** Calls `send` in its turn, or gives `undefined` if the host wants too long a pause. */
  inTurn<Reply>(patience: Patience, send: () => Promise<Reply>): Promise<Reply | undefined> {
    const { signal, priority, waitSeconds } = patience;
    // The pause is waited out before one of the shared places is taken, so others can use it.
    return this.#queue.add(async () => {
      if (this.#freeAt - performance.now() > waitSeconds * 1000) return undefined;
      while (this.#freeAt > performance.now()) {
        await sleep(Math.ceil(this.#freeAt - performance.now()), undefined, { signal });
      }
      try {
        return await this.#requests.add(send, { signal, priority });
      } finally {
        this.pause(this.#gapSeconds);
      }
    }, { signal, priority });
  }

  pause(seconds: number): void {
    this.#freeAt = Math.max(this.#freeAt, performance.now() + seconds * 1000);
  }

  /** Takes note of a reply. Each 429 in a row doubles the pause, unless the host names one. */
  noteReply(status: number, retryAfterSeconds: number | undefined): void {
    this.#refusalsInARow = status === 429 ? this.#refusalsInARow + 1 : 0;
    this.pause(retryAfterSeconds ?? LIMITS.hostGapSeconds * 2 ** this.#refusalsInARow);
  }

  /** Keeps to a `Crawl-delay`. However long that is, a run still gets its first page. */
  slowTo(seconds: number): void {
    if (seconds <= this.#gapSeconds) return;
    this.#gapSeconds = seconds;
    this.pause(Math.min(seconds, LIMITS.waitSeconds.bulk));
  }
}
