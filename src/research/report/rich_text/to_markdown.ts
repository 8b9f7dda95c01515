import { inlineText, markdownTable, webTarget } from "../../../base/text/markdown.ts";
import { type Element, elementsOf, plainText, type RichText } from "./parse.ts";

const EMPHASIS = { em: "*", strong: "**", s: "~~" };
/** The report's own headings take the levels above this one. */
const HEADING = "#####";

/** Markdown in which only the tree's own formatting is markup, whatever program shows it. */
export function toMarkdown(text: RichText): string {
  return children(text).map(block).filter(Boolean).join("\n\n");
}

/** The same for the content of one paragraph or cell. */
export function toInlineMarkdown(text: RichText): string {
  return inline(text).trim();
}

/** Markdown blocks as the items of a list. */
export function markdownList(items: string[], start?: number): string {
  return items.map((item, at) => {
    const marker = start === undefined ? "- " : `${start + at}. `;
    return marker + item.replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
  }).join("\n");
}

export function quoted(markdown: string): string {
  return markdown.split("\n").map((line) => `> ${line}`.trimEnd()).join("\n");
}

function children(text: RichText): Element[] {
  return text.map((node) => typeof node === "string" ? { kind: "p", children: [node] } : node);
}

function block(element: Element): string {
  switch (element.kind) {
    case "heading":
      return `${HEADING} ${headingText(element)}`;
    case "blockquote":
      return quoted(toMarkdown(element.children));
    case "ul":
    case "ol": {
      const items = children(element.children).map((item) => toMarkdown(item.children));
      return markdownList(items, "start" in element ? element.start : undefined);
    }
    case "pre": {
      // No language is named, since some viewers run or draw the blocks of certain languages.
      const code = printable(plainText(element.children));
      const fence = "`".repeat(Math.max(3, longestBackticks(code) + 1));
      return `${fence}\n${code}\n${fence}`;
    }
    case "hr":
      return "___";
    case "table":
      return table(element);
    default:
      return toInlineMarkdown([element]);
  }
}

function table({ children: parts }: Element): string {
  const [header, ...rows] = elementsOf(parts).filter(({ kind }) => kind === "tr").map((row) =>
    children(row.children).map((cell) => inline(cell.children, true).trim())
  );
  return header ? markdownTable(header, rows) : "";
}

function headingText({ children }: Element): string {
  return toInlineMarkdown(children).replaceAll("\\\n", " ");
}

function inline(text: RichText, isInCell = false): string {
  return text.map((node) => {
    if (typeof node === "string") return escaped(node);
    const content = (): string => inline(node.children, isInCell);
    switch (node.kind) {
      case "em":
      case "strong":
      case "s":
        return EMPHASIS[node.kind] + content() + EMPHASIS[node.kind];
      case "code":
        return codeSpan(plainText(node.children), isInCell);
      case "link":
        return `[${content()}](${webTarget(node.url)})`;
      case "claim":
        return ` [\\[${node.id}\\]](#${node.id})`;
      case "br":
        return "\\\n";
      default:
        return content();
    }
  }).reduce((done, next) => done + (touchesCode(done, next) ? " " : "") + next, "");
}

/** Two runs of backticks that touch would be read as one, and code would become markup. */
function touchesCode(before: string, after: string): boolean {
  return after.startsWith("`") && before.endsWith("`");
}

/** Keeps the spaces at its ends. A last `!` would turn a link that follows into an image. */
function escaped(text: string): string {
  const core = inlineText(text).replace(/!$/, "\\!");
  if (core === "") return text && " ";
  return (/^\s/.test(text) ? " " : "") + core + (/\s$/.test(text) ? " " : "");
}

function codeSpan(text: string, isInCell: boolean): string {
  const code = printable(text).replace(/\s/g, " ");
  const fence = "`".repeat(longestBackticks(code) + 1);
  const padding = /^[` ]|[` ]$/.test(code) ? " " : "";
  return fence + padding + (isInCell ? code.replaceAll("|", "\\|") : code) + padding + fence;
}

function printable(code: string): string {
  return code.replace(/(?![\t\n])[\p{Cc}\u2028\u2029]/gu, "\ufffd");
}

function longestBackticks(code: string): number {
  return (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
}
