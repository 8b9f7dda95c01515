import type { Database } from "../../../base/storage/sqlite.ts";
import { urlKey } from "../../../base/url.ts";
import type { UrlKind } from "../../../base/url_privacy.ts";
import type { InventoryEntry } from "../model.ts";

/** `failed` entries were tried and have no text. `settled` ones have text, or need none. */
export type Stage = "untried" | "failed" | "settled";

export interface QueuedEntry {
  id: string;
  original_url: string;
  url_kind: UrlKind;
}

const WAITING = "stage = ? AND url_kind = 'web' AND taken_by IS NULL";

/** Which inventory entries are still to be read, kept so that asking never scans the task. */
export class Queue {
  constructor(private readonly database: Database) {}

  add({ id, original_url, url_kind }: InventoryEntry): void {
    const insert = "INSERT INTO queue (entry, url, page, url_kind) VALUES (?, ?, ?, ?)";
    this.database.run(insert, id, original_url, urlKey(original_url), url_kind);
  }

  /** The IDs of the entries with this URL or its retrieval key. */
  entriesFor(url: string): string[] {
    const query = "SELECT entry FROM queue WHERE page = ? ORDER BY entry";
    return this.database.column(query, urlKey(url));
  }

  /** Up to `count` URLs of distinct pages that nobody is reading, least recently tried first. */
  next(stage: Stage, count: number): string[] {
    const query = `SELECT url, page FROM queue WHERE ${WAITING} ORDER BY last_tried, entry`;
    const urls = new Map<unknown, string>();
    for (const { url, page } of this.database.prepare(query).iterate(stage)) {
      urls.getOrInsert(page, url as string);
      if (urls.size === count) break;
    }
    return [...urls.values()];
  }

  waiting(stage: Stage): number {
    return this.database.value(`SELECT count(*) FROM queue WHERE ${WAITING}`, stage)!;
  }

  /** The entries that `next` never gives, and that have neither text nor a review. */
  undecided(): QueuedEntry[] {
    return this.database.all(
      `SELECT entry AS id, url AS original_url, url_kind FROM queue
       WHERE stage IN ('untried', 'failed') AND url_kind != 'web'
         AND entry NOT IN (SELECT id FROM inventory_reviews)
       ORDER BY entry`,
    );
  }

  /** How many entries are neither reviewed nor excluded. */
  countOpen(): number {
    return this.database.value(
      `SELECT (SELECT count(*) FROM queue) - count(*) FROM inventory_reviews
       WHERE body ->> 'disposition' != 'blocked'`,
    )!;
  }

  /** Every entry, with its kind under the settings that the queue last followed. */
  all(): QueuedEntry[] {
    return this.database.all(
      "SELECT entry AS id, url AS original_url, url_kind FROM queue ORDER BY entry",
    );
  }

  take(url: string, operationId: string): void {
    const update = "UPDATE queue SET taken_by = ? WHERE page = ? AND taken_by IS NULL";
    this.database.run(update, operationId, urlKey(url));
  }

  release(url: string, operationId: string): void {
    const update = "UPDATE queue SET taken_by = NULL WHERE page = ? AND taken_by = ?";
    this.database.run(update, urlKey(url), operationId);
  }

  link(entryId: string, sourcePosition: number): void {
    this.database.run("INSERT INTO links VALUES (?, ?)", entryId, sourcePosition);
    this.database.run("UPDATE queue SET last_tried = ? WHERE entry = ?", sourcePosition, entryId);
  }

  setStage(entryId: string, stage: Stage): void {
    this.database.run("UPDATE queue SET stage = ? WHERE entry = ?", stage, entryId);
  }

  /** Applies changed privacy settings to every entry. */
  reclassify(kindOf: (url: string) => UrlKind): void {
    const rows = this.database.all<{ entry: string; url: string }>("SELECT entry, url FROM queue");
    const update = "UPDATE queue SET url_kind = ? WHERE entry = ?";
    for (const { entry, url } of rows) this.database.run(update, kindOf(url), entry);
  }
}
