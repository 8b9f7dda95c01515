import { isRecord } from "../../base/storage/json.ts";
import { type JsonObject, malformed, parseDocument, recordsOf, textOf } from "./document.ts";

export type Direction = "forward" | "reverse" | "both" | "none";

/** The extension writes the first three; other JSON Canvas editors add links. */
const NODE_TYPES = ["file", "text", "group", "link"] as const;

export interface LayoutNode {
  id: string;
  type: typeof NODE_TYPES[number];
  x: number;
  y: number;
  width: number;
  height: number;
  file?: string;
  /** The Markdown of a text card, or the URL of a link. */
  text?: string;
  label?: string;
  color?: string;
}

export interface LayoutEdge {
  id: string;
  from: string;
  to: string;
  direction: Direction;
  fromSide?: string;
  toSide?: string;
  label?: string;
  color?: string;
}

export interface Layout {
  nodes: LayoutNode[];
  edges: LayoutEdge[];
  warnings: string[];
}

/** Far beyond any real canvas, and small enough that sums of coordinates stay exact. */
const FARTHEST = 1e12;

/** Parses and checks a `.canvas` file (JSON Canvas). */
export function parseLayout(bytes: Uint8Array, origin: string): Layout {
  const fields = parseDocument(bytes, origin);
  if (!isRecord(fields)) throw malformed(origin, "a layout must be an object of nodes and edges");
  const nodes = readList(fields, "nodes", origin, readNode);
  const edges = readList(fields, "edges", origin, readEdge);
  const nodeIds = new Set(nodes.map(({ id }) => id));
  const isJoined = ({ from, to }: LayoutEdge): boolean => nodeIds.has(from) && nodeIds.has(to);
  const warnings = edges.filter((edge) => !isJoined(edge))
    .map(({ id }) => `${origin}: the edge "${id}" was left out, since it ends at no node.`);
  return { nodes, edges: edges.filter(isJoined), warnings };
}

type Fail = (fault: string) => never;

function readList<Entry>(
  fields: JsonObject,
  name: string,
  origin: string,
  read: (id: string, record: JsonObject, fail: Fail) => Entry,
): Entry[] {
  const seen = new Set<string>();
  return recordsOf(fields[name], name, origin).map((record, index) => {
    const fail: Fail = (fault) => {
      throw malformed(origin, `${name}[${index}] ${fault}`);
    };
    const id = textOf(record.id) ?? fail("has no id");
    if (seen.has(id)) fail(`repeats the ID "${id}"`);
    seen.add(id);
    return read(id, record, fail);
  });
}

function readNode(id: string, node: JsonObject, fail: Fail): LayoutNode {
  const measure = (name: string, least: number): number => {
    const value = node[name];
    const isSound = typeof value === "number" && value >= least && value <= FARTHEST;
    return isSound ? value : fail(`("${id}") has no usable number as its ${name}`);
  };
  return {
    id,
    type: NODE_TYPES.find((type) => type === node.type) ??
      fail(`("${id}") must have one of the types ${NODE_TYPES.join(", ")}`),
    x: measure("x", -FARTHEST),
    y: measure("y", -FARTHEST),
    width: measure("width", 0),
    height: measure("height", 0),
    file: textOf(node.file),
    // Text cards gain trailing white space from one export to the next.
    text: textOf(node.text ?? node.url)?.trim(),
    label: textOf(node.label),
    color: textOf(node.color),
  };
}

function readEdge(id: string, edge: JsonObject, fail: Fail): LayoutEdge {
  return {
    id,
    from: textOf(edge.fromNode) ?? fail(`("${id}") has no fromNode`),
    to: textOf(edge.toNode) ?? fail(`("${id}") has no toNode`),
    direction: directionOf(edge),
    fromSide: textOf(edge.fromSide),
    toSide: textOf(edge.toSide),
    label: textOf(edge.label),
    color: textOf(edge.color),
  };
}

/** Unless written otherwise, an edge has an arrow at its target and none at its start. */
function directionOf({ fromEnd, toEnd }: JsonObject): Direction {
  if (fromEnd === "arrow") return toEnd === "none" ? "reverse" : "both";
  return toEnd === "none" ? "none" : "forward";
}
