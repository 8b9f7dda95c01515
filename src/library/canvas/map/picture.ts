import type { Markup } from "../../../base/text/markup.ts";
import { plural } from "../../../base/text/strings.ts";
import type { CanvasLayout, CanvasNode, Card, Rectangle } from "../layout.ts";
import { drawArrows } from "./arrows.ts";
import { drawCard, drawGroup, drawTextCard, type TitleReader } from "./boxes.ts";
import { BACKGROUND, FONTS } from "./palette.ts";
import { box, element } from "./svg.ts";

const MARGIN = 60;
/** The longer side as a viewer first shows it, in pixels. */
const SHOWN_SIZE = 1600;
const SPARE_CARD = { width: 460, height: 300, gap: 50, perRow: 4 };

/** One self-contained SVG document: no script, no link and no font to load. */
export function drawCanvas(layout: CanvasLayout, titlesOf: TitleReader): string {
  const cards = new Map<string | null, Card>(layout.cards.map((card) => [card.section_id, card]));
  const nodes = [...layout.nodes, ...placeSpareCards(layout)];
  const groups = nodes.filter(({ node_type }) => node_type === "group");
  const boxes = nodes.filter(({ node_type }) => node_type !== "group");
  const arrows = drawArrows(layout.edges, nodes);

  const groupShape = (group: CanvasNode): Markup => {
    const shown = layout.membersOf(group).flatMap(({ section_id }) => cards.get(section_id) ?? []);
    return drawGroup(group, bookmarksShownBy(shown));
  };
  const boxShape = (node: CanvasNode): Markup => {
    const card = cards.get(node.section_id);
    return card ? drawCard(node, card, cards.get(card.canonical_id), titlesOf) : drawTextCard(node);
  };
  const shapes = [
    ...groups.toSorted((a, b) => b.width * b.height - a.width * a.height).map(groupShape),
    ...boxes.map(boxShape),
    ...arrows.shapes,
  ];

  const total = plural(bookmarksShownBy(layout.cards), "bookmark");
  const title = `${layout.sourceId}: ${total} on ${plural(layout.cards.length, "card")}`;
  return String(documentOf(title, boundsOf([...nodes, ...arrows.extents], MARGIN), shapes));
}

function documentOf(title: string, bounds: Rectangle, shapes: Markup[]): Markup {
  const { x, y, width, height } = bounds;
  const scale = Math.min(1, SHOWN_SIZE / Math.max(width, height));
  const parts = [element("title", {}, title), box(bounds, { fill: BACKGROUND }), ...shapes];
  return element("svg", {
    xmlns: "http://www.w3.org/2000/svg",
    role: "img",
    viewBox: `${x} ${y} ${width} ${height}`,
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
    "font-family": FONTS,
  }, ["\n", parts.map((part) => [part, "\n"])]);
}

/** A tree counts once, however many of the cards show it. */
function bookmarksShownBy(cards: Card[]): number {
  const counts = new Map(cards.map(({ tree, bookmark_count }) => [tree, bookmark_count]));
  return counts.values().reduce((sum, count) => sum + count, 0);
}

/** Cards that have no node, such as one synced alone, go in rows below the canvas. */
function placeSpareCards(layout: CanvasLayout): CanvasNode[] {
  const placed = new Set(layout.nodes.map(({ section_id }) => section_id));
  const { width, height, gap, perRow } = SPARE_CARD;
  const canvas = boundsOf(layout.nodes, 0);
  const blank = { node_id: "", file: null, section_id: null, label: null, text: null, color: null };
  const spares = layout.cards.filter(({ section_id }) => !placed.has(section_id))
    .map(({ section_id }, at) => ({
      ...blank,
      node_type: "file",
      section_id,
      x: canvas.x + gap + at % perRow * (width + gap),
      y: canvas.y + canvas.height + 3 * gap + Math.floor(at / perRow) * (height + gap),
      width,
      height,
    }));
  if (spares.length === 0 || layout.nodes.length === 0) return spares;
  const frame = { ...blank, node_type: "group", label: "Not on the canvas" };
  return [...spares, { ...frame, ...boundsOf(spares, gap) }];
}

function boundsOf(rectangles: Rectangle[], margin: number): Rectangle {
  const edge = (pick: typeof Math.min, side: (rectangle: Rectangle) => number): number =>
    Math.round(rectangles.length > 0 ? rectangles.map(side).reduce((a, b) => pick(a, b)) : 0);
  const x = edge(Math.min, ({ x }) => x) - margin;
  const y = edge(Math.min, ({ y }) => y) - margin;
  return {
    x,
    y,
    width: edge(Math.max, ({ x, width }) => x + width) + margin - x,
    height: edge(Math.max, ({ y, height }) => y + height) + margin - y,
  };
}
