import { UserError } from "../../base/errors.ts";
import { hashJson } from "../../base/hash.ts";
import { Message, say } from "../../base/message.ts";
import { jsonBytes } from "../../base/results/paging.ts";
import type { Context } from "../../settings/context.ts";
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
import { Refs, UnknownRef } from "./refs.ts";
import { type Entry, type Fields, type Kind, parseEntry } from "./schema.ts";

/** Each checks its rules, makes the change, and gives the record as it now stands. */
const HANDLERS: { [K in Kind]: (task: Task, fields: Fields<K>) => object } = {
  source_review: reviewSource,
  claim: addClaim,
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
const MAX_REFUSAL_BYTES = 20_000;

export interface EntryResult {
  kind: Kind;
  id: string | null;
  recorded: object;
  replayed: boolean;
}

export interface BatchResult {
  count: number;
  results: SavedBatch["results"];
  replayed: boolean;
}

/** Checks one entry and records it. Our own entries have no `caller`. */
export function recordEntry(task: Task, value: unknown, caller?: Context): EntryResult {
  const entry = new Refs().resolve(parseEntry(value));
  const artifact = entry.kind === "external_run" && entry.fields.artifact_path;
  if (caller && artifact) assertMayHash(caller, task, artifact);
  return task.write(() => apply(task, entry));
}

/** Records entries in order, each seeing the earlier ones, and saves all of them or none. */
export function recordBatch(task: Task, values: unknown[], batchId?: string): BatchResult {
  const sha256 = hashJson(values);
  return task.write(() => {
    const earlier = batchId === undefined ? undefined : task.batches.find(batchId);
    if (earlier && earlier.sha256 !== sha256) {
      throw new UserError(`batch_id "${batchId}" was used for other entries. Choose a new one.`);
    }
    const results = earlier?.results ?? applyAll(task, values);
    if (batchId !== undefined && !earlier) {
      assertRoom(task, task.batches.count, "batch IDs");
      task.batches.put(batchId, { sha256, results });
    }
    return { count: results.length, results, replayed: earlier !== undefined };
  });
}

/** Goes on past a bad entry, so that one refusal names all that must be mended. */
function applyAll(task: Task, values: unknown[]): SavedBatch["results"] {
  task.assertActive();
  const refs = new Refs();
  const results: SavedBatch["results"] = [];
  const problems: Message[] = [];
  for (const [index, value] of values.entries()) {
    try {
      const entry = refs.resolve(parseEntry(value));
      if (SINGLE_ONLY.includes(entry.kind)) {
        throw new UserError(`Send ${entry.kind} alone, as entry, and not in a batch.`);
      }
      const { kind, id } = apply(task, entry);
      refs.define(entry, id!);
      results.push({ index, kind, id });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const followsFromEarlier = error instanceof UnknownRef && problems.length > 0;
      if (!followsFromEarlier) problems.push(say`entries[${index}]: ${error.sentence}`);
      if (jsonBytes(problems) > MAX_REFUSAL_BYTES) break;
    }
  }
  if (problems.length === 0) return results;
  const heading = "Nothing was saved. Mend and resend the batch.";
  throw new UserError(Message.join([heading, ...problems], "\n"));
}

function apply(task: Task, entry: Entry): EntryResult {
  const { kind } = entry;
  const replayed = kind === "inventory_review" && repeatsReview(task, entry.fields);
  if (kind !== "resume" && !replayed) task.assertActive();
  if (!replayed) assertRoom(task, task.events.count, "events");
  const recorded: { id?: string; inventory_id?: string } = handle(task, entry);
  const id = recorded.id ?? recorded.inventory_id ?? null;
  // A run's result is a file of its own.
  if (!replayed) task.log(kind, id, { ...entry.fields, result: undefined });
  return { kind, id, recorded, replayed };
}

function handle<K extends Kind>(task: Task, { kind, fields }: Entry<K>): object {
  return HANDLERS[kind](task, fields);
}

function assertRoom(task: Task, count: number, what: string): void {
  const most = Math.max(5000, 100 * task.inventory.count);
  if (count < most) return;
  throw new UserError(
    `This task holds its limit of ${most} ${what}. Finish it, and start another.`,
  );
}
