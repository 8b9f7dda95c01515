import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import type { Claim } from "../../task/model.ts";
import type { Outline, QuestionSection } from "../outline.ts";
import type { Passages } from "../passages.ts";
import {
  badge,
  claimLink,
  claimLinks,
  prose,
  quotation,
  remark,
  row,
  subsection,
} from "./parts.ts";

export function answers(outline: Outline, passages: Passages): Fragment {
  return outline.topics.map((topic) => answer(topic, outline, passages));
}

/** The claims that are not shown beside an answer, or `null` if there are none. */
export function furtherFindings(outline: Outline, passages: Passages): Fragment {
  const groups = outline.topics.map(({ question, further }) =>
    subsection(question.question, further.map((claim) => finding(claim, outline, passages)))
  );
  return groups.some(Boolean) ? groups : null;
}

function answer(topic: QuestionSection, outline: Outline, passages: Passages): Markup {
  const { question, complete, leading, supporting } = topic;
  const { words } = outline;
  return html`
    <article class="answer" id="question-${question.id}">
      <h3>${question.question}</h3>
      ${!complete && row(badge(words.question[question.status], "warning"))}
      ${question.needs_revision && html`<p class="remark warning">${words.needsRevision}</p>`}
      ${question.answer ? prose(question.answer) : !question.gap && prose(words.noAnswer)}
      ${question.gap && remark(words.gap, question.gap, "warning")}
      ${leading.map((claim) => finding(claim, outline, passages))}
      ${claimLinks(words.alsoRestsOn, supporting)}
    </article>
  `;
}

function finding(claim: Claim, outline: Outline, passages: Passages): Markup {
  const { words } = outline;
  const standing = row(
    claimLink(claim.id),
    html`<span>${words.confidence[claim.confidence]}</span>`,
    claim.inference && badge(words.inference, "plain"),
    outline.isDisputed(claim) && html`<a href="#conflicts">${badge(words.disputed, "warning")}</a>`,
  );
  return html`
    <div class="claim ${claim.status}" id="${claim.id}">
      ${standing}
      ${prose(claim.statement)}
      ${claim.status === "retracted" && remark(words.retracted, claim.retraction ?? "", "bad")}
      ${claim.citations.map((citation) => quotation(citation, outline, passages))}
    </div>
  `;
}
