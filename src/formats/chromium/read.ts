import { isRecord } from "../../base/storage/json.ts";
import { JsonRun } from "../../base/storage/json_runs.ts";
import { TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree, Item } from "../tree/tree.ts";

type Node = Record<string, unknown>;

type RunReader = (run: JsonRun, depth: number, readItems: () => Item[]) => Item;

const ROOT_ORDER = ["bookmark_bar", "other", "synced"];

/** Reads the `roots` of a `Bookmarks` file of Chrome, Edge, Brave, Vivaldi, Opera or their kin. */
export function readChromium(roots: Node, origin: string, readRun?: RunReader): BookmarkTree {
  const builder = new TreeBuilder(origin);

  function readNode(node: Node, position: string): Item | undefined {
    if (readRun && node instanceof JsonRun) {
      return readRun(node, builder.depth, () => readElements(node.parse(), position));
    }
    const fields = {
      // The browser renumbers `id`, so a file without `guid` has no identity worth keeping.
      id: node.guid,
      title: node.name,
      url: node.url,
      notes: isRecord(node.meta_info) ? [node.meta_info.Description] : undefined,
      added: node.date_added,
    };
    if (!isFolder(node)) return builder.bookmark(fields, position);
    const children = builder.list(node.children, `${position}.children`, readNode);
    return builder.folder(fields, position, children);
  }

  function readElements(nodes: unknown[], position: string): Item[] {
    // Whether 3/4/2024 is in March shows only in the whole file. A warning has that read.
    if (nodes.some(holdsWrittenDate)) builder.warn("A run holds a date that is no timestamp.");
    const read = (node: unknown): Item | undefined =>
      isRecord(node) ? readNode(node, position) : builder.skip(position, "It is not a record.");
    return nodes.map(read).filter((item) => item !== undefined);
  }

  function readRoots(group: Node, position: string): Item[] {
    return [...new Set([...ROOT_ORDER, ...Object.keys(group).sort()])].flatMap((key) => {
      const root = group[key];
      if (!isRecord(root) || key === "trash") return [];
      const place = `${position}.${key}`;
      if (!isFolder(root)) return key === "custom_root" ? readRoots(root, place) : [];
      // Unread, it cannot take the ID of an item in a later run.
      if (key === "synced" && isEmptyList(root.children ?? [])) return [];
      const [folder] = builder.list([root], place, () => readNode(root, place));
      // The browser hides the mobile bookmarks until there are some.
      return key === "synced" && folder!.children!.length === 0 ? [] : [folder!];
    });
  }

  return builder.finish("chromium-json", readRoots(roots, "roots"));
}

function holdsWrittenDate(node: unknown): boolean {
  if (!isRecord(node)) return false;
  if (typeof node.date_added === "string" && !/^-?\d*$/.test(node.date_added)) return true;
  return Array.isArray(node.children) && node.children.some(holdsWrittenDate);
}

function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}

function isFolder(node: Node): boolean {
  return node.type === "folder" || (node.type !== "url" && Array.isArray(node.children));
}
