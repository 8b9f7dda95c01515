/**
 * Highlights quotes in formatted text. The Markdown parser does not say where a word came from, so
 * a flag is put at both ends of each quote before parsing, and is found again in the tree.
 */
import { type Element, parsePage, plainText, type RichText } from "./parse.ts";

export interface QuoteSpan {
  start: number;
  end: number;
  anchor: string;
  /** The number that tells this quote from the others in the same text. */
  number: number;
}

export interface MarkedText {
  text: RichText;
  /** By anchor, each quote's words and pieces of code. */
  wordings: Map<string, RichText>;
}

/** Unicode keeps this character for a program's own use. To Markdown it is like a letter. */
const FLAG = "\ufdd0";
/** A flag before or after these would stop them from being markup, so it goes inside them. */
const MARKUP_BEFORE = /^(?:```.*\n|\d+[.)]\s|[\s#>*_`~|+-])+/;
const MARKUP_AFTER = /(?:\]\([^\s()]*\)?|\]\[[^\][]*\]?|[\s*_`~|\]])$/;
const INLINE: Element["kind"][] = ["em", "strong", "s", "code", "link", "span"];
const ON_OWN_LINE: Element["kind"][] = ["heading", "p", "pre", "tr", "ul", "ol", "li"];

/**
 * Formats a page's text and marks these spans in it. Where formatting would hide the end of a quote,
 * as within a link's address, the text is shown as it was saved.
 */
export function formatWithQuotes(text: string, url: string, spans: QuoteSpan[]): MarkedText {
  const clean = text.replaceAll(FLAG, "\ufffd");
  const parse = (flagged: string): RichText => parsePage(flagged, url);
  return mark(clean, spans.map((span) => withinMarkup(clean, span)), parse) ??
    mark(clean, spans, (flagged) => [{ kind: "verbatim", children: [flagged] }])!;
}

function withinMarkup(text: string, span: QuoteSpan): QuoteSpan {
  const quote = text.slice(span.start, span.end);
  const start = span.start + (MARKUP_BEFORE.exec(quote)?.[0].length ?? 0);
  let { end } = span;
  while (end > start) {
    const markup = MARKUP_AFTER.exec(text.slice(Math.max(start, end - 500), end));
    if (!markup) return { ...span, start, end };
    end -= markup[0].length;
  }
  return span;
}

function mark(
  text: string,
  spans: QuoteSpan[],
  parse: (flagged: string) => RichText,
): MarkedText | undefined {
  const ends = spans.flatMap((span) => [{ at: span.start, span }, { at: span.end, span }])
    .sort((a, b) => a.at - b.at);
  const pieces = [0, ...ends.map(({ at }) => at)].map((from, at) => text.slice(from, ends[at]?.at));
  const tree = parse(pieces.join(FLAG));
  if (plainText(tree).split(FLAG).length !== pieces.length) return undefined;
  const marker = new Marker(ends.map(({ span }) => span));
  const marked = marker.mark(tree, false);
  return marker.wordings.size === spans.length
    ? { text: marked, wordings: marker.wordings }
    : undefined;
}

/** Goes through a tree in reading order. Each flag opens a quote, or closes one that is open. */
class Marker {
  readonly wordings = new Map<string, RichText>();
  readonly #open = new Set<QuoteSpan>();
  /** The anchors of the quotes whose next words begin a new line. */
  readonly #broken = new Set<string>();
  #flagsSeen = 0;

  constructor(private readonly spanOfFlag: QuoteSpan[]) {}

  mark(text: RichText, isCode: boolean): RichText {
    return text.flatMap((node): RichText => {
      if (typeof node === "string") return this.#markText(node, isCode);
      if (ON_OWN_LINE.includes(node.kind)) this.#breakWordings();
      else if (!INLINE.includes(node.kind)) this.#addToWordings(" ");
      const children = this.mark(node.children, node.kind === "code" || node.kind === "pre");
      // An address that is also the link's text takes the flag with it.
      const isFlagged = node.kind === "link" && node.url.includes(encodeURI(FLAG));
      return [isFlagged ? { kind: "span", children } : { ...node, children }];
    });
  }

  #markText(text: string, isCode: boolean): RichText {
    return text.split(FLAG).flatMap((piece, at): RichText => {
      const span = at > 0 && this.spanOfFlag[this.#flagsSeen++]!;
      if (span && !this.#open.delete(span)) this.#open.add(span);
      if (piece === "") return [];
      let marked: RichText = [piece];
      for (const { number, anchor } of this.#open) {
        const isFirst = !this.wordings.has(anchor);
        if (isFirst) this.wordings.set(anchor, []);
        marked = [{ kind: "mark", number, anchor: isFirst ? anchor : undefined, children: marked }];
      }
      this.#addToWordings(piece, isCode);
      return marked;
    });
  }

  #breakWordings(): void {
    for (const { anchor } of this.#open) if (this.wordings.has(anchor)) this.#broken.add(anchor);
  }

  #addToWordings(piece: string, isCode = false): void {
    for (const { anchor } of this.#open) {
      const wording = this.wordings.get(anchor) ?? [];
      if (this.#broken.has(anchor) && piece.trim() === "") continue;
      if (this.#broken.delete(anchor)) wording.push({ kind: "br", children: [] });
      const last = wording.at(-1);
      const previous = typeof last === "string"
        ? !isCode && wording
        : isCode && last?.kind === "code" && last.children;
      if (previous) previous.push(previous.pop() + piece);
      else wording.push(isCode ? { kind: "code", children: [piece] } : piece);
    }
  }
}
