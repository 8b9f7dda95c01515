/** Reads a plan's pages through the providers, a call's worth at a time. */
import { archiveReply } from "../../pages/save.ts";
import type { Context } from "../../settings/context.ts";
import { loadSettings } from "../../settings/settings.ts";
import { checkOfExtract } from "../../web/read/link_checks.ts";
import { readersFrom, readPages } from "../../web/read/waterfall.ts";
import type { PlannedPage } from "./plan.ts";
import type { Tally } from "./tally.ts";

const URLS_PER_CALL = 8;
const SILENT_BATCHES_IN_A_ROW = 3;

/** Gives a note for the user, if the providers stopped answering. */
export async function saveFromProviders(
  context: Context,
  root: string,
  pages: PlannedPage[],
  tally: Tally,
): Promise<string | undefined> {
  const readers = readersFrom(loadSettings(context));
  let trouble: string | undefined, silentBatches = 0;
  for (let at = 0; at < pages.length && !context.deadline.aborted; at += URLS_PER_CALL) {
    const reading = await readPages({ ...context, progress() {} }, {
      urls: pages.slice(at, at + URLS_PER_CALL).map(({ url }) => url),
      readers,
      onAttempt: (attempt) => attempt.reply && archiveReply(context, root, attempt),
    });
    const answered = reading.pages.filter((page) => page.extraction_status !== "request_failed");
    for (const page of answered) {
      tally.add(page.url, page.text === null ? "no_text" : "saved", checkOfExtract(page).status);
    }
    silentBatches = answered.length > 0 || context.deadline.aborted ? 0 : silentBatches + 1;
    if (silentBatches === 0) continue;
    const failures = reading.attempts.map((one) => `${one.provider}: ${one.failure?.error}`);
    trouble = `No provider answered. ${[...new Set(failures)].join(" ")}`;
    // One page that hangs silences its batch, and would end every run at the same place.
    const timedOut = reading.attempts.some(({ failure }) => failure?.error_kind === "timeout");
    if (!timedOut || silentBatches === SILENT_BATCHES_IN_A_ROW) break;
  }
  return trouble;
}
