import { UserError } from "../../base/errors.ts";
import type { LinkStatus } from "../../base/link_status.ts";
import type { Database, SqlValue } from "../../base/storage/sqlite.ts";
import { canonicalHost, isHostOrSubdomain } from "../../base/url.ts";
import { type CardSelector, selectTrees } from "../canvas/layout.ts";
import { hostOf } from "../sources/addresses.ts";
import { listSources, requireSource, type Source } from "../sources/registry.ts";
import { foldersWithin } from "./folders.ts";

/** What narrows a search. All that are given must hold. */
export interface Filters extends CardSelector {
  /** One source, or several. */
  source_id?: string | string[];
  /** A folder's ID, or else the end of its path. */
  folder_id?: string;
  tags?: string[];
  /** Only bookmarks without any tag. */
  untagged?: boolean;
  site?: string;
  /** An ISO date or time, itself included. */
  added_after?: string;
  /** An ISO date or time, itself excluded. */
  added_before?: string;
  link?: LinkStatus;
  /** Goes with `link`, since the library keeps no status of links itself. */
  statusesOf?(urls: string[]): LinkStatus[];
}

/** SQL about a bookmark named `item`, with one parameter. */
export type SqlCondition = [sql: string, parameter: SqlValue];

export const IN_LIST = "IN (SELECT value FROM json_each(?))";

/** The bookmarks that pass some filters. Good for one transaction. */
export class Scope {
  readonly sources: Source[];
  /** The `sections.id` of the trees, by source and section ID. */
  readonly trees: number[];
  /** With `folder_id`: the rows of that folder, and of all folders below it. */
  readonly folders?: number[];
  readonly isWholeLibrary: boolean;
  readonly #index: Database;
  readonly #filters: Filters;
  readonly #further: SqlCondition[];
  readonly #conditions: SqlCondition[];

  constructor(index: Database, filters: Filters, further: SqlCondition[] = []) {
    const { source_id, section, group_id, folder_id, tags = [], site } = filters;
    const all = listSources(index);
    this.#index = index;
    this.#filters = filters;
    this.#further = further;
    this.#conditions = [...further];
    this.sources = source_id === undefined
      ? all
      : [source_id].flat().map((id) => requireSource(index, id));
    const byCard = section !== undefined || group_id !== undefined;
    this.trees = byCard ? selectTrees(index, this.sources, filters) : allTrees(index, this.sources);
    if (folder_id !== undefined) {
      this.folders = foldersWithin(index, this.trees, folder_id);
      this.#conditions.push([`item.parent ${IN_LIST}`, JSON.stringify(this.folders)]);
    }
    for (const tag of new Set(tags)) {
      this.#conditions.push(["? IN (SELECT value ->> 'text' FROM json_each(item.tags))", tag]);
    }
    if (filters.untagged) this.#conditions.push(["coalesce(item.tags, '[]') = ?", "[]"]);
    if (site) this.#conditions.push(...siteConditions(index, canonicalHost(site)!));
    this.#conditions.push(...dateConditions(filters));
    if (filters.link) this.#conditions.push(linkCondition(index, filters));
    this.isWholeLibrary = this.sources.length === all.length && !byCard &&
      this.#conditions.length === 0;
  }

  /** The bookmarks that pass the same filters and some further conditions. */
  narrowedBy(further: SqlCondition[]): Scope {
    if (further.length === 0) return this;
    return new Scope(this.#index, this.#filters, [...this.#further, ...further]);
  }

  /** SQL that holds for a bookmark in scope, named `item`, and the values of its parameters. */
  get condition(): [sql: string, parameters: SqlValue[]] {
    if (this.isWholeLibrary) return ["TRUE", []];
    // The plus keeps SQLite from walking a whole tree when the query has a quicker way in.
    const all = [[`+item.section ${IN_LIST}`, JSON.stringify(this.trees)], ...this.#conditions];
    return [all.map(([sql]) => sql).join(" AND "), all.map(([, parameter]) => parameter!)];
  }

  /** The rows in scope, of all or of those given, by source, section ID and place in the tree. */
  inOrder(rows?: number[]): number[] {
    const [inScope, parameters] = this.condition;
    const byTree = new Map(
      this.#index.all<{ section: number; rows: string }>(
        `SELECT section, json_group_array(id ORDER BY position) AS rows FROM items item
         WHERE ${rows ? "id" : "section"} ${IN_LIST} AND url IS NOT NULL AND ${inScope}
         GROUP BY section`,
        JSON.stringify(rows ?? this.trees),
        ...parameters,
      ).map(({ section, rows }) => [section, rows]),
    );
    return this.trees.flatMap((tree): number[] => JSON.parse(byTree.get(tree) ?? "[]"));
  }
}

/** An SQL expression over `items` for each of some rows. One JSON text is far quicker than rows. */
export function columnOf<Value>(index: Database, expression: string, rows: number[]): Value[] {
  return JSON.parse(
    index.value<string>(
      `SELECT json_group_array(${expression})
     FROM json_each(?) wanted CROSS JOIN items item ON item.id = wanted.value`,
      JSON.stringify(rows),
    )!,
  );
}

export type DateOrder = "newest" | "oldest";

/** Rows by the day they were added, with undated ones last. Ties keep the order that they had. */
export function byDate(index: Database, rows: number[], order?: DateOrder): number[] {
  if (order === undefined) return rows;
  const direction = order === "newest" ? "DESC" : "ASC";
  return JSON.parse(
    index.value<string>(
      `SELECT json_group_array(item.id ORDER BY added_at ${direction} NULLS LAST, wanted.key)
       FROM json_each(?) wanted CROSS JOIN items item ON item.id = wanted.value`,
      JSON.stringify(rows),
    )!,
  );
}

function allTrees(index: Database, sources: Source[]): number[] {
  return index.column(
    `SELECT card.id FROM sections card JOIN sources source ON source.id = card.source
     WHERE NOT is_anchor AND source_id ${IN_LIST} ORDER BY source_id, section_id`,
    JSON.stringify(sources.map(({ source_id }) => source_id)),
  );
}

/** They hold for a bookmark on a host or one of its subdomains. */
function siteConditions(index: Database, site: string): SqlCondition[] {
  index.define("is_on_site", (url, site) => +isHostOrSubdomain(hostOf(`${url}`), `${site}`));
  const exact: SqlCondition = ["is_on_site(item.url, ?)", site];
  // LIKE is a quick first cut, but a host in another script may be stored as it is written.
  return /xn--|^\[/.test(site) ? [exact] : [["item.url LIKE ?", `%${site}%`], exact];
}

function linkCondition(index: Database, { link, statusesOf }: Filters): SqlCondition {
  const rows = index.column<number>("SELECT id FROM items WHERE url IS NOT NULL");
  const statuses = statusesOf!(columnOf(index, "url", rows));
  return [`item.id ${IN_LIST}`, JSON.stringify(rows.filter((_row, at) => statuses[at] === link))];
}

function dateConditions({ added_after, added_before }: Filters): SqlCondition[] {
  // Without a zone, a time is UTC like a date.
  const [after, before] = [added_after, added_before]
    .map((date) => date === undefined ? undefined : Date.parse(date.replace(/T[\d:.]+$/, "$&Z")));
  if (after !== undefined && before !== undefined && after >= before) {
    throw new UserError(
      `added_after (${added_after}) must be earlier than added_before (${added_before}), ` +
        "which is itself excluded.",
    );
  }
  const conditions = [["item.added_at >= ?", after], ["item.added_at < ?", before]];
  return conditions.filter((condition): condition is [string, number] =>
    condition[1] !== undefined
  );
}
