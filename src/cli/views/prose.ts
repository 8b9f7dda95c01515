import { wrap } from "../../base/wrap.ts";
import { indent, lines, type Style } from "../style.ts";

/** Longer lines are hard to read, however wide the terminal is. */
const READING_COLUMNS = 88;

/** Unpainted text, broken between words and set in by `margin` columns. */
export function paragraph(text: string, style: Style, margin = 0): string {
  return indent(wrap(text, Math.min(style.columns, READING_COLUMNS) - margin), margin);
}

/** Labelled texts, each wrapped beside its label. Those without a text are left out. */
export function labelledParagraphs(
  style: Style,
  pairs: [label: string, text: string | false | null | undefined][],
): string {
  const given = pairs.filter((pair): pair is [string, string] => Boolean(pair[1]));
  const margin = Math.max(...given.map(([label]) => label.length)) + 2;
  return lines(
    ...given.map(([label, text]) =>
      style.dim(label.padEnd(margin)) + paragraph(text, style, margin).trimStart()
    ),
  );
}
