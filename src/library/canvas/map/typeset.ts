// SVG neither wraps nor measures text, so lines are broken here, by widths that err on the wide side.
import type { Fragment, Markup } from "../../../base/text/markup.ts";
import { clip, oneLine } from "../../../base/text/strings.ts";
import { displayWidth } from "../../../base/text/width.ts";
import { element } from "./svg.ts";

export interface Font {
  size: number;
  colour: string;
  bold?: boolean;
}

/** In ems. Other characters are taken as one em: CJK is just that, and few letters are wider. */
const WIDTHS: [characters: RegExp, ems: number][] = [
  [/[ijl'|]/, 0.26],
  [/[ ftI.,:;!/\\[\]]/, 0.3],
  [/[r()`{}"*·•-]/, 0.38],
  [/[mwMW@%&]/, 1.02],
  [/[A-Z]/, 0.78],
  [/[\x20-\x7e]/, 0.57],
  [/\p{Extended_Pictographic}|\p{Regional_Indicator}/u, 1.35],
];
const BOLD_WIDENING = 1.12;
/** More than any box has room for. */
export const LONGEST_TEXT = 20_000;

// A line may break between words and around CJK characters, but not before closing punctuation.
const UNBREAKABLE =
  /(?:[\u2e80-\ud7ff\uff00-\uffef]|[^\s\u2e80-\ud7ff\uff00-\uffef]+)[、。，：；！？）》」]*\s?/gu;

const LETTERS = new Intl.Segmenter();

export function lineHeight({ size }: Font): number {
  return Math.round(size * 1.4);
}

export function textWidth(text: string, { size, bold }: Font): number {
  let ems = 0;
  for (const character of text) {
    if (displayWidth(character) === 0) continue;
    ems += WIDTHS.find(([characters]) => characters.test(character))?.[1] ?? 1;
  }
  return ems * size * (bold ? BOLD_WIDENING : 1);
}

/** Breaks text into at most `maxLines` lines of `width`, ending in an ellipsis if any was cut. */
export function wrap(text: string, font: Font, width: number, maxLines: number): string[] {
  const ellipsis = textWidth("…", font);
  if (maxLines < 1 || width < 2 * ellipsis) return [];
  const lines: string[] = [];
  let line = "", used = 0;
  for (const piece of pieces(oneLine(clip(text, LONGEST_TEXT)), font, width)) {
    if (used + textWidth(piece.trimEnd(), font) > width) {
      if (lines.length + 1 >= maxLines) {
        return [...lines, `${startOf(line + piece, font, width - ellipsis).trimEnd()}…`];
      }
      lines.push(line.trimEnd());
      line = "", used = 0;
    }
    line += piece;
    used += textWidth(piece, font);
  }
  return [...lines, line].filter(Boolean);
}

/** Words, and the letters of any word that is wider than a line. */
function* pieces(text: string, font: Font, width: number): Generator<string> {
  for (const [word] of text.matchAll(UNBREAKABLE)) {
    if (textWidth(word.trimEnd(), font) <= width) yield word;
    else for (const { segment } of LETTERS.segment(word)) yield segment;
  }
}

function startOf(text: string, font: Font, width: number): string {
  let used = 0;
  for (const { segment, index } of LETTERS.segment(text)) {
    if ((used += textWidth(segment, font)) > width) return text.slice(0, index);
  }
  return text;
}

/** Lines from `top` downwards, each starting at `x`, or centred on it. */
export function drawLines(
  lines: Fragment[],
  font: Font,
  x: number,
  top: number,
  centred = false,
): Markup[] {
  return lines.map((line, row) =>
    element("text", {
      x: Math.round(x),
      y: Math.round(top + row * lineHeight(font) + font.size * 1.05),
      "font-size": font.size,
      "font-weight": font.bold && "bold",
      "text-anchor": centred && "middle",
      fill: font.colour,
    }, line)
  );
}

/** Fills a box with paragraphs from the top down, and leaves out what finds no room. */
export class TextColumn {
  readonly shapes: Markup[] = [];

  constructor(
    readonly x: number,
    readonly width: number,
    public top: number,
    readonly bottom: number,
  ) {}

  linesLeft(font: Font): number {
    return Math.max(0, Math.floor((this.bottom - this.top) / lineHeight(font)));
  }

  /** A `marker`, such as a bullet, hangs to the left of the first line. */
  add(text: string, font: Font, maxLines = Infinity, marker = ""): void {
    const hang = marker ? textWidth(`${marker} `, font) : 0;
    const lines = wrap(text, font, this.width - hang, Math.min(maxLines, this.linesLeft(font)));
    if (lines.length === 0) return;
    if (marker) this.shapes.push(...drawLines([marker], font, this.x, this.top));
    this.shapes.push(...drawLines(lines, font, this.x + hang, this.top));
    this.top += lines.length * lineHeight(font);
  }
}
