import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import type { Conflict, Question } from "../../task/model.ts";
import type { Outline } from "../outline.ts";
import type { Passages } from "../passages.ts";
import { operationNote } from "../small_print.ts";
import { badge, claimLink, claimLinks, note, prose, remark, row, subsection } from "./parts.ts";
import { pageCard } from "./sources.ts";

/** All that went wrong or is left to do. It follows the answers, and none of it is folded away. */
export function openMatters(outline: Outline, passages: Passages): Fragment {
  const { words, data: { conflicts, conclusion } } = outline;
  const failed = outline.failedPages.map((page) => pageCard(page, outline, passages));
  const operations = outline.troubledOperations.map((at) => note(operationNote(at, words)));
  const parts = [
    subsection(words.workLeft, outline.workLeft.map(point)),
    subsection(words.gaps, outline.gaps.map((question) => gap(question, outline)), "gaps"),
    subsection(words.conflicts, conflicts.map((found) => conflict(found, outline)), "conflicts"),
    subsection(words.limitations, conclusion.limitations.map(point), "limitations"),
    subsection(words.failedPages, failed, "failed"),
    subsection(words.troubledOperations, operations, "operations"),
  ];
  return parts.some(Boolean) ? parts : prose(words.nothingOpen);
}

function point(text: string): Markup {
  return html`<div class="point">${prose(text)}</div>`;
}

function gap({ id, question, status, gap }: Question, { words }: Outline): Markup {
  return html`
    <div class="card warning">
      <h4><a href="#question-${id}">${question}</a></h4>
      ${prose(gap ?? words.question[status])}
    </div>
  `;
}

function conflict({ id, status, text, claim_ids, resolution }: Conflict, outline: Outline): Markup {
  const { words } = outline;
  const tone = status === "open" ? "warning" : "good";
  const sides = claim_ids.map((id) => outline.claim(id)).map(({ id, status, statement }) =>
    html`<li class="${status}">${claimLink(id)}${prose(statement)}</li>`
  );
  const settled = resolution && [
    remark(status === "open" ? words.earlierResolution : words.resolution, resolution.text, tone),
    claimLinks(words.restsOn, resolution.claim_ids),
  ];
  return html`
    <div class="card ${tone}" id="${id}">
      ${row(badge(words.conflict[status], tone), html`<span>${id}</span>`)}
      ${prose(text)}
      <ul class="sides">${sides}</ul>
      ${settled}
    </div>
  `;
}
