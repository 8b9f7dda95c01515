import { UserError } from "../../../base/errors.ts";
import { realPath, statOf, writeAtomically } from "../../../base/storage/files.ts";
import type { Database } from "../../../base/storage/sqlite.ts";
import { plural } from "../../../base/text/strings.ts";
import type { Context } from "../../../settings/context.ts";
import { expandHome } from "../../../settings/locations.ts";
import { assertChoosable } from "../../../settings/storage_rule.ts";
import { type Freshness, refreshSource } from "../../live/refresh.ts";
import { CANVAS_FORMAT, requireSource } from "../../sources/registry.ts";
import { readIndex } from "../../sources/store.ts";
import { CanvasLayout } from "../layout.ts";
import { drawCanvas } from "./picture.ts";

export interface MapSummary {
  source_id: string;
  source: Freshness;
  cards: number;
  groups: number;
  text_cards: number;
  edges: number;
  warnings: string[];
}

/** Draws a source's canvas as the user laid it out. */
export async function mapSource(
  context: Context,
  sourceId: string | undefined,
  refresh: boolean,
): Promise<MapSummary & { svg: string }> {
  const freshness = await refreshSource(context, sourceId, refresh);
  return readIndex(context, (index) => {
    const source = requireSource(index, sourceId);
    if (source.format !== CANVAS_FORMAT) {
      throw new UserError(
        `${source.source_id} is no Bookmark Canvas, so it has no layout to draw. ` +
          "`bookmark-research overview` shows what it holds.",
      );
    }
    const layout = new CanvasLayout(index, source);
    return {
      source_id: source.source_id,
      source: freshness,
      cards: layout.cards.length,
      groups: layout.groups.length,
      text_cards: layout.nodes.filter(({ node_type }) => node_type === "text").length,
      edges: layout.edges.length,
      warnings: stackWarnings(layout),
      svg: drawCanvas(layout, ({ tree }, count) => firstTitles(index, tree, count)),
    };
  });
}

/** Saves the picture and gives its path. It must end in `.svg`, so no other file is overwritten. */
export function saveMap(context: Context, output: string, svg: string): string {
  const path = realPath(expandHome(output, context.locations.home));
  assertChoosable(context.locations, { purpose: "export", path, subject: "The picture" });
  if (!/\.svg$/i.test(path) || statOf(path)?.isFile === false) {
    throw new UserError(
      `${path} is no .svg file. The picture is SVG, so name one such as map.svg.`,
    );
  }
  writeAtomically(path, `${svg}\n`, 0o644);
  return path;
}

function firstTitles(index: Database, tree: number | null, count: number): string[] {
  return index.column(
    `SELECT coalesce(nullif(title, ''), url) FROM items
     WHERE section = ? AND url IS NOT NULL ORDER BY position LIMIT ?`,
    tree,
    count,
  );
}

function stackWarnings(layout: CanvasLayout): string[] {
  const nodes = layout.nodesOf(layout.cards);
  const hidden = nodes.length - new Set(nodes.map(({ x, y }) => `${x},${y}`)).size;
  if (hidden === 0) return [];
  return [
    `Cards lie on top of each other, which hides ${plural(hidden, "card")}. ` +
    "The extension's backups lose the cards' places; its exports keep them.",
  ];
}
