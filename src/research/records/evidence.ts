/** The records about sources and what they say. */
import { UserError } from "../../base/errors.ts";
import { hashJson } from "../../base/hash.ts";
import { Message, say, tool } from "../../base/message.ts";
import { closestPassage, originalOf } from "../../pages/quotes.ts";
import { reviewIssues } from "../checks/rules.ts";
import { byRef } from "../task/claims.ts";
import type { Citation, Claim, InventoryReview, Source } from "../task/model.ts";
import { updateStage } from "../task/sources.ts";
import type { Task } from "../task/task.ts";
import { reopenUnsupported } from "./conclusions.ts";
import type { Fields } from "./schema.ts";

export function reviewSource(task: Task, fields: Fields<"source_review">): Source {
  const { source_id, verdict, text } = fields;
  const source = { ...task.sources.require(source_id), review: { verdict, text } };
  if (verdict === "accepted") task.texts.require(source);
  task.sources.put(source_id, source);
  for (const entryId of source.inventory_ids) updateStage(task, entryId);
  if (verdict === "rejected") reopenUnsupported(task);
  return source;
}

export function addClaim(task: Task, fields: Fields<"claim">): Claim {
  const { statement, confidence, inference, ref } = fields;
  const most = Math.max(1000, 20 * task.inventory.count);
  if (task.claims.count >= most) {
    throw new UserError(
      `This task holds its limit of ${most} claims. Finish it, and start another.`,
    );
  }
  const question_ids = questionsServed(task, fields);
  return task.claims.add("c", {
    question_id: question_ids[0]!,
    ...question_ids.length > 1 && { question_ids },
    statement,
    citations: asWritten(task, fields.citations),
    confidence: confidence ?? "medium",
    ...confidence && { confidence_stated: true },
    inference,
    ref,
    status: "active",
    retraction: null,
  });
}

/** In a task of one question, a claim need not name it. */
function questionsServed(
  task: Task,
  { question_id, question_ids = [] }: Fields<"claim">,
): string[] {
  const named = [...new Set([...question_id ? [question_id] : [], ...question_ids])];
  if (named.length > 0) return named.map((id) => task.questions.require(id).id);
  const all = task.questions.all().map(({ id }) => id);
  if (all.length === 1) return all;
  throw new UserError(`A claim needs question_ids: any of ${all.join(", ")}.`);
}

export function retractClaim(task: Task, { claim_id, text }: Fields<"retraction">): Claim {
  const claim: Claim = { ...task.claims.require(claim_id), status: "retracted", retraction: text };
  task.claims.put(claim_id, claim);
  reopenUnsupported(task);
  return claim;
}

export function reviewEntry(task: Task, given: InventoryReview): InventoryReview {
  const review = { ...given, citations: asWritten(task, given.citations) };
  const { inventory_id, disposition, reason_code } = review;
  task.inventory.require(inventory_id);
  for (const id of review.question_ids) task.questions.require(id);
  for (const id of review.source_ids) task.sources.require(id);
  for (const id of review.claim_ids) task.claims.require(id);
  if ((disposition === "excluded") !== (reason_code !== undefined)) {
    throw new UserError(
      "An excluded entry, and no other, needs a reason_code: out_of_scope, non_content or " +
        "private. A page that could not be read is blocked.",
    );
  }
  const issues = disposition === "reviewed" ? reviewIssues(task, review, byRef) : [];
  if (issues.length > 0) throw new UserError(Message.join(issues.slice(0, 5), " "));
  return saveReview(task, review);
}

/** Replaces an entry's review. The lists that `review` leaves out are empty. */
export function saveReview(
  task: Task,
  review: Partial<InventoryReview> & Pick<InventoryReview, "inventory_id" | "disposition">,
): InventoryReview {
  const { inventory_id, disposition } = review;
  const blank = { text: "", question_ids: [], source_ids: [], claim_ids: [], citations: [] };
  const saved = task.reviews.put(inventory_id, {
    ...{ inventory_id, disposition },
    ...blank,
    ...review,
  });
  updateStage(task, inventory_id);
  return saved;
}

export function repeatsReview(task: Task, review: InventoryReview): boolean {
  return hashJson(task.reviews.find(review.inventory_id) ?? null) === hashJson(review);
}

/** The citations with each quote as its source has it. */
function asWritten(task: Task, citations: Citation[]): Citation[] {
  return citations.map(({ source_id, quote }, index) => {
    const source = task.sources.require(source_id);
    if (source.review.verdict === "rejected") {
      throw new UserError(`Source ${source_id} is rejected and cannot be cited. Cite another.`);
    }
    const fault = `The quote of citations[${index}] is not in the saved text of ${source_id}.`;
    return { source_id, quote: requireQuote(task.texts.require(source), quote, fault) };
  });
}

/** A quote as the text has it. Otherwise a refusal, which states `fault` and then the cure. */
export function requireQuote(text: string, quote: string, fault: string): string {
  const original = originalOf(text, quote);
  if (original !== undefined) return original;
  const closest = closestPassage(text, quote);
  const cure = closest === undefined
    ? say`Nothing there is like it; read the text with ${tool("research_source")}.`
    : `Quote it exactly. The closest passage is: <<<${closest}>>>`;
  throw new UserError(say`${fault} ${cure}`);
}
