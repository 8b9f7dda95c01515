/** The records about sources and what they say. */
import { UserError } from "../../base/errors.ts";
import { hashJson } from "../../base/hash.ts";
import { Message, say, tool } from "../../base/message.ts";
import { closestPassage, findQuote } from "../../pages/quotes.ts";
import { reviewIssues } from "../checks/rules.ts";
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

export function addClaim(task: Task, { ref: _ref, ...fields }: Fields<"claim">): Claim {
  const most = Math.max(1000, 20 * task.inventory.count);
  if (task.claims.count >= most) {
    throw new UserError(
      `This task holds its limit of ${most} claims. Finish it, and start another.`,
    );
  }
  task.questions.require(fields.question_id);
  assertQuoted(task, fields.citations);
  return task.claims.add("c", { ...fields, status: "active", retraction: null });
}

export function retractClaim(task: Task, { claim_id, text }: Fields<"retraction">): Claim {
  const claim: Claim = { ...task.claims.require(claim_id), status: "retracted", retraction: text };
  task.claims.put(claim_id, claim);
  reopenUnsupported(task);
  return claim;
}

export function reviewEntry(task: Task, review: InventoryReview): InventoryReview {
  const { inventory_id, disposition, reason_code } = review;
  task.inventory.require(inventory_id);
  for (const id of review.question_ids) task.questions.require(id);
  for (const id of review.source_ids) task.sources.require(id);
  for (const id of review.claim_ids) task.claims.require(id);
  assertQuoted(task, review.citations);
  if ((disposition === "excluded") !== (reason_code !== undefined)) {
    throw new UserError(
      "An excluded entry, and no other, needs a reason_code: out_of_scope, non_content or " +
        "private. A page that could not be read is blocked.",
    );
  }
  const issues = disposition === "reviewed" ? reviewIssues(task, review) : [];
  if (issues.length > 0) throw new UserError(Message.join(issues.slice(0, 5), " "));
  task.reviews.put(inventory_id, review);
  updateStage(task, inventory_id);
  return review;
}

export function repeatsReview(task: Task, review: InventoryReview): boolean {
  return hashJson(task.reviews.find(review.inventory_id) ?? null) === hashJson(review);
}

function assertQuoted(task: Task, citations: Citation[]): void {
  for (const [index, { source_id, quote }] of citations.entries()) {
    const source = task.sources.require(source_id);
    if (source.review.verdict === "rejected") {
      throw new UserError(`Source ${source_id} is rejected and cannot be cited. Cite another.`);
    }
    const text = task.texts.require(source);
    if (findQuote(text, quote)) continue;
    const closest = closestPassage(text, quote);
    const cure = closest === undefined
      ? say`Nothing there is like it; read the text with ${tool("research_source")}.`
      : `Quote it exactly. The closest passage is: <<<${closest}>>>`;
    throw new UserError(
      say`The quote of citations[${index}] is not in the saved text of ${source_id}. ${cure}`,
    );
  }
}
