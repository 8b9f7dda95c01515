import { oneLine, plural } from "../../../base/text/strings.ts";
import { clipToWidth, displayWidth } from "../../../base/text/width.ts";
import { wrap } from "../../../base/text/wrap.ts";
import type { Direction } from "../../../formats/canvas/layout.ts";
import type { MapSummary } from "../../../library/canvas/map/map.ts";
import type { CanvasContext, NodeRow } from "../../../library/context.ts";
import type { LocatedItem } from "../../../library/item_lookup.ts";
import { blocks, facts, fitLine, indent, lines, type Style, table } from "../../terminal/style.ts";
import { notice } from "../parts/prose.ts";
import { freshnessNotes, ONLY_SECTION } from "./bookmarks.ts";

type CardRow = CanvasContext["sections"][number];

const ARROWS: Record<Direction, string> = { forward: "→", reverse: "←", both: "↔", none: "—" };
/** The indent, the arrow and the gaps in a row of arrows. */
const ARROW_COLUMNS = 9;

export function contextView(result: CanvasContext, style: Style): string {
  const isCanvas = result.sections[0]?.section_id !== ONLY_SECTION;
  const outline = isCanvas
    ? canvasOutline(result, style) || "Nothing on the canvas fits that selection."
    : !result.items && wrap(
      `${result.source_id} is no Bookmark Canvas, so it has no cards, groups or arrows. ` +
        "`bookmark-research overview` shows what it holds.",
      style.columns,
    );
  return blocks(
    ...(result.items ?? []).map((item) => itemBlock(item, style)),
    outline,
    arrowsBlock(result, style),
    freshnessNotes(result, style),
  );
}

function itemBlock(item: LocatedItem, style: Style): string {
  return lines(
    style.bold(fitLine(style, item.title ?? "")),
    indent(facts(style, [
      ["URL", item.url],
      ["Card", item.section_id === ONLY_SECTION ? null : item.section_label],
      ["Folder", item.ancestors.map(({ title }) => title).join(" / ")],
      ["Tags", item.tags?.join(", ")],
      ["Note", item.note],
    ])),
  );
}

/** Cards and text cards, each indented under the smallest group around it. */
function canvasOutline(result: CanvasContext, style: Style): string {
  const nodes = [...result.nodes, ...result.groups];
  const groups = new Map(result.groups.map((group) => [group.node_id, group]));
  const parents = new Map<string, NodeRow>();
  for (const { group_id, node_id } of result.memberships) {
    const group = groups.get(group_id), best = parents.get(node_id);
    if (group && (!best || area(group) < area(best))) parents.set(node_id, group);
  }
  const children = Map.groupBy(nodes, ({ node_id }) => parents.get(node_id));
  const cards = cardsById(result);

  const draw = (node: NodeRow, depth: number): string => {
    const inner = { ...style, columns: style.columns - 2 * depth };
    const card = cards.get(node.section_id);
    if (card) return cardLines(card, cards, inner);
    if (node.node_type !== "group") return style.yellow(fitLine(inner, `“${wordsOf(node)}”`));
    const members = (children.get(node) ?? []).map((member) => draw(member, depth + 1));
    const heading = `${style.bold(oneLine(node.label ?? "Group"))}  ${style.dim(node.node_id)}`;
    return lines(heading, indent(lines(...members)));
  };
  const placed = new Set(nodes.map(({ section_id }) => section_id));
  return lines(
    ...result.sections.filter(({ section_id }) => !placed.has(section_id))
      .map((card) => cardLines(card, cards, style)),
    ...(children.get(undefined) ?? []).map((node) => draw(node, 0)),
  );
}

function cardLines(card: CardRow, cards: Map<string | null, CardRow>, style: Style): string {
  const original = cards.get(card.canonical_id)?.label ?? "the main card";
  const count = plural(card.bookmark_count, "bookmark") +
    (card.is_anchor ? `, a copy of ${original}` : "");
  const title = fitLine(style, card.title, displayWidth(card.label) + count.length + 4);
  return lines(
    [style.cyan(oneLine(card.label)), title, style.dim(count)].filter(Boolean).join("  "),
    indent(style.dim(fitLine(style, card.description_md.trim(), 2))),
  );
}

function arrowsBlock(result: CanvasContext, style: Style): string {
  const cards = cardsById(result);
  const third = Math.floor((style.columns - ARROW_COLUMNS) / 3);
  const names = new Map(
    [...result.nodes, ...result.groups, ...result.related_nodes].map((node) => {
      const name = node.text === null
        ? `${wordsOf(node)} ${cards.get(node.section_id)?.title ?? ""}`
        : `“${wordsOf(node)}”`;
      return [node.node_id, clipToWidth(oneLine(name), third)];
    }),
  );
  const rows = result.edges.map(({ from_node, to_node, direction, label }) => [
    names.get(from_node) ?? from_node,
    style.cyan(ARROWS[direction]),
    names.get(to_node) ?? to_node,
    style.dim(clipToWidth(oneLine(label ?? ""), third)),
  ]);
  return rows.length === 0 ? "" : lines(style.bold("Arrows"), indent(table(style, null, rows)));
}

function cardsById({ sections }: CanvasContext): Map<string | null, CardRow> {
  return new Map(sections.map((card) => [card.section_id, card]));
}

function wordsOf({ text, label, node_id }: NodeRow): string {
  return text?.replace(/^#+ /gm, "") ?? label ?? node_id;
}

function area({ width, height }: NodeRow): number {
  return width * height;
}

export function mapView(map: MapSummary & { path: string }, style: Style): string {
  const drawn = [
    plural(map.cards, "card"),
    plural(map.groups, "group"),
    plural(map.text_cards, "text card"),
    plural(map.edges, "arrow"),
  ];
  return lines(
    `Drew ${drawn.join(", ")} in ${map.path}`,
    ...map.warnings.map((warning) => notice(warning, style)),
    freshnessNotes(map, style),
  );
}
