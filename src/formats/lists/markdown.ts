import MarkdownIt, { type StateInline, type Token } from "markdown-it";
import { bareUrlAt } from "./bare_url.ts";

export type ListFormat = "markdown" | "url-list";

const SCHEME_BEFORE = /(?:https?|s?ftp|file|gemini|gopher|chrome|edge|obsidian)$/i;
const LONGEST_SCHEME = 10;

/** Markdown's block tokens, with every URL as written, and bare ones as `bare_url` tokens. */
export function parseMarkdown(text: string, format: ListFormat): Token[] {
  const parser = new MarkdownIt({ html: true });
  parser.normalizeLink = parser.normalizeLinkText = (url) => url;
  parser.validateLink = () => true;
  // Without HTML blocks, the links inside a <details> are seen like any others.
  parser.disable(["html_block", "strip_references"]);
  parser.inline.ruler.after("text", "bare_url", bareUrl);
  if (format === "markdown") return parser.parse(withoutFrontMatter(text), {});
  parser.inline.ruler.before("text", "tab_line", tabLine);
  // In plain text, people indent links and rule them off with tildes, and mean no code by it.
  return parser.disable("code").parse(withoutFrontMatter(text).replace(/^ *~{3,}/gm, ""), {});
}

/** Markdown would take the properties at the top of a note for a heading. Their links still count. */
function withoutFrontMatter(text: string): string {
  return text.startsWith("---\n") ? text.replace(/\n---(?=\n|$)/, "\n") : text;
}

/** It does not match where the title is another URL, since that line is a row of links. */
const TAB_LINE = /([a-z][a-z-]*:\/\/\S+|about:\w+) \| (?!(?!\1$)https?:\/\/)(.*)/my;

/** OneTab writes `URL | title`. The title is the page's own, so nothing in it is markup or a link. */
function tabLine(state: StateInline, silent: boolean): boolean {
  if (silent || (state.pos > 0 && state.src[state.pos - 1] !== "\n")) return false;
  TAB_LINE.lastIndex = state.pos;
  const [line, url, title] = TAB_LINE.exec(state.src) ?? [];
  if (!line || state.pos + line.length > state.posMax) return false;
  state.push("link_open", "a", 1).attrSet("href", url!);
  state.push("text", "", 0).content = title === url ? "" : title!;
  state.push("link_close", "a", -1);
  state.pos += line.length;
  return true;
}

/** Runs at each colon. It must come before emphasis, which would eat the `__` of `__init__.py`. */
function bareUrl(state: StateInline, silent: boolean): boolean {
  if (silent || state.linkLevel > 0 || !state.src.startsWith("://", state.pos)) return false;
  const scheme = SCHEME_BEFORE.exec(state.pending.slice(-LONGEST_SCHEME))?.[0];
  const rest = scheme && bareUrlAt(state.src, state.pos);
  if (!scheme || !rest || rest === "://") return false;
  state.pending = state.pending.slice(0, -scheme.length);
  state.push("bare_url", "", 0).content = scheme + rest;
  state.pos += rest.length;
  return true;
}
