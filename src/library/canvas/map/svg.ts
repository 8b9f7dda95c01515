import { type Fragment, html, Markup } from "../../../base/text/markup.ts";
import type { Rectangle } from "../layout.ts";

export type Attributes = Record<string, string | number | false | undefined>;

export const CORNER_RADIUS = 14;

/** An SVG element. Values and children stay text; an attribute without a value is left out. */
export function element(name: string, attributes: Attributes, children?: Fragment): Markup {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== false && value !== undefined)
    .map(([key, value]) =>
      ` ${key}="${html`${typeof value === "number" ? round(value) : value}`}"`
    );
  const end = children === undefined ? "/>" : `>${html`${children}`}</${name}>`;
  return new Markup(`<${name}${written.join("")}${end}`);
}

export function box({ x, y, width, height }: Rectangle, paint: Attributes): Markup {
  return element("rect", { x, y, width, height, rx: CORNER_RADIUS, ...paint });
}

export function round(number: number): number {
  return Math.round(number * 100) / 100;
}
