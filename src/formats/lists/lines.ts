import { decodeHTMLStrict } from "entities/decode";
import type { Token } from "markdown-it";
import { withScheme } from "../tree/typed_address.ts";
import { bareUrlAt } from "./bare_url.ts";
import { hashtagsIn, tagsInComment } from "./tags.ts";

export interface Link {
  url: string;
  /** Empty for a bare URL. */
  label: string;
}

/** One line of a paragraph: its links, and the text before, between and after them. */
export interface Line {
  links: Link[];
  texts: string[];
  tags: string[];
  /** The targets of its links to files beside the note. */
  relative: string[];
}

const HTML_LINK = /^<a\s(?:[^>]*\s)?href\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/i;
const FOOTNOTE = /^\^\w+$/;
const WWW = /(?<![\w.@/-])www\.[\w-]+\.\w/g;

/** Whether a link's target leads out of the file's own folder. People leave out `https://`. */
export function leadsOutside(target: string): boolean {
  return /^(?:[a-z][a-z\d+.-]+:|www\.)/i.test(target);
}

/** Splits inline tokens into lines. Images give nothing, and relative links only their text. */
export function linesOf(tokens: Token[]): Line[] {
  const lines: Line[] = [emptyLine()];
  let open: Link | undefined;

  function addLink(address: string): Link {
    const link = { url: withScheme(address), label: "" };
    lines.at(-1)!.links.push(link);
    lines.at(-1)!.texts.push("");
    return link;
  }

  function addText(text: string): void {
    const { texts } = lines.at(-1)!;
    if (open) open.label += text;
    else texts[texts.length - 1] += text;
  }

  function addTags(tags: string[]): void {
    for (const tag of tags) lines.at(-1)!.tags.push(tag);
  }

  function addProse(text: string): void {
    addTags(hashtagsIn(text));
    let taken = 0;
    for (const { index } of text.matchAll(WWW)) {
      if (index < taken) continue;
      addText(text.slice(taken, index));
      const address = bareUrlAt(text, index);
      addLink(address);
      taken = index + address.length;
    }
    addText(text.slice(taken));
  }

  for (const token of tokens) {
    const { type, content } = token;
    const target = targetOf(token);
    if (target !== undefined) {
      open = leadsOutside(target) ? addLink(target) : undefined;
      if (!open && /^[^#]/.test(target)) lines.at(-1)!.relative.push(target);
    } else if (type === "link_close" || (type === "html_inline" && /^<\/a\b/i.test(content))) {
      if (open && (token.info === "auto" || FOOTNOTE.test(open.label))) open.label = "";
      open = undefined;
    } else if (type === "bare_url") addLink(content);
    else if (type === "text" && !open) addProse(content);
    else if (type === "text" || type === "code_inline") addText(content);
    else if (type === "html_inline") addTags(tagsInComment(content));
    else if (type.endsWith("break") && open) addText(" ");
    else if (type.endsWith("break")) lines.push(emptyLine());
  }
  return lines;
}

function emptyLine(): Line {
  return { links: [], texts: [""], tags: [], relative: [] };
}

function targetOf(token: Token): string | undefined {
  if (token.type === "link_open") return String(token.attrGet("href"));
  const anchor = token.type === "html_inline" ? HTML_LINK.exec(token.content) : null;
  return anchor ? decodeHTMLStrict(anchor[1] ?? anchor[2] ?? anchor[3]!) : undefined;
}
