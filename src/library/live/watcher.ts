import { dirname } from "node:path";
import { messageOf } from "../../base/errors.ts";
import { realPath } from "../../base/storage/files.ts";
import type { Context } from "../../settings/context.ts";
import { listSources, type Source } from "../sources/registry.ts";
import { readIndex, writeLockPath } from "../sources/store.ts";
import { FileEvents } from "./file_events.ts";
import { declareWatching, type Freshness, freshnessFrom } from "./freshness.ts";
import { type Timings, USUAL_TIMINGS } from "./timings.ts";

export interface Monitor extends Timings {
  running: boolean;
  error: string | null;
}

export interface WatchOptions {
  timings?: Timings;
  /** Hears the result of every check of a live source. */
  onCheck?: (sourceId: string, freshness: Freshness) => void;
  /** Hears of a failure of the watching itself, once for as long as it lasts. */
  onFailure?: (message: string) => void;
}

/** Where the system will not report changes, they are looked for this often. */
const POLL_MS = 1000;
/** One save is a burst of events, and one check serves them all. */
const BURST_MS = 50;
/** A longer timer overflows, and fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Keeps every live source up to date, until it is disposed of. File events only say when to look:
 * a check decides what changed, so a missed event costs time and nothing else.
 */
export class Watcher implements AsyncDisposable {
  readonly #stopped = new AbortController();
  readonly #context: Context;
  readonly #events = new FileEvents(() => this.#wakeIn(BURST_MS));
  #options: WatchOptions = {};
  #loop?: Promise<void>;
  #presence?: Disposable;
  #error: string | null = null;
  #wakeAt = Infinity;
  #resume = (): void => {};

  constructor(context: Context) {
    this.#context = { ...context, signal: this.#stopped.signal, progress: () => {} };
  }

  get monitor(): Monitor {
    return { running: this.#loop !== undefined, ...this.#timings, error: this.#error };
  }

  get #timings(): Timings {
    return this.#options.timings ?? USUAL_TIMINGS;
  }

  start(options: WatchOptions = {}): void {
    this.#options = options;
    this.#loop ??= this.#run();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#stopped.abort();
    this.#wakeIn(0);
    await this.#loop;
    this.#events[Symbol.dispose]();
    this.#presence?.[Symbol.dispose]();
  }

  async #run(): Promise<void> {
    while (!this.#stopped.signal.aborted) {
      this.#wakeAt = Infinity;
      const known = this.#error;
      try {
        await this.#tick();
      } catch (error) {
        this.#error = messageOf(error);
      }
      if (this.#stopped.signal.aborted) return;
      if (this.#error !== null && this.#error !== known) this.#options.onFailure?.(this.#error);
      this.#wakeIn(Math.min(this.#timings.interval_seconds * 1000, LONGEST_TIMER_MS));
      while (performance.now() < this.#wakeAt) await this.#sleep();
    }
  }

  async #tick(): Promise<void> {
    const context = this.#context;
    const sources = readIndex(context, listSources).filter(({ mode }) => mode === "live");
    await this.#follow(sources);
    if (sources.length === 0) return;
    const { checkSource } = await import("./check.ts");
    for (const source of sources) {
      const check = await checkSource(context, source, this.#timings);
      if (check.dueAt !== undefined) this.#wakeIn(check.dueAt - context.now().getTime());
      this.#options.onCheck?.(source.source_id, freshnessFrom(check));
    }
  }

  async #follow(sources: Source[]): Promise<void> {
    const { data, database } = this.#context.locations;
    const paths = [realPath(writeLockPath(database))];
    try {
      for (const { input_path, input_kind } of sources) {
        const { followedPaths } = await import("../sync/stamp.ts");
        paths.push(...followedPaths(input_path, input_kind));
      }
      if (!this.#events.follow(paths, [data, dirname(realPath(database))])) this.#wakeIn(POLL_MS);
      if (sources.length > 0) this.#presence ??= declareWatching(database);
      this.#error = null;
    } catch (error) {
      this.#error = `Checking every second, since watching failed: ${messageOf(error)}`;
      this.#wakeIn(POLL_MS);
    }
  }

  #wakeIn(delayMs: number): void {
    const time = performance.now() + delayMs;
    if (time >= this.#wakeAt) return;
    this.#wakeAt = time;
    this.#resume();
  }

  /** Ends at the time to wake, or when that time is brought forward. */
  async #sleep(): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, Math.ceil(this.#wakeAt - performance.now()));
    this.#resume = resolve;
    await promise;
    clearTimeout(timer);
  }
}
