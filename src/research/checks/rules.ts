/** The rules of evidence. Recording refuses what breaks them; coverage checks them afresh. */
import type { Sentence } from "../../base/message.ts";
import { findQuote } from "../../pages/quotes.ts";
import type { Citation, Claim, InventoryReview, Question, Source } from "../task/model.ts";
import type { Task } from "../task/task.ts";

/** A live claim is not retracted and cites no rejected source. */
export function whyNotLive(task: Task, claim: Claim): string | undefined {
  if (claim.status === "retracted") return `Claim ${claim.id} is retracted.`;
  const rejected = citedSources(task, claim).find(({ review }) => review.verdict === "rejected");
  return rejected && `Claim ${claim.id} cites the rejected source ${rejected.id}.`;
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
export function reviewIssues(task: Task, review: InventoryReview): Sentence[] {
  const { question_ids, source_ids, claim_ids, citations } = review;
  const unlisted = citations.filter(({ source_id }) => !source_ids.includes(source_id));
  return unique([
    question_ids.length === 0 && "A reviewed entry needs question_ids.",
    source_ids.length === 0 && "A reviewed entry needs source_ids.",
    claim_ids.length + citations.length === 0 && "A reviewed entry needs claim_ids or citations.",
    ...source_ids.map((id) => whyNotBacking(task, task.sources.require(id), review.inventory_id)),
    ...unlisted.map(({ source_id }) => `Source ${source_id} is cited, but not in source_ids.`),
    ...quoteIssues(task, citations),
    ...claim_ids.flatMap((id) => reviewClaimIssues(task, task.claims.require(id), review)),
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

function reviewClaimIssues(task: Task, claim: Claim, review: InventoryReview): Issue[] {
  const sources = citedSources(task, claim);
  return [
    ...claimIssues(task, claim),
    !review.question_ids.includes(claim.question_id) &&
    `Claim ${claim.id} belongs to question ${claim.question_id}, which is not in question_ids.`,
    !sources.some(({ id }) => review.source_ids.includes(id)) &&
    `Claim ${claim.id} cites none of source_ids.`,
    ...sources.map(whyNotAccepted),
  ];
}

function claimIssues(task: Task, claim: Claim): Issue[] {
  return [whyNotLive(task, claim), ...quoteIssues(task, claim.citations)];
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
