import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import { type ChangedItem, changeNotes } from "../changes.ts";
import type { Outline } from "../outline.ts";
import { claimLinks, prose, remark, row, subsection, webLink } from "./parts.ts";
import { article } from "./rich_text.ts";

/** What is new since the earlier task, or `null` for a task that updates none. */
export function changes(outline: Outline): Fragment {
  const notes = changeNotes(outline);
  if (!notes) return null;
  const { words } = outline;
  const answers = notes.revised.map(({ question, earlier }) =>
    html`
      <div class="change">
        <h4><a href="#question-${question.id}">${question.question}</a></h4>
        ${remark(words.earlierAnswer, article(earlier, outline), "plain")}
      </div>
    `
  );
  return [
    prose(notes.overview),
    notes.groups.map(({ heading, items }) => subsection(heading, items.map(page))),
    subsection(words.revisedAnswers, answers),
  ];
}

function page({ url, title, standing, claims }: ChangedItem): Markup {
  const facts = [
    standing && row(standing),
    claims.map(({ label, ids }) => claimLinks(label, ids)),
  ];
  return html`<div class="change">${webLink(url, title)}<div class="row">${facts}</div></div>`;
}
