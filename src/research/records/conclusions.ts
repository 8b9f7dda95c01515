/**
 * The records about questions and conflicts. They rest on claims, and are reopened when one of
 * those is no longer live.
 */
import { UserError } from "../../base/errors.ts";
import { whyNotLive } from "../checks/rules.ts";
import { byId, byRef, questionsOf } from "../task/claims.ts";
import { MAX_QUESTIONS } from "../task/fields.ts";
import type { Claim, Conflict, Question } from "../task/model.ts";
import type { Task } from "../task/task.ts";
import type { Fields } from "./schema.ts";

export function addQuestion(task: Task, { id, question }: Fields<"question">): Question {
  if (task.questions.find(id)) {
    throw new UserError(`There is a question "${id}" already. Choose another ID.`);
  }
  if (task.questions.count >= MAX_QUESTIONS) {
    throw new UserError(`A task has at most ${MAX_QUESTIONS} questions. Start another for more.`);
  }
  const blank = { answer: null, claim_ids: [], gap: null, needs_revision: false };
  return task.questions.put(id, { id, question, status: "open", ...blank });
}

export function answerQuestion(task: Task, fields: Fields<"answer">): Question {
  const { question_id, answer, claim_ids } = fields;
  const question = task.questions.require(question_id);
  if (claim_ids.length === 0) {
    throw new UserError(
      "An answer needs claim_ids, or claims cited in its text as [c1] or [@ref].",
    );
  }
  const foreign = liveClaims(task, claim_ids).find((claim) =>
    !questionsOf(claim).includes(question_id)
  );
  if (foreign) {
    throw new UserError(
      `Claim ${byRef(foreign)} belongs to question ${questionsOf(foreign).join(", ")}. ` +
        `Record a claim for ${question_id}, and answer with that.`,
    );
  }
  const answered = { answer, claim_ids, gap: null, needs_revision: false };
  return task.questions.put(question_id, { ...question, status: "answered", ...answered });
}

export function noteGap(task: Task, { question_id, text }: Fields<"gap">): Question {
  const question = task.questions.require(question_id);
  return task.questions.put(question_id, { ...question, status: "unresolved", gap: text });
}

export function addConflict(task: Task, { claim_ids, text, ref }: Fields<"conflict">): Conflict {
  for (const id of claim_ids) task.claims.require(id);
  return task.conflicts.add("x", { claim_ids, text, ref, status: "open", resolution: null });
}

export function resolveConflict(task: Task, fields: Fields<"resolution">): Conflict {
  const { conflict_id, ...resolution } = fields;
  const conflict = task.conflicts.require(conflict_id);
  liveClaims(task, resolution.claim_ids);
  return task.conflicts.put(conflict_id, { ...conflict, status: "resolved", resolution });
}

/** Reopens each question and conflict that was settled with a claim that is no longer live. */
export function reopenUnsupported(task: Task): void {
  for (const question of task.questions.all()) {
    const reason = !question.needs_revision && firstFallen(task, question.claim_ids);
    if (!reason) continue;
    const gap = question.gap ?? `${reason} The answer needs revision.`;
    task.questions.put(question.id, {
      ...question,
      status: "unresolved",
      gap,
      needs_revision: true,
    });
  }
  for (const conflict of task.conflicts.where("body ->> 'status' = 'resolved'")) {
    if (!firstFallen(task, conflict.resolution!.claim_ids)) continue;
    task.conflicts.put(conflict.id, { ...conflict, status: "open" });
  }
}

function liveClaims(task: Task, ids: string[]): Claim[] {
  const reason = firstFallen(task, ids, byRef);
  if (reason) throw new UserError(`${reason} Leave it out of claim_ids.`);
  return ids.map((id) => task.claims.require(id));
}

function firstFallen(task: Task, claimIds: string[], nameOf = byId): string | undefined {
  return claimIds.map((id) => whyNotLive(task, task.claims.require(id), nameOf)).find(Boolean);
}
