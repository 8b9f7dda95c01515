import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import type { Question } from "../../task/model.ts";
import type { Outline } from "../outline.ts";
import { operationNote } from "../small_print.ts";
import { note, prose, subsection } from "./parts.ts";
import { article, heading } from "./rich_text.ts";
import { pageCard } from "./sources.ts";

/** All that went wrong or is left to do. It follows the answers, and none of it is folded away. */
export function openMatters(outline: Outline): Fragment {
  const { words, data: { conclusion, earlier_limitations } } = outline;
  const failed = outline.failedPages.map((page) => pageCard(page, outline));
  const operations = outline.troubledOperations.map((at) => note(operationNote(at, words)));
  const point = (text: string): Markup => html`<div class="point">${article(text, outline)}</div>`;
  const limitations = [
    subsection(words.limitations, conclusion.limitations.map(point)),
    subsection(words.earlierLimitations, earlier_limitations.map(point)),
  ];
  const parts = [
    subsection(words.workLeft, outline.workLeft.map(point)),
    subsection(words.gaps, outline.gaps.map((question) => gap(question, outline)), "gaps"),
    limitations.some(Boolean) && html`<div id="limitations">${limitations}</div>`,
    subsection(words.failedPages, failed, "failed"),
    subsection(words.troubledOperations, operations, "operations"),
  ];
  return parts.some(Boolean) ? parts : prose(words.nothingOpen);
}

function gap({ id, question, status, gap }: Question, outline: Outline): Markup {
  return html`
    <div class="card warning">
      <h4><a href="#question-${id}">${heading(question, outline)}</a></h4>
      ${article(gap ?? outline.words.question[status], outline)}
    </div>
  `;
}
