/** Answers `save_pages`. In a server a run goes on between calls, and the same call finds it again. */
import { UserError } from "../../base/errors.ts";
import { PROGRAM_NAME } from "../../base/program.ts";
import type { Context } from "../../settings/context.ts";
import { directSettings } from "../../web/direct/reader.ts";
import { untilDeadline } from "../../web/transport/deadline.ts";
import { type SaveJob, type SaveReport, SaveRun } from "./run.ts";

/** Providers may charge for each page, and a page may have misled the agent. */
const MOST_PAID_PAGES = 200;

const GOES_ON = "It goes on while this server runs. Repeat this call to wait for it.";

/** The runs whose end no caller has heard of yet, by the arguments that started them. */
class SaveRuns extends Map<string, SaveRun> implements AsyncDisposable {
  constructor() {
    super();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.allSettled(this.values().map((run) => run.stop()));
  }
}

/** Starts a run or joins it, and reports at its end or at the deadline. Cancelling stops the run. */
export async function savePages(context: Context, key: string, job: SaveJob): Promise<SaveReport> {
  const runs = context.resources.use(SaveRuns, context);
  if (job.via === "direct") directSettings(context);
  else if (context.guarded && job.limit! > MOST_PAID_PAGES) {
    throw new UserError(
      `An agent may have providers read at most ${MOST_PAID_PAGES} pages a run. For more, the user ` +
        `can run, in a terminal: ${PROGRAM_NAME} save --via providers --limit ${job.limit}`,
    );
  }
  const run = runs.getOrInsertComputed(key, () => new SaveRun(context, job));
  run.onProgress = context.progress;
  const hasEnded = await untilDeadline(context, Promise.allSettled([run.ended]));
  run.onProgress = undefined;
  if (!hasEnded && !context.signal.aborted) return { ...run.report, notes: [GOES_ON] };
  runs.delete(key);
  await run.stop();
  return run.report;
}
