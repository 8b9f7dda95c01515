import type { BookmarkFields } from "../../formats/tree/rows.ts";

/** Where a result keeps its rows. This is all that a command declares to become a list. */
export interface List {
  /** The field that holds the rows. Of several names, a result has one. */
  rows: string | string[];
  /** A field in which a result may hold several lists, each for a `target`. */
  within?: string;
  /** A row's URLs, for `--format urls`. */
  urls?(row: object): string[];
  /** The bookmarks that a row stands for. Their CSV is then that of `export`, which can be synced. */
  bookmarks?(row: object): BookmarkFields[];
}

/** The `urls` of rows that each have a `url`. */
export function ownUrl({ url }: { url: string }): string[] {
  return [url];
}

type Fields = Record<string, unknown>;

export interface ListPage {
  page: Fields;
  field: string;
  rows: object[];
}

/** The lists of a result: usually one, and none if this result is no list. */
export function pagesOf({ rows, within = "" }: List, result: object): ListPage[] {
  const pages = (result as Fields)[within] as Fields[] | undefined ?? [result as Fields];
  return pages.flatMap((page) => {
    const field = [rows].flat().find((name) => Array.isArray(page[name]));
    return field ? { page, field, rows: page[field] as object[] } : [];
  });
}

/** The result as it would be with a limit of `count`. */
export function limitedTo<Result extends object>(
  list: List,
  result: Result,
  count: number,
  offset: number,
): Result {
  const pages = pagesOf(list, result).map(({ page, field, rows }) =>
    rows.length <= count
      ? page
      : { ...page, [field]: rows.slice(0, count), next_offset: offset + count }
  );
  const { within = "" } = list;
  return (within in result ? { ...result, [within]: pages } : pages[0]) as Result;
}
