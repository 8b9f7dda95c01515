/**
 * The rules of evidence. A record that breaks them is refused, and measuring coverage checks them
 * again.
 */
import type { Sentence } from "../../base/message.ts";
import { findQuote } from "../../pages/quotes.ts";
import { byId, type ClaimNamer, questionsOf } from "../task/claims.ts";
import type { Citation, Claim, InventoryReview, Question, Source } from "../task/model.ts";
import type { Task } from "../task/task.ts";

/** Says why a claim is not live. A live claim is not retracted and cites no rejected source. */
export function whyNotLive(task: Task, claim: Claim, nameOf = byId): string | undefined {
  if (claim.status === "retracted") return `Claim ${nameOf(claim)} is retracted.`;
  const rejected = citedSources(task, claim).find(({ review }) => review.verdict === "rejected");
  return rejected && `Claim ${nameOf(claim)} cites the rejected source ${rejected.id}.`;
}

/** Why the saved text no longer bears out these quotes. */
export function quoteIssues(task: Task, citations: Citation[]): Sentence[] {
  return citations.flatMap(({ source_id, quote }): Sentence[] => {
    const source = task.sources.require(source_id);
    const text = task.texts.read(source);
    if (text === undefined) return [task.texts.whyUnreadable(source)];
    if (findQuote(text, quote)) return [];
    return [`A quote is not in the saved text of source ${source_id}.`];
  });
}

/** Why a question is not complete. */
export function questionIssues(task: Task, question: Question): Sentence[] {
  if (question.status !== "answered") return [`Question ${question.id} is ${question.status}.`];
  return unique(question.claim_ids.flatMap((id) => claimIssues(task, task.claims.require(id))));
}

/** Why a `reviewed` record is not a substantive review. */
export function reviewIssues(task: Task, review: InventoryReview, nameOf = byId): Sentence[] {
  const { question_ids, source_ids, claim_ids, citations, outcome } = review;
  // A page stays reviewed for as long as any of its claims stands.
  const claims = claim_ids.map((id) => task.claims.require(id))
    .filter(({ status }) => outcome === undefined || status === "active");
  const unlisted = citations.filter(({ source_id }) => !source_ids.includes(source_id));
  return unique([
    question_ids.length === 0 && "A reviewed entry needs question_ids.",
    source_ids.length === 0 && "A reviewed entry needs source_ids.",
    claims.length + citations.length === 0 && outcome !== "nothing_relevant" &&
    (outcome ? "Its claims are all retracted." : "A reviewed entry needs claim_ids or citations."),
    ...source_ids.map((id) => whyNotBacking(task, task.sources.require(id), review.inventory_id)),
    ...unlisted.map(({ source_id }) => `Source ${source_id} is cited, but not in source_ids.`),
    ...quoteIssues(task, citations),
    ...claims.flatMap((claim) => reviewClaimIssues(task, claim, review, nameOf)),
  ]);
}

type Issue = Sentence | false | undefined;

function whyNotBacking(task: Task, source: Source, entryId: string): Issue {
  if (source.evidence_kind === "external_report") {
    return `Source ${source.id} is an external report, which does not count as reading the page.`;
  }
  if (!source.inventory_ids.includes(entryId)) {
    return `Source ${source.id} is not a reading of the URL of ${entryId}.`;
  }
  return task.texts.isIntact(source) ? whyNotAccepted(source) : task.texts.whyUnreadable(source);
}

function reviewClaimIssues(
  task: Task,
  claim: Claim,
  review: InventoryReview,
  nameOf: ClaimNamer,
): Issue[] {
  const sources = citedSources(task, claim);
  const questions = questionsOf(claim);
  // One claim serves every entry that has the same text.
  const reviewedTexts = review.source_ids.map((id) => task.sources.require(id).sha256);
  return [
    ...claimIssues(task, claim, nameOf),
    !questions.some((id) => review.question_ids.includes(id)) &&
    `Claim ${nameOf(claim)} belongs to question ${
      questions.join(", ")
    }, which is not in question_ids.`,
    !sources.some(({ sha256 }) => reviewedTexts.includes(sha256)) &&
    `Claim ${nameOf(claim)} cites none of source_ids.`,
    ...sources.map(whyNotAccepted),
  ];
}

function claimIssues(task: Task, claim: Claim, nameOf = byId): Issue[] {
  return [whyNotLive(task, claim, nameOf), ...quoteIssues(task, claim.citations)];
}

function whyNotAccepted({ id, review: { verdict } }: Source): Issue {
  return verdict !== "accepted" &&
    `Source ${id} is ${verdict}; it needs an accepting source_review.`;
}

function citedSources(task: Task, claim: Claim): Source[] {
  return claim.citations.map(({ source_id }) => task.sources.require(source_id));
}

function unique(issues: Issue[]): Sentence[] {
  return [...new Map(issues.flatMap((issue) => issue ? [[String(issue), issue]] : [])).values()];
}
