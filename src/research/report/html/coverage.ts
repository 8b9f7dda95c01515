import { type Fragment, html, type Markup } from "../../../base/text/markup.ts";
import { clip } from "../../../base/text/strings.ts";
import type { Outline } from "../outline.ts";
import { STANDINGS } from "../reported_pages.ts";
import { formatFraction, formatShare, metrics } from "../small_print.ts";
import { bar, legend } from "./opening.ts";
import { prose } from "./parts.ts";

const TOOLTIP_CHARACTERS = 100;

export function coverage(outline: Outline): Fragment {
  const { words, data } = outline;
  const rows = metrics(outline).map(({ label, metric }) =>
    html`
      <tr>
        <th scope="row">${label}</th>
        <td>${bar(metric.total || 1, html`<rect width="${metric.count}" height="1" />`)}</td>
        <td>${formatFraction(metric.count, metric.total)}</td>
        <td>${formatShare(metric)}</td>
      </tr>
    `
  );
  return [
    data.inventory.length > 0 ? picture(outline) : prose(words.noInventory),
    html`<table class="metrics">${rows}</table>`,
  ];
}

/** One square for each URL. All but a screened one, which has no card, lead to their URL. */
function picture(outline: Outline): Markup {
  const count = outline.data.inventory.length;
  const size = count <= 120 ? "large" : count <= 800 ? "medium" : count <= 3000 ? "small" : "tiny";
  const squares = STANDINGS.flatMap((standing) =>
    outline.pages.filter((page) => page.standing === standing).map(({ anchor, title, url }) => {
      if (standing === "screened") return html`<i></i>`;
      const name = clip(title ?? url, TOOLTIP_CHARACTERS);
      return html`<a class="square ${standing}" href="#${anchor}" title="${name}" tabindex="-1"></a>`;
    })
  );
  return html`
    <figure>
      <div class="squares ${size}" aria-hidden="true">${squares}</div>
      <figcaption>${legend(outline)}${outline.words.oneSquare}</figcaption>
    </figure>
  `;
}
