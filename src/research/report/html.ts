import { sha256 } from "../../base/hash.ts";
import { html, Markup } from "../../base/text/markup.ts";
import { oneLine } from "../../base/text/strings.ts";
import { answers, furtherFindings } from "./html/answers.ts";
import { changes } from "./html/changes.ts";
import { coverage } from "./html/coverage.ts";
import { disagreements } from "./html/disagreements.ts";
import { method } from "./html/method.ts";
import { openMatters } from "./html/open_matters.ts";
import { opening } from "./html/opening.ts";
import { highlightStyles, savedTexts } from "./html/saved_texts.ts";
import { sources } from "./html/sources.ts";
import layoutStyles from "./html/styles/layout.css" with { type: "text" };
import partStyles from "./html/styles/parts.css" with { type: "text" };
import printStyles from "./html/styles/print.css" with { type: "text" };
import richTextStyles from "./html/styles/rich_text.css" with { type: "text" };
import savedTextStyles from "./html/styles/saved_text.css" with { type: "text" };
import themeStyles from "./html/styles/theme.css" with { type: "text" };
import type { Outline } from "./outline.ts";

/**
 * `report.html`: one file with no script. Its policy allows its own style sheet and nothing else,
 * so even a fault in escaping could not run or load anything.
 */
export function renderHtml(outline: Outline): string {
  const { words } = outline;
  const sections = Object.entries({
    answers: answers(outline),
    changes: changes(outline),
    conflicts: disagreements(outline),
    open: openMatters(outline),
    coverage: coverage(outline),
    findings: furtherFindings(outline),
    sources: sources(outline),
    method: method(outline),
  }).filter(([, body]) => body !== null)
    .map(([id, body]) => ({ id, body, title: words.sections[id as keyof typeof words.sections] }));

  const page = html`
    <html lang="${words.languageTag}">
      <head>${head(outline)}</head>
      <body>
        ${opening(outline)}
        <nav aria-label="${words.contents}">
          ${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}
        </nav>
        <main>
          ${sections.map(({ id, title, body }) =>
            html`<section id="${id}"><h2>${title}</h2>${body}</section>`
          )}
        </main>
        <footer>${words.caveat}</footer>
        ${savedTexts(outline)}
      </body>
    </html>
  `;
  return `<!DOCTYPE html>${page}\n`;
}

function head(outline: Outline): Markup {
  const sheets = [themeStyles, layoutStyles, partStyles, richTextStyles, savedTextStyles];
  const styles = oneLine([...sheets, highlightStyles(outline), printStyles].join(""));
  const hash = Uint8Array.fromHex(sha256(styles)).toBase64();
  const policy =
    `default-src 'none'; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'`;
  return html`
    <meta charset="utf-8">
    ${new Markup(`<meta http-equiv="Content-Security-Policy" content="${policy}">`)}
    <meta http-equiv="x-dns-prefetch-control" content="off">
    <meta name="referrer" content="no-referrer">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${outline.title}</title>
    ${new Markup(`<style>${styles}</style>`)}
  `;
}
