import { keywordNote, recordsIn, splitTags, TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree, Item } from "../tree/tree.ts";
import { presentRoots, TAGS_GUID } from "./roots.ts";

type Node = Record<string, unknown>;

/** Reads the JSON of a Firefox backup. */
export function readFirefoxBackup(top: Node, origin: string): BookmarkTree {
  const builder = new TreeBuilder(origin);
  const tagsByUrl = tagFolders(top);

  function readNode(node: Node, position: string): Item | undefined {
    if (node.type === "text/x-moz-place-separator" || isTagsRoot(node)) return undefined;
    const fields = {
      id: node.guid,
      title: node.title,
      url: node.uri,
      notes: [descriptionOf(node), keywordNote(node.keyword)],
      tags: splitTags(node.tags, ",") ?? tagsByUrl.get(node.uri),
      added: node.dateAdded,
    };
    if (node.type !== "text/x-moz-place-container") return builder.bookmark(fields, position);
    const children = builder.list(node.children, `${position}.children`, readNode);
    return builder.folder(fields, position, children);
  }

  const roots = builder.list(top.children, "children", readNode);
  return builder.finish("firefox-json", presentRoots(roots));
}

/** Old backups keep each tag as a folder of the URLs that have it. */
function tagFolders(top: Node): Map<unknown, unknown[]> {
  const tagsByUrl = new Map<unknown, unknown[]>();
  for (const tag of recordsIn(recordsIn(top.children).find(isTagsRoot)?.children)) {
    for (const { uri } of recordsIn(tag.children)) {
      if (uri) tagsByUrl.getOrInsert(uri, []).push(tag.title);
    }
  }
  return tagsByUrl;
}

function isTagsRoot(node: Node): boolean {
  return node.root === "tagsFolder" || node.guid === TAGS_GUID;
}

function descriptionOf(node: Node): unknown {
  return recordsIn(node.annos).find(({ name }) => name === "bookmarkProperties/description")?.value;
}
