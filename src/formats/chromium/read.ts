import { isRecord } from "../../base/storage/json.ts";
import { TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree, Item } from "../tree/tree.ts";

type Node = Record<string, unknown>;

const ROOT_ORDER = ["bookmark_bar", "other", "synced"];

/** Reads the `roots` of a `Bookmarks` file of Chrome, Edge, Brave, Vivaldi, Opera or their kin. */
export function readChromium(roots: Node, origin: string): BookmarkTree {
  const builder = new TreeBuilder(origin);

  function readNode(node: Node, position: string): Item | undefined {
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

  function readRoots(group: Node, position: string): Item[] {
    return [...new Set([...ROOT_ORDER, ...Object.keys(group).sort()])].flatMap((key) => {
      const root = group[key];
      if (!isRecord(root) || key === "trash") return [];
      const place = `${position}.${key}`;
      if (!isFolder(root)) return key === "custom_root" ? readRoots(root, place) : [];
      // An empty one is not read at all, so that it cannot take the GUID of a later item.
      if (key === "synced" && isEmptyList(root.children ?? [])) return [];
      const [folder] = builder.list([root], place, () => readNode(root, place));
      // The browser hides the mobile bookmarks until there are some.
      return key === "synced" && folder!.children!.length === 0 ? [] : [folder!];
    });
  }

  return builder.finish("chromium-json", readRoots(roots, "roots"));
}

function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}

function isFolder(node: Node): boolean {
  return node.type === "folder" || (node.type !== "url" && Array.isArray(node.children));
}
