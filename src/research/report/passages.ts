import { characterCount } from "../../base/text/strings.ts";
import { findQuote } from "../../pages/quotes.ts";
import type { Citation, Source } from "../task/model.ts";
import { formatWithQuotes, type QuoteSpan } from "./rich_text/marks.ts";
import type { RichText } from "./rich_text/parse.ts";

/**
 * The most saved text that one HTML report holds, in UTF-16 units. Beyond that, the texts are cut
 * evenly.
 */
const TEXT_ALLOWANCE = 4_000_000;
/** What a quote keeps on each side, however many quotes share the allowance. */
const LEAST_CONTEXT = 200;

/** A source's saved text, formatted, with its quotes marked. */
export interface TextView {
  source: Source;
  text: RichText;
  /** Its marks are numbered from 0 to one below this. */
  quotes: number;
}

/** A part of a text that is shown. */
interface Stretch {
  start: number;
  end: number;
  spans: QuoteSpan[];
}

/** Finds each quote in its saved text, and lays out the text around it. */
export class Passages {
  readonly views: TextView[];
  readonly #anchors = new Map<string, string>();
  readonly #wordings = new Map<string, RichText>();

  constructor(
    quoted: { source: Source; citations: Citation[] }[],
    textOf: (source: Source) => string | undefined,
  ) {
    const found = quoted.map(({ source, citations }) => {
      const text = textOf(source) ?? "";
      return { source, text, spans: this.#locate(citations, text) };
    }).filter(({ spans }) => spans.length > 0);
    const allowance = evenShare(found.map(({ text }) => text.length), TEXT_ALLOWANCE);
    this.views = found.map(({ source, text, spans }) => ({
      source,
      text: this.#layOut(text, source.url, stretchesOf(text, spans, allowance)),
      quotes: spans.length,
    }));
  }

  /**
   * The anchor at which a quote is marked. There is none if its saved text is gone or has changed.
   */
  anchorOf({ source_id, quote }: Citation): string | undefined {
    return this.#anchors.get(`${source_id} ${quote}`);
  }

  /** A quote as a reader of the page sees it: a line for each paragraph, and no Markdown. */
  wordingOf(citation: Citation): RichText {
    return this.#wordings.get(this.anchorOf(citation) ?? "") ?? [citation.quote];
  }

  #locate(citations: Citation[], text: string): QuoteSpan[] {
    const spans: QuoteSpan[] = [];
    for (const citation of citations) {
      const { source_id, quote } = citation;
      const found = !this.anchorOf(citation) && findQuote(text, quote);
      if (!found) continue;
      const anchor = `${source_id}-quote-${this.#anchors.size + 1}`;
      this.#anchors.set(`${source_id} ${quote}`, anchor);
      spans.push({ start: found.start, end: found.end, anchor, number: spans.length });
    }
    return spans;
  }

  #layOut(text: string, url: string, stretches: Stretch[]): RichText {
    const omitted = (from: number, to: number): RichText =>
      from < to
        ? [{ kind: "omitted", characters: characterCount(text.slice(from, to)), children: [] }]
        : [];
    const shown = stretches.flatMap(({ start, end, spans }, at) => {
      // A stretch that begins inside a block of code would show its prose and code the wrong way round.
      const isInCode = (text.slice(0, start).match(/^ *```/gm)?.length ?? 0) % 2 === 1;
      const opening = isInCode ? "```\n" : "";
      const shift = opening.length - start;
      const moved = spans.map((span) => (
        { ...span, start: span.start + shift, end: span.end + shift }
      ));
      const formatted = formatWithQuotes(opening + text.slice(start, end), url, moved);
      for (const [anchor, wording] of formatted.wordings) this.#wordings.set(anchor, wording);
      return [...omitted(stretches[at - 1]?.end ?? 0, start), ...formatted.text];
    });
    return [...shown, ...omitted(stretches.at(-1)!.end, text.length)];
  }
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

/** The whole text if it is within the allowance, and otherwise what lies around its quotes. */
function stretchesOf(text: string, spans: QuoteSpan[], allowance: number): Stretch[] {
  const context = text.length <= allowance
    ? text.length
    : Math.max(LEAST_CONTEXT, Math.floor(allowance / spans.length / 2));
  const stretches: Stretch[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const start = wholeCharacter(text, Math.max(0, span.start - context));
    const end = wholeCharacter(text, Math.min(text.length, span.end + context));
    const last = stretches.at(-1);
    if (last && start <= last.end + LEAST_CONTEXT) {
      last.end = Math.max(last.end, end);
      last.spans.push(span);
    } else stretches.push({ start, end, spans: [span] });
  }
  return stretches;
}

/** Moves a cut off the middle of a surrogate pair. */
function wholeCharacter(text: string, at: number): number {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at;
}
