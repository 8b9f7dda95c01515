import * as z from "zod";
import { assertKnownFormat, UserError } from "../../base/errors.ts";
import { validate } from "../../base/schema.ts";
import { isRecord, parseJson } from "../../base/storage/json.ts";
import { MAX_FOLDER_DEPTH } from "../../formats/files/limits.ts";
import type { BookmarkTree, Item } from "../../formats/tree/tree.ts";

/** The one file in the snapshot of a bookmark file or a browser, and the one section that it makes. */
export const BOOKMARK_LIST_PATH = "bookmarks.json";
export const BOOKMARK_LIST_SECTION = "bookmarks";

const FORMAT = "bookmark-research-bookmarks";
const FORMAT_VERSION = 1;
const END_BYTES = 4096;

/** The bookmarks that were read, and nothing else of the file: it may hold browsing history. */
export function encodeBookmarkList(
  { format, title, description, items }: BookmarkTree,
): Uint8Array {
  const list = { format: FORMAT, format_version: FORMAT_VERSION, source_format: format };
  const json = JSON.stringify({ ...list, title, description, items: items.map(withChildrenLast) });
  return new TextEncoder().encode(json);
}

/** A version's ID is a hash of these bytes, so the order of the keys must stay as released. */
function withChildrenLast(item: Item): Item {
  if (!item.children) return item;
  const { children, ...folder } = item;
  return { ...folder, children: children.map(withChildrenLast) };
}

/** Looks at both ends only: in any order of keys, `format` comes before the items or after them. */
export function isBookmarkList(bytes: Uint8Array): boolean {
  const decoder = new TextDecoder();
  const ends = decoder.decode(bytes.subarray(0, END_BYTES)) +
    decoder.decode(bytes.subarray(-END_BYTES));
  return /^\s*\{/.test(ends) && new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(ends);
}

export function decodeBookmarkList(bytes: Uint8Array, origin: string): BookmarkTree {
  const document = parseJson(new TextDecoder().decode(bytes), origin);
  if (isRecord(document)) {
    assertKnownFormat(origin, document.format_version, FORMAT_VERSION);
  }
  const { source_format, title, description, items } = validate(
    listSchema(),
    document,
    `Invalid ${origin}`,
  );
  assertSoundTree(items, origin, new Set(), 0);
  return { format: source_format, title, description, items, skipped: [], warnings: [] };
}

type BookmarkList = Pick<BookmarkTree, "title" | "description" | "items"> & {
  source_format: string;
};

function listSchema(): z.ZodType<BookmarkList> {
  const text = z.string().optional();
  const item: z.ZodType<Item> = z.object({
    id: text,
    title: z.string(),
    url: text,
    note: text,
    tags: z.array(z.object({ text: z.string(), color: text })).optional(),
    addedAt: z.number().min(-8.64e15).max(8.64e15).optional(),
    children: z.lazy(() => z.array(item)).optional(),
  }).refine(({ url, children }) => url === undefined || !children, "has a url and children");
  return z.object({
    source_format: z.string(),
    title: text,
    description: text,
    items: z.array(item),
  });
}

function assertSoundTree(items: Item[], origin: string, ids: Set<string>, depth: number): void {
  if (depth > MAX_FOLDER_DEPTH) {
    throw new UserError(`${origin} has folders over ${MAX_FOLDER_DEPTH} deep. Flatten them first.`);
  }
  for (const { id, children } of items) {
    if (id !== undefined && ids.has(id)) {
      throw new UserError(`${origin} repeats the item ID "${id}". Give each item its own.`);
    }
    if (id !== undefined) ids.add(id);
    if (children) assertSoundTree(children, origin, ids, depth + 1);
  }
}
