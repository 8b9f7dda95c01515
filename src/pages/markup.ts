/** The Markdown in a saved text, as far as quoting has to know it. */
import type { Span } from "./search/passage_id.ts";

/** What follows the words of a link: its address, or the label of one. */
const LINK_TARGET = String
  .raw`(?<=\])(?:\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)|\[[^[\]\n]{0,200}\])`;
const FENCE = String.raw`^ {0,8}\x60{3}[\w,-]{0,40}$`;
const LINE_MARKER = String.raw`(?<=^[ \t>]{0,40})(?:>|(?:#{1,6}|[-+])(?=\s))`;
const SIGN = String.raw`[\s\u200b\u00ad*_~|\\[\]\x60'"‘’‚“”„«»「」『』]|!(?=\[)`;

const LINK_TARGETS = new RegExp(LINK_TARGET, "g");
const NOT_WORDING = new RegExp([LINK_TARGET, FENCE, LINE_MARKER, SIGN].join("|"), "gm");

const WITHIN_PARAGRAPH = String.raw`(?:(?!\n\s*\n)[^])`;
const LONGEST_MARKUP = 400;
/** Code, links and emphasis. Each kind is found apart, since they nest. */
const INLINE_MARKUP = [
  String
    .raw`(?<!\x60)(\x60{1,2})(?!\x60)${WITHIN_PARAGRAPH}{1,${LONGEST_MARKUP}}?(?<!\x60)\1(?!\x60)`,
  String.raw`!?\[(?:[^[\]]|\[[^[\]]{0,100}\]){0,${LONGEST_MARKUP}}\]${LINK_TARGET}`,
  String
    .raw`(?<![\w*])(\*{1,3}|_{1,3}|~~)(?![\s*_])${WITHIN_PARAGRAPH}{1,${LONGEST_MARKUP}}?(?<!\s)\1(?!\w)`,
].map((pattern) => new RegExp(pattern, "g"));
/** How far around a span markup is looked for. */
const REACH = 3000;

/** A text without white space, quotation marks and Markdown, and where each of its units stood. */
export function wordingOf(text: string): { wording: string; origins: number[] } {
  const origins: number[] = [];
  let from = 0;
  const keepUpTo = (end: number): void => {
    while (from < end) origins.push(from++);
  };
  const wording = text.replace(NOT_WORDING, (dropped: string, at: number) => {
    keepUpTo(at);
    from += dropped.length;
    return "";
  });
  keepUpTo(text.length);
  return { wording, origins };
}

/** The text with spaces in place of the links' addresses, so that positions stay the same. */
export function withoutLinkTargets(text: string): string {
  return text.replace(LINK_TARGETS, (target) => " ".repeat(target.length));
}

/** Widens a span until neither end lies inside a link, a piece of code or an emphasis. */
export function wholeMarkup(text: string, span: Span): Span {
  // Backticks pair up from the start of their paragraph.
  const from = Math.max(0, span.start - REACH, text.lastIndexOf("\n\n", span.start));
  const nearby = text.slice(from, span.end + REACH);
  let { start, end } = span;
  for (const pattern of INLINE_MARKUP) {
    for (const { 0: markup, index } of nearby.matchAll(pattern)) {
      const [opens, closes] = [from + index, from + index + markup.length];
      if (opens < start && start < closes) start = opens;
      if (opens < end && end < closes) end = closes;
    }
  }
  return { start, end };
}
