import { type Abridged, firstRows, fitValue } from "../../base/results/fit.ts";
import { jsonBytes } from "../../base/results/paging.ts";
import type { Context } from "../../settings/context.ts";
import { type Preview, type PreviewRequest, showPreviews } from "../reading/previews.ts";
import { briefOf, type BriefSource } from "../reading/shown.ts";
import type { Source } from "../task/model.ts";
import { readOutcome } from "../task/outcome.ts";
import type { QueuedEntry, Stage } from "../task/store/queue.ts";
import type { Task } from "../task/task.ts";
import { ARCHIVE_ERROR, type FetchReport } from "./evidence_saver.ts";
import { type Receipt, receiptOf } from "./lifecycle.ts";

const MOST_UNDECIDED_LISTED = 50;

export type FetchedSource = Abridged<Pick<Source, "id"> & Partial<Source & BriefSource & Preview>>;

/** A brief result says nothing of the attempts and the providers. */
export interface FetchResult
  extends Receipt, Partial<Omit<FetchReport, "best" | "unsaved_replies">> {
  sources: FetchedSource[];
  /** How many entries the same call would still find. */
  remaining_entries: number;
  /**
   * The entries that go to no provider and still need a decision. They are listed once no other
   * entry remains.
   */
  undecided_entries?: QueuedEntry[];
  undecided_total?: number;
  error_kind?: typeof ARCHIVE_ERROR;
  /** The file that holds the reply, if that could not be saved as evidence. */
  outcome_file?: string;
}

interface View extends PreviewRequest {
  operation_id: string;
  stage: Stage;
  replayed: boolean;
  detail?: "brief" | "full";
}

/** A fetch as its caller sees it, also on a replay. The texts take what room is left. */
export async function fetchResult(context: Context, task: Task, view: View): Promise<FetchResult> {
  const { result, best } = task.read(() => withoutTexts(task, view, context.pageBytes));
  const maxBytes = context.pageBytes - jsonBytes(result);
  const previews = await showPreviews(context, task, best, { ...view, maxBytes });
  const sources = result.sources.map((each) => ({ ...each, ...previews.get(each.id) }));
  return { ...result, sources };
}

/** `best` has the one source of each URL whose text is worth showing. */
function withoutTexts(
  task: Task,
  view: View,
  maxBytes: number,
): { result: FetchResult; best: Source[] } {
  const isBrief = view.detail === "brief";
  const operation = task.operations.find(view.operation_id);
  const report = operation && readOutcome<FetchReport>(task, operation)?.result;
  const remaining_entries = task.queue.waiting(view.stage);
  const head = {
    ...fitValue({
      ...receiptOf(task, operation, view.replayed),
      ...!isBrief && {
        attempts: report?.attempts ?? [],
        unresolved_urls: report?.unresolved_urls ?? [],
        remaining_providers: report?.remaining_providers ?? [],
        skipped_providers: report?.skipped_providers ?? [],
      },
    }, maxBytes / 4),
    out_of_time: report?.out_of_time,
    remaining_entries,
    ...remaining_entries === 0 && undecided(task, operation ? maxBytes / 8 : maxBytes / 2),
    ...report?.unsaved_replies.length &&
      { error_kind: ARCHIVE_ERROR, outcome_file: task.path(operation!.outcome_file!) } as const,
  };
  const sources = operation?.source_ids.map((id) => task.sources.require(id)) ?? [];
  const best = sources.filter((_source, at) => !report || report.best.includes(at));
  const described = isBrief
    ? best.map((source) => fitValue(briefOf(source), maxBytes * 0.4 / best.length))
    : describe(sources, best, maxBytes / 2);
  return { result: { ...head, sources: described }, best };
}

function undecided(task: Task, maxBytes: number): Partial<FetchResult> {
  const all = task.queue.undecided();
  const first = all.slice(0, MOST_UNDECIDED_LISTED).map((entry) => fitValue(entry, maxBytes / 4));
  return { undecided_entries: firstRows(first, maxBytes), undecided_total: all.length };
}

/** Where room is short, the attempts that lost to a better one are only named. */
function describe(sources: Source[], best: Source[], maxBytes: number): FetchedSource[] {
  if (jsonBytes(sources) <= maxBytes * 0.6) return sources;
  return sources.map((source) => {
    const { id, provider, extraction_status } = source;
    return best.includes(source)
      ? fitValue(source, maxBytes * 0.8 / best.length)
      : { id, provider, extraction_status, truncated: true };
  });
}
