import { UserError } from "../../base/errors.ts";
import { isRecord } from "../../base/storage/json.ts";
import { damaged } from "../files/input_file.ts";
import { TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree, Item } from "../tree/tree.ts";
import { parsePlist } from "./plist.ts";

const SHOWN_NAMES = new Map([
  ["BookmarksBar", "Favorites"],
  ["BookmarksMenu", "Bookmarks Menu"],
  ["com.apple.ReadingList", "Reading List"],
]);

/** Reads Safari's `Bookmarks.plist`, from the bytes of the binary form or the text of the XML. */
export function readSafari(content: Uint8Array | string, origin: string): BookmarkTree {
  const top = parsePlist(content, origin);
  if (!isRecord(top) || !("WebBookmarkType" in top)) {
    throw new UserError(`${origin} is a property list, but not Safari's Bookmarks.plist.`);
  }
  const builder = new TreeBuilder(origin);
  const seen = new Set<unknown>();

  function contentsOf({ Children: children }: Record<string, unknown>, position: string): Item[] {
    // A binary plist can use one list in many places, and so make a small file a vast tree.
    if (Array.isArray(children) && children.length > 0) {
      if (seen.has(children)) throw damaged(origin, `${position} is also another folder's content`);
      seen.add(children);
    }
    return builder.list(children, position, readNode);
  }

  function readNode(node: Record<string, unknown>, position: string): Item | undefined {
    const id = node.WebBookmarkUUID;
    if (node.WebBookmarkType === "WebBookmarkTypeProxy") return undefined;
    if (node.WebBookmarkType === "WebBookmarkTypeList") {
      const children = contentsOf(node, `${position}.Children`);
      return builder.folder({ id, title: node.Title }, position, children);
    }
    const reading = isRecord(node.ReadingList) ? node.ReadingList : {};
    return builder.bookmark({
      id,
      title: isRecord(node.URIDictionary) && node.URIDictionary.title,
      url: node.URLString,
      notes: [reading.PreviewText],
      added: reading.DateAdded,
    }, position);
  }

  const roots = contentsOf(top, "Children");
  for (const root of roots) root.title = SHOWN_NAMES.get(root.title) ?? root.title;
  return builder.finish("safari-plist", roots);
}
