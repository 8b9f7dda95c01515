import { assertKnownFormat } from "../../base/errors.ts";
import { isRecord } from "../../base/storage/json.ts";
import type { Item } from "../tree/tree.ts";
import {
  type JsonObject,
  malformed,
  parseDocument,
  recordsOf,
  SECTION_FORMAT,
  textOf,
} from "./document.ts";
import { readItems } from "./items.ts";

export const MAIN_SECTION_ID = "permanent-section";
const NEWEST_SCHEMA = 3;

/** One card of a canvas: the main tree, a copy of it, or a temporary card. */
export interface Section {
  id: string;
  type: "permanent" | "temporary";
  /** `A` for the main tree, and `B`, `C`… for its copies. */
  slot?: string;
  /** The slot, for a permanent card. Labels repeat. */
  label: string;
  title: string;
  description: string;
  /** Set on copy cards only: the file whose tree they show. They have no items of their own. */
  inheritFrom?: string;
  /** Every item of a card has an ID. */
  items: Item[];
}

type Body = Omit<Section, "title" | "description">;

/** Parses and checks one section file. */
export function parseSection(bytes: Uint8Array, origin: string): Section {
  const fields = parseDocument(bytes, origin);
  if (!isRecord(fields) || fields.format !== SECTION_FORMAT) {
    throw malformed(origin, `a card must be an object whose format is "${SECTION_FORMAT}"`);
  }
  assertKnownFormat(origin, fields.schemaVersion, NEWEST_SCHEMA);
  const body = readBody(fields, origin);
  return {
    ...body,
    title: textOf(fields.title) ?? "",
    description: textOf(fields.descriptionMd) ?? "",
  };
}

function readBody(fields: JsonObject, origin: string): Body {
  if (fields.sectionType === "temporary") return readTemporaryCard(fields, origin);
  if (fields.sectionType !== "permanent") {
    throw malformed(origin, 'sectionType must be "permanent" or "temporary"');
  }
  const isCopy = fields.fileRole === "copy-anchor" || fields.anchorOnly === true;
  return isCopy ? readCopyCard(fields, origin) : readMainTree(fields, origin);
}

function readTemporaryCard(fields: JsonObject, origin: string): Body {
  const id = textOf(fields.id);
  if (!id) throw malformed(origin, "the card has no id (a batch export is synced on its own)");
  const label = textOf(fields.label) ?? "unknown";
  return { id, type: "temporary", label, items: readItems(fields.items, "items", origin) };
}

function readCopyCard(fields: JsonObject, origin: string): Body {
  const required = (name: string): string => {
    const value = textOf(fields[name]);
    if (value === undefined) throw malformed(origin, `the copy card has no ${name}`);
    return value;
  };
  const id = `${MAIN_SECTION_ID}-copy-${required("copyId")}`;
  const slot = textOf(fields.slot);
  const inheritFrom = required("inheritFrom");
  return { id, type: "permanent", slot, label: slot ?? "unknown", inheritFrom, items: [] };
}

function readMainTree(fields: JsonObject, origin: string): Body {
  const slot = textOf(fields.slot) ?? "A";
  const [roots, field] = browserRoots(fields.tree);
  const items = readItems(roots, field, origin, readIdentityMap(fields.identityMap, origin));
  return { id: MAIN_SECTION_ID, type: "permanent", slot, label: slot, items };
}

/** The nodes below the tree's nameless top, and where they stand. Older files wrap it in a list. */
function browserRoots(tree: unknown): [nodes: unknown, field: string] {
  if (!Array.isArray(tree)) return [isRecord(tree) ? tree.children : undefined, "tree.children"];
  const [top] = tree;
  const isWrapped = tree.length === 1 && isRecord(top) && !top.title && !top.url;
  return isWrapped ? [top.children, "tree[0].children"] : [tree, "tree"];
}

/** Tags and notes by item ID. Older files have an object keyed by it in place of the list. */
function readIdentityMap(identityMap: unknown, origin: string): Map<string, JsonObject> {
  const entries = isRecord(identityMap)
    ? Object.entries(identityMap).map(([syncId, entry]) => ({ ...entry as JsonObject, syncId }))
    : recordsOf(identityMap, "identityMap", origin);
  const byId = new Map<string, JsonObject>();
  entries.forEach((entry, index) => {
    const id = textOf(entry.syncId);
    if (id === undefined) throw malformed(origin, `identityMap[${index}] has no syncId`);
    if (byId.has(id)) throw malformed(origin, `identityMap[${index}] repeats the syncId "${id}"`);
    byId.set(id, entry);
  });
  return byId;
}
