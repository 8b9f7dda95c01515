/** The pages that the bookmarks in a scope stand for. A page goes by its `retrievalKey`. */
import type { Database } from "../../base/storage/sqlite.ts";
import type { Scope } from "./scope.ts";

/** How many distinct pages of the web are bookmarked. */
export function countWebPages(index: Database, { condition: [inScope, values] }: Scope): number {
  return index.value(`SELECT count(DISTINCT url_key) FROM items item WHERE ${inScope}`, ...values)!;
}

/**
 * The bookmarks of some pages, in the order of `keys`: for each, the place of its key and its row.
 * What is no page of the web, such as a file, has its URL for a key.
 */
export function rowsOfPages(
  index: Database,
  { condition: [inScope, values] }: Scope,
  keys: string[],
): [places: number[], rows: number[]] {
  return JSON.parse(
    index.value<string>(
      `SELECT json_array(json_group_array(wanted.key), json_group_array(item.id))
       FROM json_each(?) wanted CROSS JOIN items item
         ON item.url_key IS iif(wanted.value GLOB 'http*', wanted.value, NULL)
       WHERE (item.url_key IS NOT NULL OR item.url = wanted.value) AND ${inScope}`,
      ...[JSON.stringify(keys), ...values],
    )!,
  );
}
