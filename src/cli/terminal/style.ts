import { groupDigits, type Part } from "../../base/text/strings.ts";
import { clipToWidth, displayWidth } from "../../base/text/width.ts";
import { wrap } from "../../base/text/wrap.ts";

export { blocks, lines } from "../../base/text/strings.ts";

type Paint = (text: string) => string;

export interface Link {
  url: string;
  title?: string | null;
}

/** What a view draws with. */
export interface Style {
  columns: number;
  bold: Paint;
  dim: Paint;
  red: Paint;
  green: Paint;
  yellow: Paint;
  cyan: Paint;
  /** Highlights a match. */
  mark: Paint;
  /** Makes text a hyperlink, if the terminal has them and the URL is a web page's. */
  link(url: string, text: string): string;
  /** Gives a page the next number of the list that is being drawn. */
  number(link: Link): number;
}

/** An `http` or `https` URL in plain ASCII. Nothing else is safe to hand to a browser. */
export function webAddress(url: string): string | undefined {
  const parsed = URL.parse(url);
  return parsed && ["http:", "https:"].includes(parsed.protocol) ? parsed.href : undefined;
}

export function createStyle(colour: boolean, columns: number, hyperlinks = false): Style {
  let numbered = 0;
  const paint = (on: string, off: string): Paint => (text) =>
    colour && text ? `\x1b[${on}m${text}\x1b[${off}m` : text;
  return {
    columns,
    bold: paint("1", "22"),
    dim: paint("2", "22"),
    red: paint("31", "39"),
    green: paint("32", "39"),
    yellow: paint("33", "39"),
    cyan: paint("36", "39"),
    mark: paint("33;4", "39;24"),
    link(url, text): string {
      const address = hyperlinks && webAddress(url);
      return address ? `\x1b]8;;${address}\x1b\\${text}\x1b]8;;\x1b\\` : text;
    },
    number: () => ++numbered,
  };
}

// deno-lint-ignore no-control-regex
const COLOUR_OR_LINK = /\x1b\[[\d;]*m|\x1b\]8;;[^\x1b]*\x1b\\/g;

/** The columns that painted text takes. */
export function widthOf(cell: string): number {
  return displayWidth(cell.replace(COLOUR_OR_LINK, ""));
}

/** The lines that painted text takes, once the terminal has wrapped the long ones. */
export function heightOf({ columns }: Pick<Style, "columns">, text: string): number {
  return text.split("\n").reduce((sum, line) => sum + (Math.ceil(widthOf(line) / columns) || 1), 0);
}

export type Cell = string | number;

function cellText(cell: Cell): string {
  return Number.isInteger(cell) ? groupDigits(cell as number) : String(cell);
}

/** Aligned rows under an optional header. A column that holds numbers is set to the right. */
export function table(style: Style, header: string[] | null, rows: Cell[][]): string {
  const lines = [...header ? [header.map(style.dim)] : [], ...rows]
    .map((row) => row.map((cell) => cellText(cell).replace(/\s*[\n\t]\s*/g, " ")));
  const widths: number[] = [];
  for (const line of lines) {
    line.forEach((cell, at) => widths[at] = Math.max(widths[at] ?? 0, widthOf(cell)));
  }
  const numeric = widths.map((_width, at) => rows.some((row) => typeof row[at] === "number"));
  return lines.map((line) =>
    line.map((cell, at) => {
      const padding = " ".repeat(widths[at]! - widthOf(cell));
      return numeric[at] ? padding + cell : cell + padding;
    }).join("  ").trimEnd()
  ).join("\n");
}

const NARROWEST_TEXT = 24;

/** Unpainted text that wraps to the right of `lead`. */
export function hanging(style: Style, lead: string, text: string): string {
  const margin = widthOf(lead);
  const wrapped = wrap(text, Math.max(NARROWEST_TEXT, style.columns - margin));
  return (lead + indent(wrapped, margin).trimStart()).trimEnd();
}

/** A term and its unpainted text. A text that is one path is kept `whole`, whatever it holds. */
export type Definition = [term: string, text: Part, layout?: "whole"];

/** Terms, each beside its text in one column. */
export function glossary(style: Style, rows: Definition[]): string {
  const margin = Math.max(...rows.map(([term]) => widthOf(term))) + 2;
  return rows.map(([term, text, layout]) => {
    const lead = term + " ".repeat(margin - widthOf(term));
    return layout === "whole" ? lead + text : hanging(style, lead, text || "");
  }).join("\n");
}

/** Labelled values, one a line. Those without a value are left out. */
export function facts(style: Style, pairs: [string, Cell | null | undefined][]): string {
  const given = pairs.filter(([, value]) => value !== undefined && value !== null && value !== "");
  return table(style, null, given.map(([label, value]) => [style.dim(label), String(value)]));
}

/** Unpainted text on one line that leaves `reserved` columns of the terminal free. */
export function fitLine(style: Style, text: string, reserved = 0): string {
  return clipToWidth(text.replace(/\s+/g, " "), Math.max(20, style.columns - reserved));
}

/** A horizontal bar for `part` of `whole`: full only for all, and empty only for none. */
export function bar(style: Style, part: number, whole: number, width = 20): string {
  const filled = part > 0 ? Math.max(1, Math.floor(width * Math.min(1, part / whole))) : 0;
  return style.cyan("█".repeat(filled)) + style.dim("░".repeat(width - filled));
}

/** Says how to reach the next page, if there is one. */
export function morePages(style: Style, page: { next_offset: number | null }): string {
  if (page.next_offset === null) return "";
  // Only a list has a `total` and takes --all. A page of text has neither.
  return style.dim(`More: add --offset ${page.next_offset}${"total" in page ? ", or --all" : ""}`);
}

export function indent(text: string, by = 2): string {
  return text.replace(/^(?=.)/gm, " ".repeat(by));
}
