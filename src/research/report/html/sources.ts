import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import { clip, groupDigits } from "../../../base/text/strings.ts";
import type { Source } from "../../task/model.ts";
import { screeningNotes } from "../opening.ts";
import type { Outline } from "../outline.ts";
import type { ReportedPage, Standing } from "../reported_pages.ts";
import { cautions, sourceNote } from "../small_print.ts";
import type { Wording } from "../wording/english.ts";
import {
  badge,
  claimLinks,
  factList,
  note,
  prose,
  quotation,
  row,
  subsection,
  type Tone,
  webLink,
} from "./parts.ts";

const TITLE_CHARACTERS = 80;

const TONES: Record<Standing, Tone> = {
  reviewed: "good",
  unseen: "warning",
  screened: "plain",
  unreachable: "bad",
  excluded: "plain",
  blocked: "bad",
  unread: "warning",
};

export function sources(outline: Outline): Fragment {
  const groups = outline.pageGroups.map(({ heading, pages }) =>
    subsection(
      `${heading} · ${groupDigits(pages.length)}`,
      pages.map((page) => pageCard(page, outline)),
    )
  );
  const all = [...groups, screened(outline)];
  return all.some(Boolean) ? all : prose(outline.words.noSources);
}

function screened(outline: Outline): Fragment {
  const { words, screenedPages } = outline;
  const items = screenedPages
    .map(({ url, title }) => html`<li>${webLink(url, clip(title ?? url, TITLE_CHARACTERS))}</li>`);
  const reasons = screeningNotes(outline).map(({ text }) => prose(text));
  return items.length > 0 && subsection(`${words.screenedPages} · ${groupDigits(items.length)}`, [
    reasons,
    html`
      <details>
        <summary>${words.showPages}</summary>
        <ul>${items}</ul>
      </details>
    `,
  ]);
}

export function pageCard(page: ReportedPage, outline: Outline): Markup {
  const { words } = outline;
  const { standing, review } = page;
  const parts = [
    page.title && html`<h4>${page.title}</h4>`,
    row(
      standing && badge(words.standing[standing], TONES[standing]),
      ...page.remarks.map((remark) => badge(remark, "plain")),
      webLink(page.url),
    ),
    review?.text && prose(review.text),
    review?.citations.map((citation) => quotation(citation, outline)),
    claimLinks(words.quotedIn, outline.claimsQuoting(page)),
    factList(page.origins),
    page.lastTry && factList([[words.lastTry, page.lastTry]]),
    page.sources.map((source) => reading(source, words)),
  ];
  const look = page.failed ? "page card bad" : "page";
  return html`<article class="${look}" id="${page.anchor}">${parts}</article>`;
}

/** One try at reading a page. */
export function reading(source: Source, words: Wording): Markup {
  return note(
    sourceNote(source, words),
    ...cautions(source, words).map((caution) => badge(caution, "warning")),
    source.sha256 && html`<code title="SHA-256">${source.sha256}</code>`,
  );
}
