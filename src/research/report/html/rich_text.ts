import { type Fragment, html, Markup } from "../../../base/text/markup.ts";
import { clip, oneLine } from "../../../base/text/strings.ts";
import type { Outline } from "../outline.ts";
import { type Element, parseHeading, type RichText } from "../rich_text/parse.ts";

const TOOLTIP_CHARACTERS = 200;

/** What the agent wrote, as formatted text. */
export function article(markdown: string, outline: Outline): Markup {
  return html`<div class="rich">${richText(outline.prose(markdown), outline)}</div>`;
}

/** A brief or a question. */
export function heading(text: string, outline: Outline): Markup {
  return html`${richText(parseHeading(text), outline)}`;
}

export function richText(text: RichText, outline: Outline): Fragment {
  return text.map((node) => typeof node === "string" ? node : element(node, outline));
}

function element(node: Element, outline: Outline): Fragment {
  const content = richText(node.children, outline);
  switch (node.kind) {
    case "span":
      return content;
    case "verbatim":
      return wrap("p", content, { class: "prose" });
    case "br":
    case "hr":
      return new Markup(`<${node.kind}>`);
    case "heading":
      // The report's own headings take the levels above these.
      return wrap(node.level <= 2 ? "h5" : "h6", content);
    case "ol":
      return wrap("ol", content, { start: node.start });
    case "th":
    case "td":
      return wrap(node.kind, content, { class: node.align });
    case "table":
      return wrap("div", wrap("table", content), { class: "scrolls" });
    case "link":
      return wrap("a", content, { href: node.url });
    case "claim":
      return citation(node.id, outline);
    case "mark": {
      const target = node.anchor && { id: node.anchor, tabindex: -1 };
      return wrap("mark", content, { class: `q${node.number}`, ...target });
    }
    case "omitted":
      return wrap("p", outline.words.omitted(node.characters), { class: "omitted" });
    default:
      return wrap(node.kind, content);
  }
}

/**
 * Opens the claim's first quote. A retracted claim leads to its card, which says why it was
 * retracted.
 */
function citation(id: string, outline: Outline): Markup {
  const { status, statement, citations: [first] } = outline.claim(id);
  const anchor = status === "active" && first && outline.passages.anchorOf(first);
  const title = clip(oneLine(statement), TOOLTIP_CHARACTERS);
  return wrap("a", id, { class: `cite ${status}`, href: `#${anchor || id}`, title });
}

/**
 * Builds an element without a template, because the formatter adds white space to templates, and
 * that would show in the text.
 */
function wrap(
  tag: string,
  content: Fragment,
  attributes: Record<string, string | number | undefined> = {},
): Markup {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${html`${value}`}"`).join("");
  return new Markup(`<${tag}${given}>${html`${content}`}</${tag}>`);
}
