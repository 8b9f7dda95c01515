import { wrap } from "../../../base/text/wrap.ts";
import { type Definition, glossary, indent, type Style } from "../../terminal/style.ts";

/** Longer lines are hard to read, however wide the terminal is. */
const READING_COLUMNS = 88;

/** Unpainted text, broken between words and set in by `margin` columns. */
export function paragraph(text: string, style: Style, margin = 0): string {
  return indent(wrap(text, Math.min(style.columns, READING_COLUMNS) - margin), margin);
}

/** A warning in yellow, wrapped to the terminal's width. */
export function notice(text: string, style: Style): string {
  return style.yellow(wrap(text, style.columns));
}

/** A glossary at reading width, with dim labels. Those without a text are left out. */
export function details(style: Style, rows: Definition[]): string {
  return glossary(
    { ...style, columns: Math.min(style.columns, READING_COLUMNS) },
    rows.filter(([, text]) => text).map(([label, ...rest]) => [style.dim(label), ...rest]),
  );
}
