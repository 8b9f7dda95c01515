import { UserError } from "../../base/errors.ts";
import { hashJson } from "../../base/hash.ts";
import { Message, say, type Sentence, tool } from "../../base/message.ts";
import { jsonBytes } from "../../base/results/paging.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { plural } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import { loadSettings } from "../../settings/settings.ts";
import { followPrivacySettings } from "../task/entry_kind.ts";
import { holdsKind, PAGE_KINDS } from "../task/fields.ts";
import { assertMayHash } from "../task/hashed_files.ts";
import type { SavedBatch } from "../task/model.ts";
import type { Task } from "../task/task.ts";
import {
  addConflict,
  addQuestion,
  answerQuestion,
  noteGap,
  resolveConflict,
} from "./conclusions.ts";
import { markInterrupted, raiseBudget, resume } from "./course.ts";
import { addClaim, repeatsReview, retractClaim, reviewEntry, reviewSource } from "./evidence.ts";
import { noteExternalRun } from "./external_run.ts";
import { recordPage } from "./page.ts";
import { RefOfRefused, Refs } from "./refs.ts";
import { type Entry, type Fields, type Kind, parseEntry } from "./schema.ts";
import { recordScreening } from "./screening.ts";
import { recordUnreachable } from "./unreachable.ts";

/** What the records of `PAGE_KINDS` are checked against. */
interface Pages {
  index: Database;
  context: Context;
}

interface Recorded {
  id?: string;
  inventory_id?: string;
  claim_ids?: string[];
}

/** Each checks its rules, makes the change, and gives the record as it now stands. */
const HANDLERS: { [K in Kind]: (task: Task, fields: Fields<K>, pages?: Pages) => object } = {
  source_review: reviewSource,
  claim: addClaim,
  page: (task, fields, pages) => recordPage(task, fields, pages!.index),
  screening: (task, fields, pages) => recordScreening(task, fields, pages!.index, pages!.context),
  unreachable: (task, fields, pages) =>
    recordUnreachable(task, fields, pages!.index, pages!.context),
  retraction: retractClaim,
  answer: answerQuestion,
  gap: noteGap,
  question: addQuestion,
  conflict: addConflict,
  resolution: resolveConflict,
  inventory_review: reviewEntry,
  interruption: markInterrupted,
  external_run: noteExternalRun,
  budget: raiseBudget,
  resume,
};

/** These write files, which a refused batch could not take back. */
const SINGLE_ONLY: Kind[] = ["external_run", "resume"];
const MAX_REFUSAL_BYTES = 14_000;
const HOW_TO_MEND =
  "The other entries are saved, and their refs still work. Mend the refused ones and " +
  "send only those, under a new batch_id if you use one.";

export interface EntryResult {
  kind: Kind;
  id: string | null;
  recorded: object;
  replayed: boolean;
}

export interface BatchResult extends Omit<SavedBatch, "sha256"> {
  count: number;
  replayed: boolean;
  next_action?: Sentence;
}

/** Answers `research_record`. The index is opened only for the kinds that need it. */
export async function record(
  context: Context,
  task: Task,
  { entry, entries, batch_id }: { entry?: unknown; entries?: unknown[]; batch_id?: string },
): Promise<EntryResult | BatchResult> {
  const work = (pages?: Pages): EntryResult | BatchResult =>
    entries
      ? recordBatch(task, entries, batch_id, pages)
      : recordEntry(task, entry, context, pages);
  if (!holdsKind(entries ?? [entry], PAGE_KINDS)) return work();
  const { withAllTexts } = await import("../evidence_index.ts");
  task.write(() =>
    task.state.status === "active" && followPrivacySettings(loadSettings(context), task)
  );
  return await withAllTexts(context, (index) => work({ index, context }));
}

/** Checks one entry and records it. Our own entries have no `caller`. */
export function recordEntry(
  task: Task,
  value: unknown,
  caller?: Context,
  pages?: Pages,
): EntryResult {
  const entry = parseEntry(value);
  const artifact = entry.kind === "external_run" && entry.fields.artifact_path;
  if (caller && artifact) assertMayHash(caller, task, artifact);
  return task.write(() => apply(task, entry, new Refs(task), pages));
}

/**
 * Records entries in order, each seeing the earlier ones. A batch that holds any of `PAGE_KINDS`
 * keeps its good entries. Any other is saved whole or not at all, since programs written for the
 * older kinds answer a refusal by sending the whole batch again.
 */
function recordBatch(task: Task, values: unknown[], batchId?: string, pages?: Pages): BatchResult {
  const sha256 = hashJson(values);
  return task.write(() => {
    const earlier = batchId === undefined ? undefined : task.batches.find(batchId);
    if (earlier && earlier.sha256 !== sha256) {
      throw new UserError(`batch_id "${batchId}" was used for other entries. Choose a new one.`);
    }
    const { results, refused } = earlier ?? applyAll(task, values, pages);
    if (batchId !== undefined && !earlier) {
      assertRoom(task, task.batches.count, "batch IDs");
      task.batches.put(batchId, { sha256, results, refused });
    }
    return {
      count: results.length,
      results,
      replayed: earlier !== undefined,
      ...refused && { refused },
      ...pages && { next_action: refused ? HOW_TO_MEND : nextStep(task) },
    };
  });
}

/** Goes on past a bad entry, so that one answer names all that must be mended. */
function applyAll(task: Task, values: unknown[], pages?: Pages): Omit<SavedBatch, "sha256"> {
  task.assertActive();
  const refs = new Refs(task);
  const results: SavedBatch["results"] = [];
  const refusals: { index: number; error: UserError }[] = [];
  for (const [index, value] of values.entries()) {
    try {
      const entry = parseEntry(value);
      if (SINGLE_ONLY.includes(entry.kind)) {
        throw new UserError(`Send ${entry.kind} alone, as entry, and not in a batch.`);
      }
      const { kind, id, recorded } = task.attempt(() => apply(task, entry, refs, pages));
      results.push({ index, kind, id, ...PAGE_KINDS.includes(kind) && recorded });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refs.refuse(value, index);
      refusals.push({ index, error });
    }
  }
  if (refusals.length === 0) return { results };
  if (pages && results.length > 0) return { results, refused: explained(refusals) };
  const causes = explained(refusals.filter(({ error }) => !(error instanceof RefOfRefused)));
  const lines = causes.map(({ index, problem }) => say`entries[${index}]: ${problem}`);
  throw new UserError(
    Message.join(["Nothing was saved. Mend and resend the batch.", ...lines], "\n"),
  );
}

/** Every refused entry is named, and as many as there is room for are explained. */
function explained(
  refusals: { index: number; error: UserError }[],
): Required<SavedBatch>["refused"] {
  let bytes = 0;
  return refusals.map(({ index, error: { sentence } }) => {
    const hasRoom = bytes === 0 || bytes + jsonBytes(sentence) <= MAX_REFUSAL_BYTES;
    bytes += hasRoom ? jsonBytes(sentence) : 0;
    return { index, problem: hasRoom ? sentence : "Send it again to learn why." };
  });
}

function nextStep(task: Task): Sentence {
  const open = task.queue.countOpen();
  if (open > 0) {
    return `${
      plural(open, "entry is", "entries are")
    } still open. Record pages, a screening or unreachable.`;
  }
  const unanswered = task.questions.all().filter(({ status }) => status !== "answered");
  return unanswered.length > 0
    ? `Every entry is settled. Record an answer for ${unanswered.map(({ id }) => id).join(", ")}.`
    : say`Every entry is settled, and every question answered. Call ${tool("research_finish")}.`;
}

function apply(task: Task, given: Entry, refs: Refs, pages?: Pages): EntryResult {
  const entry = refs.resolve(given);
  const { kind } = entry;
  const replayed = kind === "inventory_review" && repeatsReview(task, entry.fields);
  if (kind !== "resume" && !replayed) task.assertActive();
  if (!replayed) assertRoom(task, task.events.count, "events");
  const recorded: Recorded = handle(task, entry, pages);
  const id = recorded.id ?? recorded.inventory_id ?? null;
  refs.define(entry, kind === "page" ? recorded.claim_ids! : [id!]);
  if (!replayed) task.log(kind, id, detailOf(entry));
  return { kind, id, recorded, replayed };
}

/**
 * What the task's history keeps of an entry. An external run's result is left out, since it is
 * saved as a file.
 */
function detailOf({ kind, fields }: Entry): object {
  return { ...kind === "claim" && { confidence: "medium" }, ...fields, result: undefined };
}

function handle<K extends Kind>(task: Task, { kind, fields }: Entry<K>, pages?: Pages): object {
  return HANDLERS[kind](task, fields, pages);
}

function assertRoom(task: Task, count: number, what: string): void {
  const most = Math.max(5000, 100 * task.inventory.count);
  if (count < most) return;
  throw new UserError(
    `This task holds its limit of ${most} ${what}. Finish it, and start another.`,
  );
}
