import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import type { Outline } from "../outline.ts";
import type { Passage, Passages, TextView } from "../passages.ts";
import type { Wording } from "../wording/english.ts";
import { factList, row, webLink } from "./parts.ts";
import { reading } from "./sources.ts";

/**
 * A panel for each quoted text, hidden until a link targets one of its marks. Closing targets a
 * name that nothing has, which leaves the report scrolled where it was.
 */
export function savedTexts(outline: Outline, passages: Passages): Fragment {
  return passages.views.map((view) => panel(view, outline));
}

function panel({ source, passages }: TextView, outline: Outline): Markup {
  const { words } = outline;
  const pages = outline.pagesOf(source);
  const text = passages.map((passage) => passageMarkup(passage, words));
  return html`
    <aside class="saved" aria-label="${words.files.text}">
      <a class="backdrop" href="#closed" tabindex="-1" aria-hidden="true"></a>
      <div class="panel">
        <div class="about">
          <h4>${pages[0]!.title ?? source.url}</h4>
          ${row(webLink(source.url))}
          ${factList(pages.flatMap((page) => page.origins))}
          ${reading(source, words)}
        </div>
        <div class="text">${text}</div>
        <a class="close" href="#closed">${words.close}</a>
      </div>
    </aside>
  `;
}

function passageMarkup(passage: Passage, words: Wording): Fragment {
  switch (passage.kind) {
    case "text":
      return passage.text;
    case "quote":
      return html`<mark id="${passage.anchor}" tabindex="-1">${passage.text}</mark>`;
    case "omitted":
      return html`<span class="omitted">${words.omitted(passage.characters)}</span>`;
  }
}
