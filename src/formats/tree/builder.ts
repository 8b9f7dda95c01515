import { UserError } from "../../base/errors.ts";
import { isRecord } from "../../base/storage/json.ts";
import { assertWithinSize } from "../files/input_file.ts";
import { MAX_FOLDER_DEPTH } from "../files/limits.ts";
import { Dates } from "./dates.ts";
import type { BookmarkTree, Item, SkippedRecord, Tag } from "./tree.ts";

/** A record's values as the file has them. One of the wrong type counts as absent. */
export interface RecordFields {
  id?: unknown;
  title?: unknown;
  url?: unknown;
  /** Joined as paragraphs: a note, an excerpt, highlights. */
  notes?: unknown[];
  /** Texts, or objects with `text` and `color`. */
  tags?: unknown[];
  added?: unknown;
}

export type Folder = Item & { children: Item[] };
export type NodeReader = (node: Record<string, unknown>, position: string) => Item | undefined;

/** A NUL or half a surrogate pair would not come back from SQLite as it went in. */
const MAY_BE_ILL_FORMED = /[\0\ud800-\udfff]/;

/** The rules that hold for every format. A reader finds the records, and this makes the items. */
export class TreeBuilder {
  readonly #ids = new Set<string>();
  readonly #dates = new Dates();
  readonly #skipped: SkippedRecord[] = [];
  readonly #warnings: string[] = [];
  #depth = 0;
  #characters = 0;

  constructor(readonly origin: string) {}

  /** The bookmark, or nothing if the record had to be skipped. */
  bookmark(fields: RecordFields, position: string): Item | undefined {
    const url = this.#text(fields.url);
    const fault = faultOf(url);
    if (fault) return this.skip(position, fault);
    return this.#describe({ title: this.#text(fields.title), url }, fields, position);
  }

  folder(fields: RecordFields, position: string, children: Item[] = []): Folder {
    return this.#describe({ title: this.#text(fields.title), children }, fields, position);
  }

  /** Reads a list of nested records, such as a folder's `children` in JSON. */
  list(nodes: unknown, position: string, read: NodeReader): Item[] {
    const items: Item[] = [];
    this.assertDepth(this.#depth++);
    if (Array.isArray(nodes)) {
      nodes.forEach((node, index) => {
        const place = `${position}[${index}]`;
        const item = isRecord(node) ? read(node, place) : this.skip(place, "It is not a record.");
        if (item) items.push(item);
      });
    } else if (nodes !== undefined && nodes !== null) this.skip(position, "It is not a list.");
    this.#depth--;
    return items;
  }

  assertDepth(folders: number): void {
    if (folders <= MAX_FOLDER_DEPTH) return;
    throw new UserError(
      `${this.origin} has folders more than ${MAX_FOLDER_DEPTH} deep. Flatten them first.`,
    );
  }

  skip(position: string, reason: string): undefined {
    this.#skipped.push({ position, reason });
  }

  warn(message: string): void {
    this.#warnings.push(message);
  }

  finish(format: string, items: Item[]): BookmarkTree {
    const warnings = [...this.#warnings, ...this.#dates.settle()];
    return { format, items, skipped: this.#skipped, warnings };
  }

  #describe<Kind extends Item>(item: Kind, fields: RecordFields, position: string): Kind {
    // A repeated ID is dropped, not its item, which then gets one like any item without.
    const id = this.#text(fields.id);
    if (id && !this.#ids.has(id)) this.#ids.add(item.id = id);
    const note = fields.notes && this.#note(fields.notes);
    if (note) item.note = note;
    const tags = fields.tags && this.#tags(fields.tags);
    if (tags?.length) item.tags = tags;
    this.#dates.assign(item, fields.added, position);
    return item;
  }

  #note(parts: unknown[]): string {
    let note = "";
    for (const part of parts) {
      const text = part ? this.#text(part) : "";
      if (text && text !== note) note = note ? `${note}\n\n${text}` : text;
    }
    return note;
  }

  #tags(written: unknown[]): Tag[] {
    const tags = new Map<string, Tag>();
    for (const tag of written) {
      const text = this.#text(isRecord(tag) ? tag.text : tag);
      const color = isRecord(tag) ? this.#text(tag.color) : "";
      if (color) tags.set(`${color}\0${text}`, { text, color });
      else if (text) tags.set(text, { text });
    }
    return [...tags.values()];
  }

  #text(value: unknown): string {
    if (typeof value !== "string") return typeof value === "number" ? String(value) : "";
    // Some formats can refer to one long string many times, and so outgrow the file.
    assertWithinSize(this.origin, this.#characters += value.length);
    return (MAY_BE_ILL_FORMED.test(value) ? value.replaceAll("\0", "").toWellFormed() : value)
      .trim();
  }
}

function faultOf(url: string): string | undefined {
  if (url === "") return "It has no URL.";
  if (url.startsWith("place:")) return "It is a saved Firefox query, not a page.";
  if (url.startsWith("http://bookmark.placeholder.url")) return "It is a Vivaldi separator.";
}

/** The records of a list that only serves for look-ups, so that its other members are no loss. */
export function recordsIn(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

/** Splits a list written as one string. Anything else is a list already, or holds nothing. */
export function splitTags(written: unknown, separator: string | RegExp): unknown[] | undefined {
  if (typeof written === "string") return written.split(separator);
  return Array.isArray(written) ? written : undefined;
}

/** A Firefox keyword as a line of the note, where search finds it. */
export function keywordNote(keyword: unknown): string | undefined {
  return keyword && typeof keyword === "string" ? `Keyword: ${keyword}` : undefined;
}

/** Pocket and Instapaper write these where folders go, but they only say what has been read. */
export function isReadingState(name: string): boolean {
  return /^(?:unread|archive|read archive|starred)$/i.test(name.trim());
}
