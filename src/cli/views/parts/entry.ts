import { fitLine, indent, lines, type Link, type Style, widthOf } from "../../terminal/style.ts";

/** The columns before an entry's text: two for its number, and a space. */
export const ENTRY_MARGIN = 3;

/** A page in a list, under the number that `open` takes. */
export function entry(style: Style, link: Link, heading: string, details: string): string {
  const number = `${String(style.number(link)).padStart(ENTRY_MARGIN - 1)} `;
  return lines(style.dim(number) + heading, indent(details, widthOf(number)));
}

/** A URL is shown whole, so that it can be copied. A bookmarklet or embedded file can fill screens. */
export function urlView(style: Style, url: string, paint = style.cyan): string {
  const isContent = /^(javascript|data):/i.test(url);
  const shown = isContent ? fitLine(style, url, ENTRY_MARGIN) : url.replace(/\s/g, " ");
  return style.link(url, paint(shown));
}

export function openedView({ opened: { url, title } }: { opened: Link }, style: Style): string {
  const heading = `${style.green("Opened")} ${style.bold(fitLine(style, title ?? "", 7))}`;
  return lines(heading.trimEnd(), urlView(style, url));
}
