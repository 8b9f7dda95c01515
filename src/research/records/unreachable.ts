/** The `unreachable` record: it excludes the open entries that we tried to read and could not. */
import type { Database } from "../../base/storage/sqlite.ts";
import { type Link, linksOf } from "../../pages/store/links.ts";
import { isDoubtful } from "../../pages/store/saved_text.ts";
import type { Context } from "../../settings/context.ts";
import type { InventoryReview } from "../task/model.ts";
import type { Task } from "../task/task.ts";
import { saveReview } from "./evidence.ts";
import {
  type EntryFacts,
  entryFacts,
  openGroups,
  type RecordedExclusion,
  type WhyOpen,
} from "./open_entries.ts";
import type { Fields } from "./schema.ts";

type FailedRead = NonNullable<InventoryReview["failed_read"]>;

/** Sources without text that say nothing about the page: it was not sent, or could not be saved. */
const NOT_THE_PAGES_FAULT = ["withheld", "archive_error"];

export function recordUnreachable(
  task: Task,
  { text }: Fields<"unreachable">,
  index: Database,
  context: Context,
): RecordedExclusion {
  const open = entryFacts(task, index).filter(({ isOpen }) => isOpen);
  const failures = failedReads(context, open);
  // A dead link whose text was saved in time can still be read.
  const isLost = (entry: EntryFacts): boolean => failures.has(entry) && !hasSoundText(entry);
  const { lost = [], left = [] } = Object.groupBy(open, (entry) => isLost(entry) ? "lost" : "left");
  const { id } = task.exclusions.add("unreachable-", {
    kind: "unreachable",
    text,
    settled: lost.length,
  });
  for (const entry of lost) {
    saveReview(task, {
      inventory_id: entry.id,
      disposition: "excluded",
      reason_code: "unreachable",
      exclusion_id: id,
      failed_read: failures.get(entry),
    });
  }
  const why = (entry: EntryFacts): WhyOpen => entry.page ? "has_text" : whyNoText(entry, failures);
  return {
    id,
    settled: lost.length,
    still_open: openGroups(left.map((entry) => ({ entry, why: why(entry) }))),
  };
}

/** The entries whose last read failed, in this task or outside it. */
export function failedReads(context: Context, entries: EntryFacts[]): Map<EntryFacts, FailedRead> {
  const links = linksOf(context, entries.map(({ original_url }) => original_url));
  return new Map(entries.flatMap((entry, at) => {
    const failure = lastFailure(entry, links[at]);
    return failure ? [[entry, failure]] : [];
  }));
}

export function whyNoText(entry: EntryFacts, failures: Map<EntryFacts, FailedRead>): WhyOpen {
  if (failures.has(entry)) return "read_failed";
  return entry.url_kind === "web" ? "untried" : "not_web";
}

function lastFailure({ sources, url_kind }: EntryFacts, known?: Link): FailedRead | undefined {
  const own = sources.findLast(({ origin, saved_caveats, extraction_status }) =>
    origin === "fetched" && !saved_caveats && !NOT_THE_PAGES_FAULT.includes(extraction_status)
  );
  // A save skips a private URL without trying it.
  const link = known?.status === "skipped" && url_kind !== "web" ? undefined : known;
  if (link && (!own || link.checked_at >= own.retrieved_at)) {
    const code = link.http_status ? `HTTP ${link.http_status}` : link.problem ?? link.status;
    return link.read_failed ? { code, at: link.checked_at } : undefined;
  }
  return own?.sha256 === null ? { code: own.extraction_status, at: own.retrieved_at } : undefined;
}

function hasSoundText({ page, sources }: EntryFacts): boolean {
  return page !== undefined && !isDoubtful(page.caveats) &&
    !sources.some(({ sha256, review }) => sha256 === page.sha256 && review.verdict === "rejected");
}
