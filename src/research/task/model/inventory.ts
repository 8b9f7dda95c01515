import type { UrlKind } from "../../../base/url_privacy.ts";

/** One exact URL of the frozen input, with every place where it was bookmarked or listed. */
export interface InventoryEntry {
  id: string;
  original_url: string;
  retrieval_url: string | null;
  url_kind: UrlKind;
  instances: Instance[];
}

export type Instance = ListedUrl | BookmarkInstance;

export interface ListedUrl {
  id: string;
  input_index: number;
}

export interface BookmarkRef {
  source_id: string;
  section_id: string;
  item_id: string;
}

export interface BookmarkInstance extends BookmarkRef {
  id: string;
  title: string;
  folder_path: string[];
  note?: string;
  tags: string[];
  appearances: Appearance[];
}

/** A card that shows a bookmark. A copy card is one more appearance of the same instance. */
export interface Appearance {
  section_id: string;
  label: string;
  title: string;
  is_copy: boolean;
  groups: { node_id: string; label: string }[];
  edges: {
    edge_id: string;
    from_node: string;
    to_node: string;
    label: string;
    direction: string;
  }[];
}

/** A bookmark that `bookmark_refs` marked as the focus of the task. */
export interface FocusedBookmark extends BookmarkInstance {
  inventory_id: string;
  url: string;
}
