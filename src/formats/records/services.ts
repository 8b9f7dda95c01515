// The services whose exports need more than the table of field names, or have a format name.
import type { Field } from "../files/columns.ts";
import { keysOf, nameKey } from "./field_names.ts";
import type { Table } from "./table.ts";

export interface Service {
  /** Its `format` is this name and the kind of file, as in `pocket-csv`. */
  name: string;
  container: Table["container"];
  /** Names that together only this service writes, as fields or as what holds the records. */
  marks: string;
  /** A table with any of these names is someone else's. */
  unless?: string;
  /** Its records are the whole file and stand under no key, which says little about who wrote it. */
  isBareList?: true;
  /** Its names for fields, in place of the usual ones. Tags and notes are joined from all of them. */
  columns?: Partial<Record<Field | "id", string>>;
  tagSeparator?: string;
  /** Its folders do not nest, and some of them only say what has been read. */
  hasReadingStates?: true;
  /** Its notes are HTML. */
  hasRichNotes?: true;
  /** It writes 05/03/2024 for the fifth of March, wherever the user lives. */
  isDayFirst?: true;
  /** What it puts before the names of its own folders. */
  folderPrefix?: string;
  /** The file beside the export that holds a record's page, with a field's name in braces. */
  textFile?: string;
  /** What it stores in place of a page that it could not fetch. */
  failedText?: RegExp;
}

const WALLABAG = {
  name: "wallabag",
  columns: { text: "content" },
  failedText: /^\W*wallabag can't retrieve contents/,
};

const PINBOARD = {
  name: "pinboard",
  container: "json",
  columns: { title: "description", note: "extended" },
  tagSeparator: " ",
} as const;

const SERVICES: Service[] = [
  { name: "pocket", container: "csv", marks: "time_added status", tagSeparator: "|" },
  {
    name: "raindrop",
    container: "csv",
    marks: "excerpt cover",
    columns: { id: "id" },
    tagSeparator: ",",
  },
  {
    name: "instapaper",
    container: "csv",
    marks: "selection folder",
    tagSeparator: ",",
    hasReadingStates: true,
  },
  {
    ...WALLABAG,
    container: "csv",
    marks: "content mime_type language",
    tagSeparator: ",",
    isDayFirst: true,
  },
  {
    name: "zotero",
    container: "csv",
    marks: "item_type manual_tags",
    columns: { tags: "manual_tags automatic_tags", note: "abstract_note notes" },
    tagSeparator: ";",
    hasRichNotes: true,
  },
  { ...PINBOARD, marks: "href", unless: "title name text label", isBareList: true },
  { ...PINBOARD, marks: "href extended" },
  { ...WALLABAG, container: "json", marks: "is_archived is_starred" },
  { ...WALLABAG, container: "json", marks: "is_read is_fav" },
  {
    name: "omnivore",
    container: "json",
    marks: "slug saved_at labels",
    textFile: "content/{slug}.html",
  },
  { name: "karakeep", container: "json", marks: "bookmarks created_at type archived" },
  {
    name: "linkwarden",
    container: "json",
    marks: "collections links collection_id",
    columns: { date: "import_date created_at" },
  },
  { name: "xbrowsersync", container: "json", marks: "xbrowsersync", folderPrefix: "[xbs] " },
  {
    name: "toby",
    container: "json",
    marks: "lists cards custom_title",
    columns: { title: "custom_title title", note: "custom_description description" },
  },
  { name: "session-buddy", container: "json", marks: "sessions windows tabs" },
  { name: "session-buddy", container: "json", marks: "collections folders links" },
  {
    name: "github-stars",
    container: "json",
    marks: "full_name html_url",
    // `url` is the API's address, and `created_at` the day that the repository was made.
    columns: { url: "html_url", title: "full_name", date: "starred_at" },
  },
  ...(["sqlite", "json"] as const).map((container): Service => ({
    name: "buku",
    container,
    marks: container === "json" ? "uri index tags" : "url metadata tags desc",
    columns: { title: "metadata title" },
    tagSeparator: ",",
  })),
  {
    name: "clipped",
    container: "note",
    marks: "",
    columns: { url: "url source link source_url original_url", date: "created clipped saved date" },
  },
];

export function serviceOf({ container, names, holders = [] }: Table): Service | undefined {
  const keys = new Set([...names, ...holders].map(nameKey));
  // What a service writes as one JSON list, people also save as JSON Lines.
  const kind = container === "jsonl" ? "json" : container;
  return SERVICES.find(({ container, marks, unless = "", isBareList }) =>
    container === kind && !(isBareList && holders.length > 0) && keysOf(marks).every((key) =>
      keys.has(key)
    ) &&
    !keysOf(unless).some((key) => keys.has(key))
  );
}
