import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import type { Citation } from "../../task/model.ts";
import type { Outline } from "../outline.ts";
import type { Fact } from "../reported_pages.ts";
import { cautions, dateOf, type LinkedFile, type Note } from "../small_print.ts";
import { richText } from "./rich_text.ts";

const BATCH_SIZE = 40;

export type Tone = "good" | "warning" | "bad" | "plain";

export function badge(text: string, tone: Tone): Markup {
  return html`<span class="badge ${tone}">${text}</span>`;
}

/** Text that we did not write, shown as plain text with its line breaks. */
export function prose(text: string): Markup {
  return html`<p class="prose">${text.trim()}</p>`;
}

export function remark(label: string, content: Fragment, tone: Tone): Markup {
  return html`<div class="remark ${tone}"><b>${label}</b>${content}</div>`;
}

/** A link to a web page. Any other scheme, such as `javascript:`, stays text. */
export function webLink(url: string, label = url): Markup {
  return /^https?:\/\//i.test(url)
    ? html`<a href="${url}">${label}</a>`
    : html`<span>${url}</span>`;
}

export function fileLink({ label, path }: LinkedFile): Markup {
  const target = path.split(/[\\/]/).map(encodeURIComponent).join("/");
  return html`<a class="file" href="${target}">${label}</a>`;
}

export function claimLink(id: string): Markup {
  return html`<a class="id" href="#${id}">${id}</a>`;
}

/** Links to claims after a label, or nothing where there are none. */
export function claimLinks(label: string, ids: string[]): Fragment {
  return ids.length > 0 && row(html`<span>${label}</span>`, ids.map(claimLink));
}

/** Small items in a row that wraps. */
export function row(...items: Fragment[]): Markup {
  return html`<p class="row">${items}</p>`;
}

export function factList(facts: Fact[]): Fragment {
  const pairs = facts.map(([label, value]) =>
    html`
      <dt>${label}</dt>
      <dd>${value}</dd>
    `
  );
  return facts.length > 0 && html`<dl>${pairs}</dl>`;
}

export function note({ particulars, text, files }: Note, ...more: Fragment[]): Markup {
  const heading = row(
    html`<span>${particulars.join(" · ")}</span>`,
    ...more,
    ...files.map(fileLink),
  );
  return html`<div class="note">${heading}${text && prose(text)}</div>`;
}

/** A heading and its content, or nothing where there is none. */
export function subsection(heading: Fragment, content: Fragment[], id?: string): Fragment {
  if (content.length === 0) return null;
  return [
    id ? html`<h3 id="${id}">${heading}</h3>` : html`<h3>${heading}</h3>`,
    inBatches(content),
  ];
}

/** The browser lays out a batch only as it nears the screen, so a long report opens quickly. */
function inBatches(items: Fragment[]): Fragment {
  const batches = Map.groupBy(items, (_item, at) => Math.floor(at / BATCH_SIZE));
  return [...batches].map(([at, batch]) =>
    at === 0 ? batch : html`<div class="batch">${batch}</div>`
  );
}

/** A quote that opens its place in the saved text, over the name of its source. */
export function quotation(citation: Citation, outline: Outline): Markup {
  const { words } = outline;
  const source = outline.source(citation.source_id);
  const page = outline.pagesOf(source)[0]!;
  const wording = richText(outline.passages.wordingOf(citation), outline);
  const anchor = outline.passages.anchorOf(citation);
  const site = URL.parse(source.url)?.hostname.replace(/^www\./, "");
  const quote = anchor
    ? html`<a class="quote" href="#${anchor}" title="${words.showInText}">${wording}</a>`
    : html`<span class="quote">${wording}</span>`;
  const attribution = row(
    html`<a href="#${page.anchor}">${page.title ?? source.url}</a>`,
    html`<span>${
      [page.title && site, dateOf(source, outline), source.id].filter(Boolean).join(" · ")
    }</span>`,
    ...cautions(source, words).map((caution) => badge(caution, "warning")),
  );
  return html`<blockquote class="${source.origin}">${quote}${attribution}</blockquote>`;
}
