import { isRecord } from "../../base/storage/json.ts";
import { clip } from "../../base/text/strings.ts";
import { MAX_FOLDER_DEPTH } from "../files/limits.ts";
import { fromTimestamp } from "../tree/time.ts";
import type { Item, Tag } from "../tree/tree.ts";
import { type JsonObject, malformed, textOf } from "./document.ts";

/**
 * Reads the bookmarks and folders of one section. `field` is where `nodes` stand in the file.
 * The main tree keeps its tags and notes apart, by item ID, in `annotations`.
 */
export function readItems(
  nodes: unknown,
  field: string,
  origin: string,
  annotations = new Map<string, JsonObject>(),
): Item[] {
  const seen = new Set<string>();
  const trail: number[] = [];
  const fail = (fault: string): never => {
    const place = field + trail.map((index) => `[${index}]`).join(".children");
    throw malformed(origin, `${clip(place, 200)} ${fault}`);
  };

  function readList(list: unknown[]): Item[] {
    return list.map((node, index) => {
      trail.push(index);
      const item = readItem(isRecord(node) ? node : fail("must be an object"));
      trail.pop();
      return item;
    });
  }

  function readItem(node: JsonObject): Item {
    const id = textOf(node.id) ?? fail("has no id");
    if (seen.has(id)) fail(`repeats the item ID "${id}"`);
    seen.add(id);
    const item: Item = { id, title: textOf(node.title) ?? "" };
    const url = textOf(node.url);
    const children = node.children ?? [];
    if (!Array.isArray(children)) return fail("has children that are not a list");

    // Cards say what an item is; in the main tree a URL decides.
    if (node.type === "folder" || (node.type !== "bookmark" && url === undefined)) {
      if (trail.length > MAX_FOLDER_DEPTH) fail(`is over ${MAX_FOLDER_DEPTH} folders deep`);
      item.children = readList(children);
    } else {
      if (children.length > 0) fail("is a bookmark, yet has children");
      item.url = url ?? fail("is a bookmark without a URL");
    }
    const { dateAdded } = node;
    const addedAt = fromTimestamp(
      typeof dateAdded === "number" ? dateAdded : Number(textOf(dateAdded)),
    );
    if (addedAt) item.addedAt = addedAt;
    annotate(item, annotations.get(id) ?? node);
    return item;
  }

  return readList(Array.isArray(nodes) ? nodes : fail("must be a list"));
}

/** Takes the note and tags from an item's own record, or from its `identityMap` entry. */
function annotate(item: Item, record: JsonObject): void {
  const note = textOf(record.note)?.trim();
  if (note) item.note = note;
  if (Array.isArray(record.tags) && record.tags.length > 0) {
    item.tags = record.tags.map(readTag).filter(({ text, color }) => text || color);
  }
}

function readTag(tag: unknown): Tag {
  if (!isRecord(tag)) return { text: textOf(tag) ?? "" };
  const text = textOf(tag.text) ?? "";
  return typeof tag.color === "string" ? { text, color: tag.color } : { text };
}
