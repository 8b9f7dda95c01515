import { notFound } from "../../../base/errors.ts";
import { say, tool } from "../../../base/message.ts";
import type { PageRequest } from "../../../base/results/paging.ts";
import type { Database } from "../../../base/storage/sqlite.ts";
import { type CollectionName, upgradeFormat } from "./schema.ts";

/** Records by ID, in the order of their making. Only `all` costs more as the collection grows. */
export class Collection<Item> {
  constructor(
    protected readonly database: Database,
    private readonly name: CollectionName,
    private readonly noun: string,
  ) {}

  get count(): number {
    return this.database.value<number | null>(`SELECT max(position) FROM ${this.name}`) ?? 0;
  }

  find(id: string): Item | undefined {
    return this.where("id = ?", id)[0];
  }

  require(id: string): Item {
    const item = this.find(id);
    if (item !== undefined) return item;
    throw notFound(
      id,
      say`This task has no ${this.noun} "${id}".
        ${tool("research_status", { section: this.name })} lists those that it has.`,
    );
  }

  all(): Item[] {
    return this.where("true");
  }

  slice({ offset, limit }: PageRequest): Item[] {
    return this.where("position > ? AND position <= ?", offset, offset + limit);
  }

  /** The records that meet an SQL condition on `id`, `position` or the JSON `body`. */
  where(condition: string, ...parameters: (string | number)[]): Item[] {
    const query = `SELECT body FROM ${this.name} WHERE ${condition} ORDER BY position`;
    return this.database.column<string>(query, ...parameters).map((body) => JSON.parse(body));
  }

  /** Adds a record, or replaces the one with that ID in its place. */
  put(id: string, item: Item): Item {
    this.database.run(
      `INSERT INTO ${this.name} (id, body) VALUES (?, ?)
       ON CONFLICT (id) DO UPDATE SET body = excluded.body`,
      id,
      JSON.stringify(item),
    );
    return item;
  }

  /** Adds a record under the next ID, such as `c7` for the prefix `c`. */
  add(prefix: string, fields: Omit<Item, "id">): Item {
    const id = prefix + (this.count + 1);
    return this.put(id, { id, ...fields } as Item);
  }
}

/** A collection that format 1 lacks. There it reads as empty, and its first record upgrades the task. */
export class AddedCollection<Item> extends Collection<Item> {
  override get count(): number {
    return this.database.formatVersion > 1 ? super.count : 0;
  }

  override where(condition: string, ...parameters: (string | number)[]): Item[] {
    return this.database.formatVersion > 1 ? super.where(condition, ...parameters) : [];
  }

  override put(id: string, item: Item): Item {
    upgradeFormat(this.database);
    return super.put(id, item);
  }
}
