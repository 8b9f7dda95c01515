/**
 * Markdown from an agent or a page, as a tree that holds only harmless formatting. Both reports are
 * written from this tree and never from the Markdown itself, so nothing else can get through.
 */
import MarkdownIt, { type Token } from "markdown-it";
import { oneLine } from "../../../base/text/strings.ts";

const PLAIN_KINDS = [
  "p",
  "blockquote",
  "ul",
  "li",
  "table",
  "thead",
  "tbody",
  "tr",
  "em",
  "strong",
  "s",
] as const;

/** Most kinds are named after their HTML element. A `span` only groups its children. */
export type Element =
  & { children: RichText }
  & (
    | { kind: typeof PLAIN_KINDS[number] | "span" | "verbatim" | "code" | "pre" | "br" | "hr" }
    | { kind: "heading"; level: number }
    | { kind: "ol"; start: number }
    | { kind: "th" | "td"; align?: "center" | "right" }
    | { kind: "link"; url: string }
    | { kind: "claim"; id: string }
    /** A piece of a text's quote with this `number`. Its first piece has the `anchor`. */
    | { kind: "mark"; number: number; anchor?: string }
    | { kind: "omitted"; characters: number }
  );

export type RichText = (string | Element)[];

/** The parser sets no bound on nested emphasis, and the renderers recurse. */
const MOST_NESTING = 40;
/** A page may define one long address, and use it thousands of times. */
const LONGEST_ADDRESS = 1000;
const CLAIM_REFERENCE = /( ?\[c\d+(?: ?[,，、;] ?c\d+)*\])/;

const parser = new MarkdownIt({ html: false });
// Every link is parsed as it is written, and `Reader` decides what becomes of it.
parser.validateLink = () => true;
parser.normalizeLink = parser.normalizeLinkText = (url) => url;

/** An agent's prose. `[c8]` and `[c8, c9]` refer to claims, if `isClaim` knows them. */
export function parseProse(markdown: string, isClaim: (id: string) => boolean): RichText {
  return new Reader(markdown, { isClaim }).read();
}

/** A page's text. Its relative links start from `url`. */
export function parsePage(markdown: string, url: string): RichText {
  return new Reader(markdown, { url }).read();
}

/** A brief or a question, as one line. Only its pieces of code are formatted. */
export function parseHeading(text: string): RichText {
  return oneLine(text).split(/`([^`]+)`/)
    .map((part, at) => at % 2 === 1 ? { kind: "code", children: [part] } : part);
}

/** The elements of a tree, each before its children. */
export function elementsOf(text: RichText): Element[] {
  return text.flatMap((node) =>
    typeof node === "string" ? [] : [node, ...elementsOf(node.children)]
  );
}

export function plainText(text: RichText): string {
  return text.map((node) => typeof node === "string" ? node : plainText(node.children)).join("");
}

class Reader {
  readonly #isWrapped: boolean;

  constructor(
    private readonly markdown: string,
    private readonly origin: { url?: string; isClaim?: (id: string) => boolean },
  ) {
    // Some texts end a line in mid-sentence to fit a width, and others only where they mean to.
    const count = (pattern: RegExp): number => markdown.match(pattern)?.length ?? 0;
    this.#isWrapped = count(/\S\r?\n *\p{Ll}/gu) > count(/\S\r?\n *\p{L}/gu) / 3;
  }

  read(): RichText {
    return this.#tree(parser.parse(this.markdown, {}));
  }

  #tree(tokens: Token[]): RichText {
    const open: { token?: Token; children: RichText }[] = [{ children: [] }];
    let links = 0;
    for (const token of tokens) {
      if (token.tag === "a") links += token.nesting;
      if (token.nesting === 1) {
        const children = open.length > MOST_NESTING ? open.at(-1)!.children : [];
        open.push({ token, children });
      } else if (token.nesting === -1) {
        const { token, children } = open.pop()!;
        const parent = open.at(-1)!.children;
        if (parent !== children) parent.push(this.#container(token!, children));
      } else {
        for (const node of this.#leaf(token, links > 0)) open.at(-1)!.children.push(node);
      }
    }
    return open[0]!.children;
  }

  #container(token: Token, children: RichText): Element {
    const { tag } = token;
    if (tag === "a") return this.#link(String(token.attrGet("href")), children);
    if (tag === "ol") return { kind: tag, start: Number(token.attrGet("start") ?? 1), children };
    if (/^h\d$/.test(tag)) return { kind: "heading", level: Number(tag[1]), children };
    if (tag === "th" || tag === "td") {
      const style = String(token.attrGet("style"));
      const align = (["center", "right"] as const).find((side) => style.endsWith(side));
      return { kind: tag, align, children };
    }
    return { kind: PLAIN_KINDS.find((kind) => kind === tag) ?? "span", children };
  }

  #link(address: string, children: RichText): Element {
    const { url: base } = this.origin;
    const url = URL.parse(address, base)?.href ?? "";
    if (/^https?:\/\//.test(url) && url.length <= LONGEST_ADDRESS) {
      return { kind: "link", url, children };
    }
    return { kind: "span", children: base ? children : ["[", ...children, `](${address})`] };
  }

  #leaf(token: Token, isInLink: boolean): RichText {
    const { type, content } = token;
    switch (type) {
      case "inline":
        return this.#tree(token.children ?? []);
      case "code_inline":
        return [{ kind: "code", children: [content] }];
      case "code_block":
      case "fence":
        return [{ kind: "pre", children: [content.replace(/\n$/, "")] }];
      case "hr":
        return [{ kind: "hr", children: [] }];
      case "softbreak":
      case "hardbreak":
        return [type === "softbreak" && this.#isWrapped ? " " : { kind: "br", children: [] }];
      case "image":
        return [this.origin.url ? content : `![${content}](${token.attrGet("src")})`];
      default:
        return isInLink ? [content] : this.#withClaims(content);
    }
  }

  #withClaims(text: string): RichText {
    const { isClaim } = this.origin;
    if (!isClaim) return [text];
    return text.split(CLAIM_REFERENCE).flatMap((part, at): RichText => {
      const ids = at % 2 === 1 ? part.match(/c\d+/g)! : [];
      if (ids.length === 0 || !ids.every(isClaim)) return [part];
      return ids.map((id) => ({ kind: "claim", id, children: [id] }));
    });
  }
}
