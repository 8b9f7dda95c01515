import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import { statedConfidence } from "../../task/claims.ts";
import type { Claim } from "../../task/model.ts";
import type { Outline, QuestionSection } from "../outline.ts";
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
import { article, heading } from "./rich_text.ts";

export function answers(outline: Outline): Fragment {
  return outline.topics.map((topic) => answer(topic, outline));
}

/** The claims that are not shown beside an answer, or `null` if there are none. */
export function furtherFindings(outline: Outline): Fragment {
  const groups = outline.topics.map(({ question, further }) =>
    subsection(heading(question.question, outline), further.map((claim) => finding(claim, outline)))
  );
  return groups.some(Boolean) ? groups : null;
}

function answer(topic: QuestionSection, outline: Outline): Markup {
  const { question, complete, leading, supporting } = topic;
  const { words } = outline;
  return html`
    <article class="answer" id="question-${question.id}">
      <h3>${heading(question.question, outline)}</h3>
      ${!complete && row(badge(words.question[question.status], "warning"))}
      ${question.needs_revision && html`<p class="remark warning">${words.needsRevision}</p>`}
      ${question.answer
        ? article(question.answer, outline)
        : !question.gap && prose(words.noAnswer)}
      ${question.gap && remark(words.gap, article(question.gap, outline), "warning")}
      ${leading.map((claim) => finding(claim, outline))}
      ${claimLinks(leading.length > 0 ? words.alsoRestsOn : words.restsOn, supporting)}
    </article>
  `;
}

function finding(claim: Claim, outline: Outline): Markup {
  const { words } = outline;
  const standing = row(
    claimLink(claim.id),
    statedConfidence(claim) && html`<span>${words.confidence[claim.confidence]}</span>`,
    claim.inference && badge(words.inference, "plain"),
    outline.isDisputed(claim) && html`<a href="#conflicts">${badge(words.disputed, "warning")}</a>`,
  );
  return html`
    <div class="claim ${claim.status}" id="${claim.id}">
      ${standing}
      ${article(claim.statement, outline)}
      ${claim.status === "retracted" &&
        remark(words.retracted, prose(claim.retraction ?? ""), "bad")}
      ${claim.citations.map((citation) => quotation(citation, outline))}
    </div>
  `;
}
