import { listsFrom } from "../base/results/paging.ts";
import type { Context } from "../settings/context.ts";
import {
  assertSelectable,
  type CanvasEdge,
  CanvasLayout,
  type CanvasNode,
  type Card,
  type CardSelector,
} from "./canvas/layout.ts";
import { type LocatedItem, locateItems } from "./item_lookup.ts";
import { type Freshness, refreshSource } from "./live/refresh.ts";
import { requireSource } from "./sources/registry.ts";
import { readIndex } from "./sources/store.ts";

export interface ContextRequest extends CardSelector {
  source_id?: string;
  item_id?: string;
  refresh: boolean;
  offset: number;
}

export type NodeRow = Omit<CanvasNode, "file" | "color">;

interface Lists {
  items?: LocatedItem[];
  sections: Omit<Card, "tree">[];
  groups: NodeRow[];
  nodes: NodeRow[];
  memberships: { group_id: string; node_id: string }[];
  edges: Omit<CanvasEdge, "from_side" | "to_side" | "color">[];
  related_nodes: NodeRow[];
}

export interface CanvasContext extends Lists {
  source_id: string;
  source: Freshness;
  next_offset: number | null;
}

interface Selection {
  cards: Card[];
  nodes: CanvasNode[];
  /** The groups around selected cards, which are shown but not themselves selected. */
  enclosing: CanvasNode[];
  items?: LocatedItem[];
}

/** What surrounds an item, a card or a group on its canvas; with no selector, the whole canvas. */
export async function getContext(
  context: Context,
  request: ContextRequest,
): Promise<CanvasContext> {
  const freshness = await refreshSource(context, request.source_id, request.refresh);
  return readIndex(context, (index) => {
    const layout = new CanvasLayout(index, requireSource(index, request.source_id));
    const { item_id, section, group_id } = request;
    const filters = { source_id: layout.sourceId, section, group_id };
    const selection = item_id === undefined
      ? selectPart(layout, filters)
      : selectAround(layout, locateItems(index, item_id, filters));
    const lists = listsFrom(describe(layout, selection), request.offset);
    return { source_id: layout.sourceId, source: freshness, ...lists, next_offset: null };
  });
}

function selectPart(layout: CanvasLayout, selector: CardSelector): Selection {
  assertSelectable([layout], selector);
  const cards = layout.findCards(selector);
  if (selector.section !== undefined) return selectCards(layout, cards);
  if (selector.group_id === undefined) return { cards, nodes: layout.nodes, enclosing: [] };
  const group = layout.findGroup(selector.group_id)!;
  return { cards, nodes: [group, ...layout.membersOf(group)], enclosing: [] };
}

/** Every card that shows the items, copies included. */
function selectAround(layout: CanvasLayout, items: LocatedItem[]): Selection {
  const holders = new Set<string | null>(items.map(({ section_id }) => section_id));
  const cards = layout.cards.filter(({ canonical_id }) => holders.has(canonical_id));
  return { ...selectCards(layout, cards), items };
}

function selectCards(layout: CanvasLayout, cards: Card[]): Selection {
  const nodes = layout.nodesOf(cards);
  const enclosing = new Set(nodes.flatMap((node) => layout.groupsAround(node)));
  return { cards, nodes, enclosing: [...enclosing] };
}

function describe(layout: CanvasLayout, selection: Selection): Lists {
  const { cards, nodes, enclosing, items } = selection;
  const memberships = nodes.flatMap((node) =>
    layout.groupsAround(node).map((group) => ({ group_id: group.node_id, node_id: node.node_id }))
  );
  const edges = layout.edgesTouching(nodes);
  const shown = new Set([...nodes, ...enclosing]);
  const farEnds = new Set([
    ...memberships.map(({ group_id }) => group_id),
    ...edges.flatMap(({ from_node, to_node }) => [from_node, to_node]),
  ]);
  const cardLabels = new Map<string | null, string>(
    layout.cards.map(({ section_id, label }) => [section_id, label]),
  );
  const rows = (wanted: (node: CanvasNode) => boolean): NodeRow[] =>
    layout.nodes.filter(wanted).map((node) => {
      const { node_id, node_type, section_id, text, x, y, width, height } = node;
      // A file that is no card of this source, such as a note in the same vault, goes by its path.
      const label = node.label ?? cardLabels.get(section_id) ?? node.file;
      return { node_id, node_type, section_id, label, text, x, y, width, height };
    });
  return {
    ...items && { items },
    sections: cards.map(({ tree: _tree, ...card }) => card),
    groups: rows((node) => shown.has(node) && node.node_type === "group"),
    nodes: rows((node) => shown.has(node) && node.node_type !== "group"),
    memberships,
    edges: edges.map(({ edge_id, from_node, to_node, label, direction }) => ({
      edge_id,
      from_node,
      to_node,
      label,
      direction,
    })),
    related_nodes: rows((node) => !shown.has(node) && farEnds.has(node.node_id)),
  };
}
