/** HTML or SVG that is safe to insert as it is. Made by {@link html}. */
export class Markup {
  constructor(readonly source: string) {}

  toString(): string {
    return this.source;
  }
}

export type Fragment = Markup | string | number | false | null | undefined | Fragment[];

/**
 * A template for HTML and SVG in which every inserted string stays text.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(String(html`<b>${"<script>"}</b>`), "<b>&#60;script&#62;</b>");
 * ```
 */
export function html(template: TemplateStringsArray, ...fragments: Fragment[]): Markup {
  return new Markup(template.reduce((done, part, at) => done + render(fragments[at - 1]) + part));
}

// Control characters and non-characters make an SVG file ill-formed.
const NOT_XML = /(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

function render(fragment: Fragment): string {
  if (fragment instanceof Markup) return fragment.source;
  if (Array.isArray(fragment)) return fragment.map(render).join("");
  if (fragment === false || fragment === null || fragment === undefined) return "";
  return String(fragment).replace(NOT_XML, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
