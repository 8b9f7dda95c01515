import { oneLine } from "./strings.ts";

// CommonMark's own syntax, and what GitHub and Obsidian add: tables, maths, highlights, comments.
const INLINE_SYNTAX =
  /[\\`*[\]<>|~$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|=(?==)|%(?=%)|(?<!\S)#/gu;
const BLOCK_START = /^(?:\d+(?=[.)](?:\s|$))|(?=[-+=]))/;

/**
 * Text on one line that no Markdown reader takes for markup. Fits headings, cells and labels.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(inlineText("[a](b) *c*"), "\\[a\\](b) \\*c\\*");
 * ```
 */
export function inlineText(text: string): string {
  return oneLine(text).replace(/\p{Cc}/gu, "\ufffd").replace(INLINE_SYNTAX, "\\$&")
    .replace(BLOCK_START, "$&\\");
}

/** Like {@link inlineText}, but keeps line breaks and paragraphs. */
export function blockText(text: string): string {
  return text.trim().split(/\n\s*\n/)
    .map((paragraph) => paragraph.split("\n").map(inlineText).join("\\\n")).join("\n\n");
}

export function blockQuote(text: string): string {
  return blockText(text).split("\n").map((line) => `> ${line}`.trimEnd()).join("\n");
}

/** A link to a web page. Any other scheme, such as `javascript:`, is shown as text. */
export function webLink(label: string, url: string): string {
  if (!/^https?:\/\//i.test(url)) return inlineText(label === url ? url : `${label} (${url})`);
  return `[${inlineText(label)}](${webTarget(url)})`;
}

/** A web address as it may stand between the round brackets of a link. */
export function webTarget(url: string): string {
  return url.toWellFormed().replace(/[\s<>\\|`\p{Cc}]/gu, encodeURIComponent)
    .replace(/[()]|&(?=#?\w+;)/g, "\\$&");
}

/** A link to a file by its relative path. */
export function fileLink(label: string, path: string): string {
  const target = path.split(/[\\/]/).map(encodeURIComponent).join("/").replace(/[()]/g, "\\$&");
  return `[${inlineText(label)}](${target})`;
}

/** A table of cells that are already Markdown. */
export function markdownTable(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
