import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import { groupDigits } from "../../../base/text/strings.ts";
import { changesLine } from "../changes.ts";
import type { Outline } from "../outline.ts";
import {
  cautionLines,
  outcomeLine,
  readingLine,
  type ScreeningNote,
  screeningNotes,
} from "../opening.ts";
import { formatTime } from "../small_print.ts";
import { remark, row } from "./parts.ts";
import { article, heading } from "./rich_text.ts";

/** What a reader sees first: how far to trust the report, its summary, and what is still open. */
export function opening(outline: Outline): Markup {
  const { words, data: { conclusion } } = outline;
  const cautions = cautionLines(outline).map((caution) => html`<li>${caution}</li>`);
  const changes = changesLine(outline);
  const isSound = conclusion.status === "completed" && cautions.length === 0;
  const concerns = outline.concerns
    .map(({ name, text }) => html`<li><a href="#${name}">${text}</a></li>`);
  return html`
    <header>
      ${row(html`<span>${words.report} · ${formatTime(conclusion.finished_at)}</span>`)}
      <h1>${heading(outline.title, outline)}</h1>
      <div class="tally">
        <p class="outcome ${isSound ? "good" : "warning"}">${outcomeLine(outline)}</p>
        ${tallyBar(outline)}
        ${[readingLine(outline), outline.suppliedQuotes].map((line) =>
          line && html`<p>${line}</p>`
        )}
        ${screeningNotes(outline).map(screening)}
        ${changes && html`<p><a href="#changes">${changes}</a></p>`}
      </div>
      ${cautions.length > 0 &&
        remark(words.readWithCare, html`<ul class="cautions">${cautions}</ul>`, "warning")}
      <div class="summary">${article(conclusion.summary, outline)}</div>
      ${concerns.length > 0 && html`<ul class="concerns">${concerns}</ul>`}
    </header>
  `;
}

function screening({ finding, queries }: ScreeningNote): Markup {
  return row(html`<span>${finding}</span>`, queries.map((query) => html`<kbd>${query}</kbd>`));
}

export function legend({ tally, words, data }: Outline): Markup {
  const keys = tally.map(({ standing, count }) => {
    const label = html`<b>${groupDigits(count)}</b> ${words.standing[standing]}`;
    return html`<span><i class="square ${standing}"></i>${label}</span>`;
  });
  const total = html`<b>${words.urls(data.inventory.length)}</b>`;
  return html`<div class="legend">${row(total, ...keys)}</div>`;
}

function tallyBar({ tally, data }: Outline): Fragment {
  let start = 0;
  const segments = tally.map(({ standing, count }) => {
    const x = (start += count) - count;
    return html`<rect class="${standing}" x="${x}" width="${count}" height="1" />`;
  });
  return data.inventory.length > 0 && bar(data.inventory.length, segments);
}

/** Drawn as SVG, since the page's policy allows no inline style to carry a width. */
export function bar(whole: number, segments: Fragment): Markup {
  return html`
    <svg class="bar" viewBox="0 0 ${whole} 1" preserveAspectRatio="none" aria-hidden="true">
      ${segments}
    </svg>
  `;
}
