import { isRecord } from "../../base/storage/json.ts";
import { recordsIn, TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree, Item } from "../tree/tree.ts";

type Node = Record<string, unknown>;

const SECONDS_FROM_1970_TO_2001 = 978_307_200;

/** Reads the favourites and each space's pinned tabs. Arc's other tabs are only open, not saved. */
export function readArc(containers: unknown[], origin: string): BookmarkTree {
  const builder = new TreeBuilder(origin);
  const sidebar = recordsIn(containers).find((container) => container.spaces) ?? {};
  const unread = new Map(recordsIn(sidebar.items).map((node) => [node.id, node]));

  /** Each node is given out once, so a folder that holds itself ends the walk. */
  function take(ids: unknown): Node[] {
    return listOf(ids).flatMap((id) => {
      const node = unread.get(id);
      return node && unread.delete(id) ? [node] : [];
    });
  }

  function contentsOf(parents: Node[], position: string): Item[] {
    return builder.list(parents.flatMap((parent) => take(parent.childrenIds)), position, readNode);
  }

  function readNode(node: Node, position: string): Item | undefined {
    const { id, title, data } = node;
    const added = dateOf(node.createdAt);
    if (isRecord(data) && isRecord(data.tab)) {
      const { savedTitle, savedURL: url } = data.tab;
      return builder.bookmark({ id, title: title ?? savedTitle, url, added }, position);
    }
    return builder.folder({ id, title, added }, position, contentsOf([node], position));
  }

  const favorites = { id: "favorites", title: "Favorites", pinned: sidebar.topAppsContainerIDs };
  const spaces = recordsIn(sidebar.spaces)
    .map((space) => ({ id: space.id, title: space.title, pinned: pinnedContainer(space) }));
  const folders = builder.list(
    [favorites, ...spaces],
    "spaces",
    (space, position) => builder.folder(space, position, contentsOf(take(space.pinned), position)),
  );
  return builder.finish("arc-sidebar", folders);
}

/** Arc writes a map as one list of keys and values. The key is `"pinned"` or `{pinned: {}}`. */
function pinnedContainer(space: Node): unknown[] {
  const pairs = [...listOf(space.newContainerIDs), ...listOf(space.containerIDs)];
  const key = pairs.findIndex((key) => key === "pinned" || (isRecord(key) && "pinned" in key));
  return key < 0 ? [] : [pairs[key + 1]];
}

function dateOf(seconds: unknown): number | undefined {
  const since2001 = typeof seconds === "object" ? NaN : Number(seconds);
  return since2001 > 0 ? since2001 + SECONDS_FROM_1970_TO_2001 : undefined;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
