/** Joins bookmarks to the status of their links. The library knows nothing of those. */
import type { LinkStatus } from "../base/link_status.ts";
import type { Filters } from "../library/search/scope.ts";
import { linksOf } from "../pages/store/links.ts";
import type { Context } from "../settings/context.ts";

/** A row has these only if its link was checked, and is not `ok`. */
export interface LinkMark {
  link?: LinkStatus;
  moved_to?: string;
}

/** The same filters, with what `link` needs. */
export function withLinks<Request extends Filters>(context: Context, filters: Request): Request {
  const statusesOf = (urls: string[]): LinkStatus[] =>
    linksOf(context, urls).map((link) => link?.status ?? "unchecked");
  return { ...filters, statusesOf };
}

/** Marks the rows in place. */
export function markLinks(context: Context, rows: ({ url: string } & LinkMark)[]): void {
  linksOf(context, rows.map(({ url }) => url)).forEach((link, at) => {
    if (!link || link.status === "ok") return;
    Object.assign(rows[at]!, { link: link.status }, link.moved_to && { moved_to: link.moved_to });
  });
}
