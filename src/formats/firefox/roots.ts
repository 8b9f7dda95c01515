import type { Item } from "../tree/tree.ts";

export const TOP_GUID = "root________";
export const TAGS_GUID = "tags________";
const MOBILE_GUID = "mobile______";

const SHOWN_NAMES = new Map([
  ["menu", "Bookmarks Menu"],
  ["toolbar", "Bookmarks Toolbar"],
  ["unfiled", "Other Bookmarks"],
  ["mobile", "Mobile Bookmarks"],
]);

/** The roots as Firefox shows them. It stores internal names, and hides an empty mobile root. */
export function presentRoots(roots: Item[]): Item[] {
  for (const root of roots) {
    // A root's GUID is its internal name, padded. Old profiles have a localised title, which stays.
    const stored = root.title || (root.id?.replace(/_+$/, "") ?? "");
    if (root.children) root.title = SHOWN_NAMES.get(stored) ?? root.title;
  }
  return roots.filter((root) => root.id !== MOBILE_GUID || root.children?.length);
}
