// Finds the records with a URL anywhere in a JSON value, and the folders that its nesting makes.
import { isRecord } from "../../../base/storage/json.ts";
import type { ChosenColumns, Field } from "../../files/columns.ts";
import { fieldNamed, nameKey, namesList } from "../field_names.ts";
import type { Row } from "../table.ts";
import { isAddress, isEmpty, isWebAddress } from "../values.ts";

type Json = Record<string, unknown>;

/** Keys under which a record keeps its own fields, as Karakeep does with `content.url`. */
const WRAPPERS = "content repo bookmark link data node attributes fields meta metadata".split(" ");
/** Lists beside the bookmarks that are no bookmarks, or that only repeat some. */
const OTHER_LISTS = /history$|^(?:pinnedlinks|rsssubscriptions|recentlyclosed|trash)$/;
/** Under this key an API lists its own addresses, such as that of the next page. */
const API_LINKS = "_links";
/** Keys that say how an export is built, and so name no folder. */
const STRUCTURE =
  /^(?:_embedded|folders|lists|groups|collections|categories|sessions|windows|[\d-]+)$/;

export class RecordFinder {
  readonly rows: Row[] = [];
  /** The keys on the way to the records. */
  readonly holders = new Set<string>();
  /** The keys beside the records that hold links, notes or tags, and were not read. */
  readonly passedOver = new Set<string>();
  readonly #fields = new Map<string, Field | undefined>();

  constructor(readonly chosen: ChosenColumns = {}) {}

  /** Adds the records in a value, and says whether it held any. */
  search(value: unknown, position: string, folder: string[]): boolean {
    if (Array.isArray(value)) {
      return this.searchList(value.map((member, at) => [`${position}[${at}]`, member]), folder);
    }
    if (!isRecord(value)) return false;
    const entries = Object.entries(value);
    if (entries.every(([key, member]) => isWebAddress(key) && isRecord(member))) {
      const records = entries.map(([url, member]) => ({ url, ...member as Json }));
      return this.search(records, position, folder);
    }
    const isKeyedById = (entries.length > 1 || /\d/.test(entries[0]?.[0] ?? "")) &&
      entries.every(([, member]) => isRecord(member) && this.#bookmarkFields(member));
    if (!isKeyedById) return this.#searchKeys(entries, position, folder, true);
    return this.searchList(entries.map(([key, member]) => [`${position}.${key}`, member]), folder);
  }

  /** In a list that holds bookmarks, a member without a URL is a record to report as skipped. */
  searchList(members: [position: string, value: unknown][], folder: string[]): boolean {
    const start = this.rows.length;
    let found = false;
    for (const [position, member] of members) {
      if (this.#searchMember(member, position, folder)) found = true;
      else if (!isRecord(member)) {
        this.rows.push({ position, fields: new Map(), fault: "It is not a record." });
      } else if (!isEmptyFolder(member)) this.rows.push({ position, fields: fieldsOf(member) });
    }
    if (!found) this.rows.length = start;
    return found;
  }

  #searchMember(member: unknown, position: string, folder: string[]): boolean {
    if (Array.isArray(member)) return this.search(member, position, folder);
    const record = isWebAddress(member) ? { url: member } : member;
    if (!isRecord(record)) return false;
    const fields = this.#bookmarkFields(record);
    if (fields) {
      this.rows.push({ position, fields, folder });
      if (this.search(record.children, `${position}.children`, folder)) fields.delete("children");
      return true;
    }
    const entries = Object.entries(record);
    const named = entries.find(([key, value]) =>
      typeof value === "string" &&
      (key === "label" || ["title", "folder"].includes(this.#fieldOf(key)!))
    );
    const path = named?.[1] ? [...folder, named[1] as string] : folder;
    return this.#searchKeys(entries, position, path, !named);
  }

  /** Several lists side by side, as in `{"Boats": […], "Bread": […]}`, are folders. */
  #searchKeys(
    entries: [string, unknown][],
    position: string,
    folder: string[],
    mayNameFolders: boolean,
  ): boolean {
    const nested = entries.filter(([, value]) => typeof value === "object" && !isEmpty(value));
    const lists = nested.filter(([, value]) => Array.isArray(value)).length;
    const areFolders = mayNameFolders && (lists > 1 || nested.length === entries.length);
    const holders = new Set<string>();
    for (const [key, value] of nested) {
      if (key === API_LINKS || OTHER_LISTS.test(nameKey(key))) {
        this.passedOver.add(key);
        continue;
      }
      const isFolder = areFolders && (folder.length > 0 || entries.length > 1) &&
        !namesList(key) && !STRUCTURE.test(key);
      const place = position ? `${position}.${key}` : key;
      if (this.search(value, place, isFolder ? [...folder, key] : folder)) holders.add(key);
    }
    if (holders.size === 0) return false;
    for (const [key, value] of entries) {
      const isDetail = ["note", "tags"].includes(this.#fieldOf(key)!) && !isEmpty(value);
      if (holders.has(key)) this.holders.add(key);
      else if (isDetail && position) this.passedOver.add(`${key} (of folders)`);
      else if (isDetail || holdsWebAddress(value)) this.passedOver.add(key);
    }
    return true;
  }

  #bookmarkFields(record: Json): Map<string, unknown> | undefined {
    const fields = fieldsOf(record);
    for (const [name, value] of fields) {
      if (this.#fieldOf(name) === "url" && isAddress(value)) return fields;
    }
  }

  #fieldOf(name: string): Field | undefined {
    const { url } = this.chosen;
    return this.#fields.getOrInsertComputed(
      name,
      () => url && nameKey(name) === nameKey(url) ? "url" : fieldNamed(name),
    );
  }
}

function fieldsOf(record: Json): Map<string, unknown> {
  const fields = new Map(Object.entries(record));
  for (const key of WRAPPERS) {
    const inner = record[key];
    if (!isRecord(inner)) continue;
    fields.delete(key);
    for (const [name, value] of Object.entries(inner)) {
      if (isEmpty(fields.get(name))) fields.set(name, value);
    }
  }
  return fields;
}

function holdsWebAddress(value: unknown): boolean {
  const isNested = typeof value === "object" && value !== null;
  return isNested ? Object.values(value).some(holdsWebAddress) : isWebAddress(value);
}

function isEmptyFolder(record: Json): boolean {
  return Object.entries(record)
    .some(([key, value]) => Array.isArray(value) && value.length === 0 && namesList(key));
}
