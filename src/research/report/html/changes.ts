import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import { type ChangedItem, changeNotes } from "../changes.ts";
import type { Outline } from "../outline.ts";
import { claimLinks, prose, remark, row, subsection, webLink } from "./parts.ts";
import { article, heading } from "./rich_text.ts";

/** What is new since the earlier task, or `null` for a task that updates none. */
export function changes(outline: Outline): Fragment {
  const notes = changeNotes(outline);
  if (!notes) return null;
  const { words } = outline;
  const answers = notes.revised.map(({ question, earlier }) =>
    html`
      <div class="change">
        <h4><a href="#question-${question.id}">${heading(question.question, outline)}</a></h4>
        ${remark(words.earlierAnswer, article(earlier, outline), "plain")}
      </div>
    `
  );
  return [
    prose(notes.overview),
    notes.groups.map((group) =>
      subsection(group.heading, group.items.map((item) => page(item, outline)))
    ),
    subsection(words.revisedAnswers, answers),
  ];
}

function page({ url, title, standing, quoting, broken }: ChangedItem, outline: Outline): Markup {
  const { words } = outline;
  const facts = [standing && row(standing), claimLinks(words.quotedIn, quoting)];
  const losses = broken.map(({ id, statement }) => article(`${statement} [${id}]`, outline));
  return html`
    <div class="change">
      ${webLink(url, title)}
      <div class="row">${facts}</div>
      ${losses.length > 0 && remark(words.noLongerSays, losses, "bad")}
    </div>
  `;
}
