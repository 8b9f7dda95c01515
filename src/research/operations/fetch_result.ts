import { type Abridged, firstRows, fitTexts, fitValue } from "../../base/results/fit.ts";
import { jsonBytes, type TextPage } from "../../base/results/paging.ts";
import { characterCount, sliceCharacters } from "../../base/text/strings.ts";
import { textAgeOf } from "../../web/read/text_age.ts";
import type { Source } from "../task/model.ts";
import { readOutcome } from "../task/outcome.ts";
import type { QueuedEntry, Stage } from "../task/store/queue.ts";
import type { Task } from "../task/task.ts";
import { ARCHIVE_ERROR, type FetchReport } from "./evidence_saver.ts";
import { type Receipt, receiptOf } from "./lifecycle.ts";

const MOST_UNDECIDED_LISTED = 50;
/** For `text`, `total_characters`, `next_offset` and `text_age`, apart from the text itself. */
const PREVIEW_FIELD_BYTES = 110;

type Preview = TextPage & { text_age?: string };
type BareSource = Pick<Source, "id" | "provider" | "extraction_status">;
export type FetchedSource = Abridged<BareSource & Partial<Source & Preview>>;

export interface FetchResult extends Receipt, Omit<FetchReport, "best" | "unsaved_replies"> {
  sources: FetchedSource[];
  /** How many entries the same call would still find. */
  remaining_entries: number;
  /** Once none is left: the entries that go to no provider and still need a decision. */
  undecided_entries?: QueuedEntry[];
  undecided_total?: number;
  error_kind?: typeof ARCHIVE_ERROR;
  /** Holds the reply, when it could not be saved as evidence. */
  outcome_file?: string;
}

interface View {
  operation_id: string;
  stage: Stage;
  replayed: boolean;
  preview_characters: number;
}

/** A fetch as its caller sees it, also on a replay. The texts take what room is left. */
export function fetchResult(task: Task, view: View, maxBytes: number): FetchResult {
  const operation = task.operations.find(view.operation_id);
  const report = operation && readOutcome<FetchReport>(task, operation)?.result;
  const remaining_entries = task.queue.waiting(view.stage);
  const head = {
    ...fitValue({
      ...receiptOf(task, operation, view.replayed),
      attempts: report?.attempts ?? [],
      unresolved_urls: report?.unresolved_urls ?? [],
      remaining_providers: report?.remaining_providers ?? [],
      skipped_providers: report?.skipped_providers ?? [],
    }, maxBytes / 4),
    out_of_time: report?.out_of_time,
    remaining_entries,
    ...remaining_entries === 0 && undecided(task, operation ? maxBytes / 8 : maxBytes / 2),
    ...report?.unsaved_replies.length &&
      { error_kind: ARCHIVE_ERROR, outcome_file: task.path(operation!.outcome_file!) } as const,
  };
  const sources = operation?.source_ids.map((id) => task.sources.require(id)) ?? [];
  const best = sources.filter((_source, at) => !report || report.best.includes(at));
  const described = describe(sources, best, maxBytes / 2);
  const room = maxBytes - jsonBytes(head) - jsonBytes(described);
  const previews = previewsOf(task, best, view.preview_characters, room);
  return { ...head, sources: described.map((each) => ({ ...each, ...previews.get(each.id) })) };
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

function previewsOf(
  task: Task,
  sources: Source[],
  characters: number,
  maxBytes: number,
): Map<string, Preview> {
  const readable = sources.flatMap((source) => {
    const whole = task.texts.read(source);
    return whole ? [{ id: source.id, whole, text_age: textAgeOf(source) }] : [];
  });
  const starts = fitTexts(
    readable.map(({ whole }) => sliceCharacters(whole, 0, characters)),
    maxBytes - readable.length * PREVIEW_FIELD_BYTES,
  );
  return new Map(readable.map(({ id, whole, text_age }, at) => {
    const text = starts[at]!;
    const next_offset = text.length < whole.length ? characterCount(text) : null;
    return [id, { text, total_characters: characterCount(whole), next_offset, text_age }];
  }));
}
