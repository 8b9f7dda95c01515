import { UserError } from "../../../base/errors.ts";
import type { Database } from "../../../base/storage/sqlite.ts";
import { groupDigits } from "../../../base/text/strings.ts";
import { retrievalKey } from "../../../base/url.ts";
import type { Item } from "../../../formats/tree/tree.ts";
import { TextIndexWriter } from "../../sources/text_index.ts";
import { ItemInserts } from "./item_inserts.ts";
import { assignPositions } from "./positions.ts";
import { Rows } from "./rows.ts";
import { loadRows, saveRows } from "./stored_rows.ts";

export interface ItemChanges {
  items_inserted: number;
  items_updated: number;
  items_deleted: number;
}

/** Hears how far a long write has come. It may throw, to cancel it. */
export type ProgressListener = (done: number, total: number) => void;

/** The columns of an item's row that say where it is. */
interface Place {
  id: number;
  section: number;
  itemId: string;
  parent: number | null;
  position: number;
}

const REPORT_EVERY = 10_000;
/** Every item is indexed with its folder path, so a small file with a huge name could fill the disk. */
const MAX_PATH_CHARACTERS = 250_000_000;

/**
 * Brings one source's items in line with new trees, writing only the rows that differ. It keeps the
 * text index and the stored counts in step. Use it inside a transaction, and end with `finish`.
 */
export class ItemWriter {
  readonly #index: Database;
  readonly #source: number;
  readonly #report: ProgressListener;
  readonly #inserts: ItemInserts;
  readonly #textIndex: TextIndexWriter;
  readonly #changes: ItemChanges = { items_inserted: 0, items_updated: 0, items_deleted: 0 };
  /** How many bookmarks each URL has gained, or lost. */
  readonly #urlGains = new Map<string, number>();
  #lastId: number;

  constructor(index: Database, source: number, report: ProgressListener) {
    this.#index = index;
    this.#source = source;
    this.#report = report;
    this.#inserts = new ItemInserts(index);
    this.#textIndex = new TextIndexWriter(index);
    this.#lastId = index.value<number | null>("SELECT max(id) FROM items") ?? 0;
  }

  /** Makes `tree` the whole content of a section. `origin` names its file in an error. */
  replace(section: number, tree: Item[], origin: string): void {
    const stored = loadRows(this.#index, section);
    const rows = new Rows(tree), { items, itemIds, parents, digests, folders } = rows;
    assertPathsFit(rows, origin);
    const { matches, unmatched } = matchRows(itemIds, stored.itemIds);
    for (const at of unmatched) this.#delete(stored.ids[at]!);
    this.#changes.items_deleted += unmatched.length;

    const ids = matches.map((match) => match < 0 ? ++this.#lastId : stored.ids[match]!);
    const positions = assignPositions(
      matches.map((match) => match < 0 ? 0 : stored.positions[match]!),
    );
    items.forEach((item, at) => {
      const match = matches[at]!, id = ids[at]!, position = positions[at]!;
      if (at > 0 && at % REPORT_EVERY === 0) this.#report(at, items.length);
      if (match < 0 || stored.digests[match] !== digests[at]) {
        const folder = parents[at]!, parent = ids[folder] ?? null;
        if (match >= 0) this.#delete(id);
        this.#insert(
          item,
          { id, section, itemId: itemIds[at]!, parent, position },
          rows.pathTo(folder),
        );
        this.#changes[match < 0 ? "items_inserted" : "items_updated"]++;
      } else if (stored.positions[match] !== position) {
        this.#index.run("UPDATE items SET position = ? WHERE id = ?", position, id);
      }
    });
    this.#inserts.flush();
    saveRows(this.#index, section, { ...rows, ids, positions });
    this.#index.run(
      "UPDATE sections SET bookmarks = ?, folders = ? WHERE id = ?",
      items.length - folders,
      folders,
      section,
    );
  }

  clear(section: number): void {
    this.replace(section, [], "An empty section");
  }

  finish(): ItemChanges {
    this.#textIndex.flush();
    this.#recountUrls();
    return this.#changes;
  }

  #insert(
    item: Item,
    { id, section, itemId, parent, position }: Place,
    folderPath: string[],
  ): void {
    const { title, url, note, tags = [], addedAt } = item;
    this.#inserts.add(
      id,
      section,
      itemId,
      parent,
      position,
      title,
      url ?? null,
      note || null,
      tags.length > 0 ? JSON.stringify(tags) : null,
      addedAt ?? null,
      url === undefined ? JSON.stringify([...folderPath, title]) : null,
      url === undefined ? null : retrievalKey(url),
    );
    if (url === undefined) return;
    this.#textIndex.add(id, { title, url, note, tags: tags.map((tag) => tag.text), folderPath });
    this.#countUrl(url, 1);
  }

  #delete(id: number): void {
    const url = this.#index.value<string | null>(
      "DELETE FROM items WHERE id = ? RETURNING url",
      id,
    );
    if (typeof url !== "string") return;
    this.#textIndex.remove(id);
    this.#countUrl(url, -1);
  }

  #countUrl(url: string, gain: number): void {
    const total = (this.#urlGains.get(url) ?? 0) + gain;
    if (total === 0) this.#urlGains.delete(url);
    else this.#urlGains.set(url, total);
  }

  /** Looks only at the URLs that came or went: counting all distinct ones would sort the source. */
  #recountUrls(): void {
    const gains = this.#urlGains;
    if (gains.size === 0) return;
    const source = this.#source;
    const before = this.#index.value<number>(
      "SELECT unique_urls FROM sources WHERE id = ?",
      source,
    )!;
    let count = before === 0 ? gains.size : before;
    if (before > 0) {
      const present = this.#index.all<{ url: string; copies: number }>(
        `SELECT url, count(*) AS copies FROM items
         WHERE section IN (SELECT id FROM sections WHERE source = ?)
           AND url IN (SELECT value FROM json_each(?))
         GROUP BY url`,
        source,
        JSON.stringify([...gains.keys()]),
      );
      const arrived = present.filter(({ url, copies }) => copies === gains.get(url)).length;
      count += arrived - (gains.size - present.length);
    }
    this.#index.run("UPDATE sources SET unique_urls = ? WHERE id = ?", count, source);
  }
}

function assertPathsFit({ pathCharacters }: Rows, origin: string): void {
  if (pathCharacters <= MAX_PATH_CHARACTERS) return;
  throw new UserError(
    `${origin} is over the limit: its items' folder paths come to more than ` +
      `${groupDigits(MAX_PATH_CHARACTERS)} characters. Shorten the longest folder names.`,
  );
}

/** For each row the index of the stored one with its ID, or -1; and the stored ones left over. */
function matchRows(
  itemIds: string[],
  storedIds: string[],
): { matches: number[]; unmatched: number[] } {
  const matches = new Array<number>(itemIds.length);
  // Most edits leave both ends of a tree as they were, and those need no look-up.
  let start = 0, end = itemIds.length, storedEnd = storedIds.length;
  for (; start < Math.min(end, storedEnd) && itemIds[start] === storedIds[start]; start++) {
    matches[start] = start;
  }
  while (start < Math.min(end, storedEnd) && itemIds[end - 1] === storedIds[storedEnd - 1]) {
    matches[--end] = --storedEnd;
  }
  const waiting = new Map<string, number>();
  for (let at = start; at < storedEnd; at++) waiting.set(storedIds[at]!, at);
  for (let at = start; at < end; at++) {
    matches[at] = waiting.get(itemIds[at]!) ?? -1;
    waiting.delete(itemIds[at]!);
  }
  return { matches, unmatched: [...waiting.values()] };
}
