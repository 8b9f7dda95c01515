import { type NodeReader, splitTags, TreeBuilder } from "../tree/builder.ts";
import { takeDescription } from "../tree/description.ts";
import type { BookmarkTree } from "../tree/tree.ts";

/** Reads the items that Bookmark Canvas exports from a selection. They belong to no card. */
export function readCanvasBatch(batch: Record<string, unknown>, origin: string): BookmarkTree {
  const builder = new TreeBuilder(origin);
  const tree = builder.finish("canvas-batch", builder.list(batch.items, "items", reader(builder)));
  return typeof batch.title === "string" ? { ...tree, title: batch.title } : tree;
}

/** Reads a card that Bookmark Canvas exports from its full-screen view: a bare list of nodes. */
export function readCanvasFullScreen(nodes: unknown[], origin: string): BookmarkTree {
  const builder = new TreeBuilder(origin);
  const items = builder.list(nodes, "", reader(builder));
  return takeDescription(builder.finish("canvas-fullscreen", items));
}

function reader(builder: TreeBuilder): NodeReader {
  return function read(node, position) {
    const { id, title, url, note, dateAdded: added } = node;
    const fields = { id, title, url, notes: [note], tags: splitTags(node.tags, ","), added };
    if (node.type === "bookmark" || (node.type !== "folder" && url)) {
      return builder.bookmark(fields, position);
    }
    const children = builder.list(node.children, `${position}.children`, read);
    return builder.folder(fields, position, children);
  };
}
