import type { Markup } from "../../../base/text/markup.ts";
import { groupDigits, plural } from "../../../base/text/strings.ts";
import type { CanvasNode, Card, Rectangle } from "../layout.ts";
import { BACKGROUND, colourOf, INK, SOFT_INK } from "./palette.ts";
import { paragraphsOf } from "./plain_text.ts";
import { type Attributes, box, CORNER_RADIUS, element } from "./svg.ts";
import { drawLines, type Font, lineHeight, TextColumn, textWidth, wrap } from "./typeset.ts";

/** Gives the titles of a card's first bookmarks. */
export type TitleReader = (card: Card, count: number) => string[];

const PADDING = 22, GAP = 10;
const MOST_TITLES = 30;
const HEADING: Font = { size: 28, colour: INK, bold: true };
const SUBHEADING: Font = { size: 24, colour: INK, bold: true };
const BODY: Font = { size: 21, colour: INK };
const ASIDE: Font = { size: 21, colour: SOFT_INK };

/** A card: its label, title and count on a tinted band, then its description and first bookmarks. */
export function drawCard(
  node: CanvasNode,
  card: Card,
  original: Card | undefined,
  titlesOf: TitleReader,
): Markup {
  const colour = colourOf(node);
  const column = columnIn(node);
  const count = plural(card.bookmark_count, "bookmark");
  // In a low card the title gives up its second line before the count is lost.
  column.add(`${card.label} · ${card.title}`, HEADING, column.linesLeft(HEADING) > 2 ? 2 : 1);
  column.add(card.is_anchor ? `Copy of ${original?.label ?? "A"} · ${count}` : count, ASIDE, 1);
  const band = { ...node, height: Math.min(node.height, column.top + GAP - node.y) };
  column.top += 2 * GAP;

  const description = paragraphsOf(card.description_md).map(({ text, kind }) =>
    kind === "item" ? `• ${text}` : text
  ).join(" ");
  column.add(description, ASIDE, 2);
  if (description) column.top += GAP / 2;
  listBookmarks(column, card, titlesOf);
  const dashes = card.is_anchor && "12 8";
  return element("g", { class: card.is_anchor ? "card copy" : "card" }, [
    box(node, { fill: "#fff" }),
    drawBand(band, colour),
    box(node, { fill: "none", stroke: colour, "stroke-width": 3, "stroke-dasharray": dashes }),
    column.shapes,
  ]);
}

function listBookmarks(column: TextColumn, card: Card, titlesOf: TitleReader): void {
  const room = Math.min(MOST_TITLES, column.linesLeft(BODY));
  const titles = titlesOf(card, card.bookmark_count > room ? Math.max(0, room - 1) : room);
  for (const title of titles) column.add(title, BODY, 1, "•");
  const rest = card.bookmark_count - titles.length;
  if (titles.length > 0 && rest > 0) column.add(`and ${groupDigits(rest)} more`, ASIDE, 1);
}

/** A text card, or the name of a linked page or a file that is no card of this source. */
export function drawTextCard(node: CanvasNode): Markup {
  const colour = colourOf(node);
  const column = columnIn(node);
  for (const { text, kind } of paragraphsOf(node.text ?? "")) {
    column.add(text, kind === "heading" ? SUBHEADING : BODY, Infinity, kind === "item" ? "•" : "");
    column.top += GAP / 2;
  }
  if (node.file) column.add(node.file.split("/").at(-1)!, ASIDE);
  return element("g", { class: "text-card" }, [
    box(node, { fill: "#fff" }),
    box(node, tinted(colour, 0.12)),
    column.shapes,
  ]);
}

/** A group's frame. Its name sits on the top border, where it covers no member. */
export function drawGroup(node: CanvasNode, bookmarks: number): Markup {
  const colour = colourOf(node);
  const room = node.width - 4 * PADDING;
  const [name = ""] = wrap(node.label ?? "", SUBHEADING, room, 1);
  const nameWidth = name ? textWidth(name, SUBHEADING) + GAP : 0;
  const count = bookmarks > 0 ? plural(bookmarks, "bookmark") : "";
  const aside = nameWidth + textWidth(count, ASIDE) <= room ? count : "";
  const height = lineHeight(SUBHEADING) + GAP;
  const width = nameWidth + textWidth(aside, ASIDE) + 2 * GAP;
  const tab = { x: node.x + PADDING, y: node.y - height / 2, width, height };
  const plain = { "font-size": ASIDE.size, "font-weight": "normal", fill: ASIDE.colour };
  const line = [name, aside && element("tspan", { dx: name ? GAP : 0, ...plain }, aside)];
  return element("g", { class: "group" }, [
    box(node, tinted(colour, 0.07)),
    (name || aside) && [
      box(tab, { ...tinted(colour, 1), fill: BACKGROUND }),
      drawLines([line], SUBHEADING, tab.x + width / 2, tab.y + GAP / 2, true),
    ],
  ]);
}

function columnIn({ x, y, width, height }: Rectangle): TextColumn {
  const side = Math.min(PADDING, width / 10), end = Math.min(PADDING * 0.7, height / 10);
  return new TextColumn(x + side, width - 2 * side, y + end, y + height - end);
}

/** The top of a card: round above, like the card, and straight below. */
function drawBand({ x, y, width, height }: Rectangle, colour: string): Markup {
  const radius = Math.min(CORNER_RADIUS, width / 2, height);
  const corner = `a${radius} ${radius} 0 0 1 ${radius}`;
  const path = `M${x} ${y + height}V${y + radius}${corner} ${-radius}H${x + width - radius}` +
    `${corner} ${radius}V${y + height}Z`;
  return element("path", { d: path, fill: colour, "fill-opacity": 0.13 });
}

function tinted(colour: string, opacity: number): Attributes {
  return { fill: colour, "fill-opacity": opacity, stroke: colour, "stroke-width": 2 };
}
