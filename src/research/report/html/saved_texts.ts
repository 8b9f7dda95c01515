import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import type { Outline } from "../outline.ts";
import type { TextView } from "../passages.ts";
import { dateOf } from "../small_print.ts";
import { factList, row, webLink } from "./parts.ts";
import { richText } from "./rich_text.ts";
import { reading } from "./sources.ts";

/**
 * A panel for each quoted text, hidden until a link targets one of its marks. Closing targets a
 * name that nothing has, which leaves the report scrolled where it was.
 */
export function savedTexts(outline: Outline): Fragment {
  return outline.passages.views.map((view) => panel(view, outline));
}

/** A quote may lie in many pieces, and a link can target only its first. These light up the rest. */
export function highlightStyles({ passages }: Outline): string {
  const most = passages.views.reduce((most, { quotes }) => Math.max(most, quotes), 1);
  const pieces = Array.from({ length: most }, (_, at) => `.text:has(.q${at}:target) .q${at}`);
  return `${pieces.join(",")} { background: var(--highlight); }`;
}

function panel({ source, text }: TextView, outline: Outline): Markup {
  const { words } = outline;
  const pages = outline.pagesOf(source);
  return html`
    <aside class="saved" aria-label="${words.files.text}">
      <a class="backdrop" href="#closed" tabindex="-1" aria-hidden="true"></a>
      <div class="panel">
        <div class="about">
          <h4>${pages[0]!.title ?? source.url}</h4>
          ${row(webLink(source.url), html`<span>${dateOf(source, outline)}</span>`)}
          ${factList(pages.flatMap((page) => page.origins))}
          ${reading(source, words)}
        </div>
        <div class="text rich">${richText(text, outline)}</div>
        <a class="close" href="#closed">${words.close}</a>
      </div>
    </aside>
  `;
}
