import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import type { Claim, Conflict } from "../../task/model.ts";
import type { Outline } from "../outline.ts";
import { badge, claimLink, claimLinks, quotation, remark, row } from "./parts.ts";
import { article } from "./rich_text.ts";

/** Where sources disagree, with what each side says, or `null` if none do. */
export function disagreements(outline: Outline): Fragment {
  const { conflicts } = outline.data;
  return conflicts.length > 0 ? conflicts.map((conflict) => disagreement(conflict, outline)) : null;
}

function disagreement(conflict: Conflict, outline: Outline): Markup {
  const { id, status, text, claim_ids, resolution } = conflict;
  const { words } = outline;
  const tone = status === "open" ? "warning" : "good";
  const label = status === "open" ? words.earlierResolution : words.resolution;
  const settled = resolution && remark(
    label,
    [article(resolution.text, outline), claimLinks(words.restsOn, resolution.claim_ids)],
    tone,
  );
  return html`
    <article class="disagreement" id="${id}">
      ${row(badge(words.conflict[status], tone), html`<span>${id}</span>`)}
      ${article(text, outline)}
      <div class="sides">${claim_ids.map((id) => side(outline.claim(id), outline))}</div>
      ${settled}
    </article>
  `;
}

function side({ id, status, statement, citations: [first] }: Claim, outline: Outline): Markup {
  const parts = [
    row(claimLink(id)),
    article(statement, outline),
    first && quotation(first, outline),
  ];
  return html`<div class="side ${status}">${parts}</div>`;
}
