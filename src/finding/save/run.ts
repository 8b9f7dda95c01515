/** One run of `save`, from waiting for its turn to its last page. */
import { join } from "node:path";
import { argument, say, type Sentence } from "../../base/message.ts";
import { awaitLock } from "../../base/storage/lock.ts";
import { plural } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import { loadSettings } from "../../settings/settings.ts";
import { assertClaimable } from "../../settings/storage_rule.ts";
import { saveFromProviders } from "./from_providers.ts";
import { saveFromSites } from "./from_sites.ts";
import { saveArchivedCopies } from "./from_wayback.ts";
import type { Plan, SaveOptions } from "./plan.ts";
import { type SaveCounts, Tally } from "./tally.ts";

const PROGRESS_EVERY_MS = 500;

/** It has no counts while it waits for another run to end. */
export interface SaveReport extends Partial<SaveCounts> {
  status: "waiting" | "running" | "done" | "stopped";
  notes?: Sentence[];
}

export interface SaveJob extends SaveOptions {
  /** Called when it is this run's turn, so that what the run before has saved is left out. */
  plan(context: Context): Promise<Plan>;
}

/** Runs take turns, also across processes, since two at once would double the pace at every host. */
export async function takeTurn(context: Context): Promise<Disposable> {
  const path = join(context.locations.data, "stores", "save.lock");
  return (await awaitLock(path, Infinity, () => {
    context.signal.throwIfAborted();
    context.progress("Waiting for another run of save to end");
  }))!;
}

export class SaveRun {
  /** Rejects if the run could not go on, as on a full disk. */
  readonly ended: Promise<void>;
  /** Hears how far the run is. */
  onProgress?: (message: string) => void;
  readonly #stop = new AbortController();
  readonly #notes: Sentence[] = [];
  #status: SaveReport["status"] = "waiting";
  #tally?: Tally;

  /** The run outlives the call that started it, so it takes none of that call's signals. */
  constructor(context: Context, job: SaveJob) {
    const { signal } = this.#stop;
    const progress = (message: string): void => this.onProgress?.(message);
    this.ended = this.#run({ ...context, signal, deadline: signal, progress }, job)
      .catch((error) => {
        this.#status = "stopped";
        if (!signal.aborted) throw error;
      })
      .finally(() => {
        this.#tally?.end();
        this.#stop.abort();
      });
  }

  get report(): SaveReport {
    const notes = this.#notes.length > 0 ? [...this.#notes] : undefined;
    return { status: this.#status, ...this.#tally?.counts, notes };
  }

  /** Saves the pages that have arrived, and reads no more. */
  stop(): Promise<void> {
    this.#stop.abort();
    return this.ended;
  }

  async #run(context: Context, job: SaveJob): Promise<void> {
    const { archive, direct } = loadSettings(context);
    assertClaimable(archive.directory, "archive");
    using _turn = await takeTurn(context);
    this.#status = "running";
    const plan = await job.plan(context);
    const tally = this.#tally = new Tally(plan, job.via === "direct");
    // From here a stop is a deadline, which ends the reading and keeps what it has brought.
    const work = [{ ...context, signal: new AbortController().signal }, archive.directory] as const;

    let trouble: string | undefined;
    const ticker = setInterval(() => context.progress(tally.progress), PROGRESS_EVERY_MS);
    try {
      if (job.via === "providers") trouble = await saveFromProviders(...work, plan.pages, tally);
      else if (!await saveFromSites(...work, plan.pages, tally)) this.#noteSilence(tally.counts);
    } finally {
      clearInterval(ticker);
    }
    if (job.via === "direct" && direct.wayback) {
      trouble = await saveArchivedCopies(...work, plan.pages, tally);
    }
    if (trouble) this.#notes.push(trouble);
    if (plan.over_limit > 0) {
      this.#notes.push(
        say`${argument("limit")} left ${plural(plan.over_limit, "page")} for the next run.`,
      );
    }
    this.#status = context.signal.aborted || tally.counts.remaining > 0 ? "stopped" : "done";
  }

  #noteSilence({ no_text }: SaveCounts): void {
    if (no_text === 0) return;
    this.#notes.push("No site answered, so you may be offline. No link was marked dead for that.");
  }
}
