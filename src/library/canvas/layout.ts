import { UserError } from "../../base/errors.ts";
import { say } from "../../base/message.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { suggestion } from "../../base/text/suggest.ts";
import type { Direction } from "../../formats/canvas/layout.ts";
import { listNames } from "../sources/list_names.ts";
import type { Source } from "../sources/registry.ts";

/** A section, with the tree that it shows: its own, or for a copy card the main card's. */
export interface Card {
  section_id: string;
  section_type: string;
  slot: string | null;
  label: string;
  title: string;
  description_md: string;
  file_path: string;
  is_anchor: boolean;
  canonical_id: string | null;
  /** The `sections.id` that holds the items; null for a copy whose main card is absent. */
  tree: number | null;
  bookmark_count: number;
}

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface CanvasNode extends Rectangle {
  node_id: string;
  node_type: string;
  file: string | null;
  section_id: string | null;
  label: string | null;
  text: string | null;
  color: string | null;
}

export interface CanvasEdge {
  edge_id: string;
  from_node: string;
  to_node: string;
  from_side: string | null;
  to_side: string | null;
  label: string | null;
  color: string | null;
  direction: Direction;
}

export interface CardSelector {
  /** A section's ID, label, slot or file path. */
  section?: string;
  /** A group's node ID, or a label that only one group has. */
  group_id?: string;
}

/** One card that shows a tree, with what surrounds it on the canvas. */
export interface Appearance {
  card: Card;
  groups: CanvasNode[];
  edges: CanvasEdge[];
}

type SourceKey = Pick<Source, "id" | "source_id">;

/** The cards of one source and how the user laid them out. A bookmark file has one, and no nodes. */
export class CanvasLayout {
  readonly sourceId: string;
  readonly cards: Card[];
  readonly nodes: CanvasNode[];
  readonly groups: CanvasNode[];
  readonly edges: CanvasEdge[];

  constructor(index: Database, source: SourceKey) {
    this.sourceId = source.source_id;
    this.cards = index.all<Card>(
      `SELECT card.section_id, card.section_type, card.slot, card.label, card.title,
         card.description_md, card.file_path, card.is_anchor, card.canonical_id,
         tree.id AS tree, coalesce(tree.bookmarks, 0) AS bookmark_count
       FROM sections card
       LEFT JOIN sections tree ON tree.source = card.source AND tree.section_id = card.canonical_id
       WHERE card.source = ? ORDER BY card.section_id`,
      source.id,
    ).map((card) => ({ ...card, is_anchor: Boolean(card.is_anchor) }));
    this.nodes = index.all("SELECT * FROM nodes WHERE source = ? ORDER BY position", source.id);
    this.edges = index.all("SELECT * FROM edges WHERE source = ? ORDER BY position", source.id);
    this.groups = this.nodes.filter(({ node_type }) => node_type === "group");
  }

  /** Every node inside a group, at any depth. */
  membersOf(group: CanvasNode): CanvasNode[] {
    return this.nodes.filter((node) => encloses(group, node));
  }

  groupsAround(node: CanvasNode): CanvasNode[] {
    return this.groups.filter((group) => encloses(group, node));
  }

  /** The nodes that show these cards. A card may have none, or several. */
  nodesOf(cards: Card[]): CanvasNode[] {
    const ids = new Set<string | null>(cards.map(({ section_id }) => section_id));
    return this.nodes.filter(({ section_id }) => ids.has(section_id));
  }

  edgesTouching(nodes: CanvasNode[]): CanvasEdge[] {
    const ids = new Set(nodes.map(({ node_id }) => node_id));
    return this.edges.filter(({ from_node, to_node }) => ids.has(from_node) || ids.has(to_node));
  }

  /** Where the items stored under a section are shown: on its own card, and on each copy of it. */
  appearancesOf(sectionId: string): Appearance[] {
    return this.cards.filter(({ canonical_id }) => canonical_id === sectionId).map((card) => {
      const nodes = this.nodesOf([card]);
      const groups = this.groups.filter((group) => nodes.some((node) => encloses(group, node)));
      return { card, groups, edges: this.edgesTouching(nodes) };
    });
  }

  findGroup(name: string): CanvasNode | undefined {
    const byId = this.groups.find(({ node_id }) => node_id === name);
    const labelled = this.groups.filter(({ label }) => isSameText(label, name));
    if (byId || labelled.length < 2) return byId ?? labelled[0];
    const ids = listNames(labelled.map(({ node_id }) => node_id), "get_context");
    throw new UserError(
      say`${labelled.length} groups of ${this.sourceId} are labelled "${name}". Give the ID of
        one: ${ids}.`,
    );
  }

  /**
   * The cards that fit both parts of a selector. They are compared as cards, before any copy is
   * resolved: a group that holds a copy does not hold the main card.
   */
  findCards({ section, group_id }: CardSelector): Card[] {
    const named = this.cards.filter((card) =>
      section === undefined ||
      [card.section_id, card.label, card.slot, card.file_path]
        .some((name) => isSameText(name, section))
    );
    if (group_id === undefined) return named;
    const group = this.findGroup(group_id);
    const inside = new Set(group && this.membersOf(group).map(({ section_id }) => section_id));
    return named.filter(({ section_id }) => inside.has(section_id));
  }
}

/** Wholly inside, borders touching or not. Two groups of one rectangle do not hold each other. */
function encloses(group: CanvasNode, node: CanvasNode): boolean {
  const isTwin = node.node_type === "group" && node.width === group.width &&
    node.height === group.height;
  return !isTwin && node.x >= group.x && node.x + node.width <= group.x + group.width &&
    node.y >= group.y && node.y + node.height <= group.y + group.height;
}

/** The `sections.id` of each tree that the selected cards show, once, by source and section ID. */
export function selectTrees(
  index: Database,
  sources: SourceKey[],
  selector: CardSelector,
): number[] {
  const layouts = sources.map((source) => new CanvasLayout(index, source));
  assertSelectable(layouts, selector);
  return layouts.flatMap((layout) => {
    const shown = new Set(layout.findCards(selector).map(({ tree }) => tree));
    return layout.cards.filter((card) => !card.is_anchor && shown.has(card.tree))
      .map(({ tree }) => tree!);
  });
}

/** Refuses a section or a group that none of the layouts has, and names those that they do. */
export function assertSelectable(layouts: CanvasLayout[], selector: CardSelector): void {
  const { section, group_id } = selector;
  const unknown = (kind: string, name: string, names: string[]): UserError => {
    const where = layouts.length === 1 ? layouts[0]!.sourceId : "any source of the selection";
    const known = [...new Set(names)];
    const choice = known.length === 0
      ? `There are no ${kind}s.`
      : say`The ${kind}s are: ${listNames(known, "get_context")}.`;
    return new UserError(
      say`There is no ${kind} "${name}" in ${where}.${suggestion(name, known)} ${choice}`,
    );
  };
  if (section !== undefined && !layouts.some((layout) => layout.findCards({ section })[0])) {
    const cards = layouts.flatMap((layout) => layout.cards);
    throw unknown("section", section, cards.map((card) => card.label || card.section_id));
  }
  if (group_id !== undefined && !layouts.some((layout) => layout.findGroup(group_id))) {
    const groups = layouts.flatMap((layout) => layout.groups);
    throw unknown("group", group_id, groups.map((group) => group.label ?? group.node_id));
  }
}

function isSameText(stored: string | null, typed: string): boolean {
  return stored?.normalize() === typed.normalize();
}
