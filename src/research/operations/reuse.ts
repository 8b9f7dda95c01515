/** The part of a fetch that needs no network: the pages whose text is already saved. */
import type { Database } from "../../base/storage/sqlite.ts";
import { copyIntoTask } from "../reading/copy.ts";
import { type SavedCopy, savedCopyOf, sourcesFor } from "../reading/page_texts.ts";
import type { Operation } from "../task/model.ts";
import type { Outcome } from "../task/outcome.ts";
import type { Task } from "../task/task.ts";
import type { FetchReport } from "./evidence_saver.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

const NOTHING_SENT: Outcome<FetchReport> = {
  status: "ok",
  problems: [],
  failures: [],
  sources: [],
  result: {
    attempts: [],
    unresolved_urls: [],
    remaining_providers: [],
    skipped_providers: [],
    best: [],
    unsaved_replies: [],
  },
};

/**
 * The saved texts that are recent enough to use in place of a read. Excerpts, texts that an agent
 * supplied and texts that the task has rejected are not used.
 */
export function copiesToReuse(
  task: Task,
  index: Database,
  urls: string[],
  maxAgeDays: number,
): SavedCopy[] {
  const oldest = Date.parse(task.now()) - maxAgeDays * DAY_MS;
  return urls.flatMap((url) => savedCopyOf(index, url) ?? []).filter((copy) =>
    Date.parse(copy.retrieved_at) > oldest &&
    !copy.caveats.some((caveat) => caveat === "excerpts" || caveat === "supplied_by_agent") &&
    !sourcesFor(task, copy.url).some(({ sha256, review }) =>
      sha256 === copy.sha256 && review.verdict === "rejected"
    )
  );
}

/** Copies saved texts into the task, and adds them to what the reads of an operation brought. */
export function withCopies(
  task: Task,
  { id, question_id }: Operation,
  copies: SavedCopy[],
  read = NOTHING_SENT,
): Outcome<FetchReport> {
  const purpose = { operation_id: id, question_id: question_id! };
  const places = copies.map((_copy, at) => read.sources.length + at);
  return {
    ...read,
    status: read.status === "error" && copies.length > 0 ? "partial" : read.status,
    sources: [...read.sources, ...copies.map((copy) => copyIntoTask(task, copy, purpose))],
    result: { ...read.result!, best: [...read.result!.best, ...places] },
  };
}
