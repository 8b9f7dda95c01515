import type { Markup } from "../../../base/text/markup.ts";
import type { CanvasEdge, CanvasNode, Rectangle } from "../layout.ts";
import { BACKGROUND, colourOf, INK } from "./palette.ts";
import { box, element, round } from "./svg.ts";
import { drawLines, type Font, lineHeight, textWidth, wrap } from "./typeset.ts";

interface Point {
  x: number;
  y: number;
}

/** Where an edge meets a node. */
interface Port {
  node: CanvasNode;
  /** The unit vector that points away from that side. */
  outward: Point;
  /** The centre of the node at the other end. */
  far: Point;
  /** From the middle of the side. */
  shift: number;
}

const SIDES = new Map<string | null, Point>([
  ["top", { x: 0, y: -1 }],
  ["right", { x: 1, y: 0 }],
  ["bottom", { x: 0, y: 1 }],
  ["left", { x: -1, y: 0 }],
]);
const HEAD = { length: 20, halfWidth: 10 };
const PORT_SPACING = 56;
const LABEL: Font = { size: 20, colour: INK };
const LABEL_WIDTH = 260, LABEL_PADDING = 6;

/** Every edge as a curve with its arrowheads and label, and the room that these take. */
export function drawArrows(
  edges: CanvasEdge[],
  nodes: CanvasNode[],
): { shapes: Markup[]; extents: Rectangle[] } {
  const byId = new Map(nodes.map((node) => [node.node_id, node]));
  const joined = edges.map((edge) => {
    const from = byId.get(edge.from_node)!, to = byId.get(edge.to_node)!;
    return { edge, start: portOf(from, edge.from_side, to), end: portOf(to, edge.to_side, from) };
  });
  spread(joined.flatMap(({ start, end }) => [start, end]));
  const arrows = joined.map(({ edge, start, end }) => drawArrow(edge, start, end));
  return {
    // Labels come last, so that no line crosses one.
    shapes: [...arrows.map(({ line }) => line), ...arrows.flatMap(({ label }) => label ?? [])],
    extents: arrows.flatMap(({ extents }) => extents),
  };
}

/** An edge that names no side leaves by the one that faces its other end. */
function portOf(node: CanvasNode, side: string | null, other: CanvasNode): Port {
  const far = centreOf(other), near = centreOf(node);
  const reach = ({ x, y }: Point): number => x * (far.x - near.x) + y * (far.y - near.y);
  const outward = SIDES.get(side) ?? SIDES.values().reduce((a, b) => reach(b) > reach(a) ? b : a);
  return { node, outward, far, shift: 0 };
}

/** Ports on one side move apart, so that each arrowhead plainly belongs to one line. */
function spread(ports: Port[]): void {
  const keyOf = ({ node, outward }: Port): string => `${outward.x} ${outward.y} ${node.node_id}`;
  for (const shared of Map.groupBy(ports, keyOf).values()) {
    const { node, outward } = shared[0]!;
    const [axis, length] = outward.x === 0
      ? ["x", node.width] as const
      : ["y", node.height] as const;
    const spacing = Math.min(PORT_SPACING, length / (shared.length + 1));
    shared.sort((a, b) => a.far[axis] - b.far[axis])
      .forEach((port, at) => port.shift = (at - (shared.length - 1) / 2) * spacing);
  }
}

function drawArrow(
  edge: CanvasEdge,
  start: Port,
  end: Port,
): { line: Markup; label?: Markup; extents: Rectangle[] } {
  const colour = colourOf(edge);
  const headAtStart = edge.direction === "reverse" || edge.direction === "both";
  const headAtEnd = edge.direction === "forward" || edge.direction === "both";
  const from = beyond(start, headAtStart ? HEAD.length : 0);
  const to = beyond(end, headAtEnd ? HEAD.length : 0);
  const span = Math.hypot(to.x - from.x, to.y - from.y);
  const bend = start.node === end.node ? 120 : Math.min(180, span * 0.45);
  const first = moved(from, start.outward, bend), second = moved(to, end.outward, bend);
  const line = element("g", { class: "edge", fill: colour }, [
    element("path", {
      d: `M${written(from)}C${written(first, second, to)}`,
      fill: "none",
      stroke: colour,
      "stroke-width": 3,
    }),
    headAtStart && drawHead(start),
    headAtEnd && drawHead(end),
  ]);
  const extents = [first, second].map((point) => ({ ...point, width: 0, height: 0 }));
  const lines = wrap(edge.label ?? "", LABEL, LABEL_WIDTH, 3);
  if (lines.length === 0) return { line, extents };

  const middle = (axis: keyof Point): number =>
    (from[axis] + 3 * first[axis] + 3 * second[axis] + to[axis]) / 8;
  const plate = placeLabel(lines, { x: middle("x"), y: middle("y") }, from, to);
  const label = element("g", { class: "edge-label" }, [
    box(plate, { fill: BACKGROUND, "fill-opacity": 0.92 }),
    drawLines(lines, LABEL, plate.x + plate.width / 2, plate.y + LABEL_PADDING / 2, true),
  ]);
  return { line, label, extents: [...extents, plate] };
}

/** On the middle of the line, or beside a line so short that the label would hide its ends. */
function placeLabel(lines: string[], middle: Point, from: Point, to: Point): Rectangle {
  const width = Math.max(...lines.map((line) => textWidth(line, LABEL))) + 2 * LABEL_PADDING;
  const height = lines.length * lineHeight(LABEL) + LABEL_PADDING;
  const plate = { x: middle.x - width / 2, y: middle.y - height / 2, width, height };
  const across = Math.abs(to.x - from.x), down = Math.abs(to.y - from.y);
  if (across > width || down > height) return plate;
  return across >= down
    ? { ...plate, y: plate.y - height / 2 - HEAD.halfWidth }
    : { ...plate, x: plate.x + width / 2 + HEAD.halfWidth };
}

function drawHead(port: Port): Markup {
  const base = beyond(port, HEAD.length);
  const sideways = { x: port.outward.y, y: port.outward.x };
  const corners = [HEAD.halfWidth, -HEAD.halfWidth].map((by) => moved(base, sideways, by));
  return element("polygon", { points: written(beyond(port, 0), ...corners) });
}

/** The point at a distance straight out from a port. */
function beyond({ node, outward, shift }: Port, distance: number): Point {
  const { x, y } = centreOf(node);
  return outward.x === 0
    ? { x: x + shift, y: y + outward.y * (node.height / 2 + distance) }
    : { x: x + outward.x * (node.width / 2 + distance), y: y + shift };
}

function centreOf({ x, y, width, height }: Rectangle): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

function moved({ x, y }: Point, direction: Point, distance: number): Point {
  return { x: x + direction.x * distance, y: y + direction.y * distance };
}

function written(...points: Point[]): string {
  return points.map(({ x, y }) => `${round(x)},${round(y)}`).join(" ");
}
