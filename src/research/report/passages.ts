import { characterCount } from "../../base/text/strings.ts";
import { findQuote } from "../../pages/quotes.ts";
import type { Citation, Source } from "../task/model.ts";
import type { Outline } from "./outline.ts";

/** All the saved text that one page carries, in UTF-16 units. Past it, texts are cut evenly. */
const TEXT_ALLOWANCE = 4_000_000;
/** What a quote keeps on each side, however many quotes share the allowance. */
const LEAST_CONTEXT = 200;

export type Passage =
  | { kind: "text"; text: string }
  | { kind: "quote"; text: string; anchor: string }
  | { kind: "omitted"; characters: number };

/** A source's saved text with its quotes marked. Quotes that overlap get a view each. */
export interface TextView {
  source: Source;
  passages: Passage[];
}

interface Span {
  start: number;
  end: number;
  anchor: string;
}

/** Finds each quote in its saved text, and lays out the text around it. */
export class Passages {
  readonly views: TextView[];
  readonly #anchors = new Map<string, string>();

  constructor(outline: Outline) {
    const bySource = Map.groupBy(outline.citations, ({ source_id }) => source_id);
    const layers = [...bySource].flatMap(([id, citations]) => {
      const source = outline.source(id);
      const text = outline.data.textOf(source) ?? "";
      const spans = citations.flatMap((citation) => this.#locate(citation, text));
      return withoutOverlaps(spans).map((spans) => ({ source, text, spans }));
    });
    const allowance = evenShare(layers.map(({ text }) => text.length), TEXT_ALLOWANCE);
    this.views = layers.map(({ source, text, spans }) => (
      { source, passages: layOut(text, spans, allowance) }
    ));
  }

  /** Where a quote is marked. Nowhere, if its saved text is gone or has changed. */
  anchorOf({ source_id, quote }: Citation): string | undefined {
    return this.#anchors.get(`${source_id} ${quote}`);
  }

  #locate(citation: Citation, text: string): Span[] {
    const { source_id, quote } = citation;
    const found = findQuote(text, quote);
    if (!found || this.anchorOf(citation)) return [];
    const anchor = `${source_id}-quote-${this.#anchors.size + 1}`;
    this.#anchors.set(`${source_id} ${quote}`, anchor);
    return [{ ...found, anchor }];
  }
}

function withoutOverlaps(spans: Span[]): Span[][] {
  const layers: Span[][] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const free = layers.find((layer) => layer.at(-1)!.end <= span.start);
    if (free) free.push(span);
    else layers.push([span]);
  }
  return layers;
}

/** The most that one text may keep, when what the short ones leave goes to the long ones. */
function evenShare(lengths: number[], total: number): number {
  let remaining = total;
  for (const [done, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = remaining / (lengths.length - done);
    if (length > share) return share;
    remaining -= length;
  }
  return Infinity;
}

function layOut(text: string, spans: Span[], allowance: number): Passage[] {
  const context = text.length <= allowance
    ? text.length
    : Math.max(LEAST_CONTEXT, Math.floor(allowance / spans.length / 2));
  return [
    ...shorten(text.slice(0, spans[0]!.start), 0, context),
    ...spans.flatMap(({ start, end, anchor }, at): Passage[] => {
      const next = spans[at + 1];
      return [
        { kind: "quote", text: text.slice(start, end), anchor },
        ...shorten(text.slice(end, next?.start), context, next ? context : 0),
      ];
    }),
  ];
}

/** Keeps the `head` and `tail` of a stretch between quotes, and says how much it left out. */
function shorten(text: string, head: number, tail: number): Passage[] {
  if (text.length <= head + tail + LEAST_CONTEXT) return [{ kind: "text", text }];
  const from = wholeCharacter(text, head), to = wholeCharacter(text, text.length - tail);
  return [
    { kind: "text", text: text.slice(0, from) },
    { kind: "omitted", characters: characterCount(text.slice(from, to)) },
    { kind: "text", text: text.slice(to) },
  ];
}

/** Moves a cut off the middle of a surrogate pair. */
function wholeCharacter(text: string, at: number): number {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at;
}
