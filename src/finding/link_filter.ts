/** Joins bookmarks to the status of their links. The library knows nothing of those. */
import { orRefusal, UserError } from "../base/errors.ts";
import type { LinkStatus } from "../base/link_status.ts";
import type { Sentence } from "../base/message.ts";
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

/** Marks the rows in place. If the record of links cannot be read, it gives a warning that says so. */
export function markLinks(context: Context, rows: ({ url: string } & LinkMark)[]): Sentence[] {
  const links = orRefusal(() => linksOf(context, rows.map(({ url }) => url)));
  if (links instanceof UserError) return [links.sentence];
  links.forEach((link, at) => {
    if (!link || link.status === "ok") return;
    Object.assign(rows[at]!, { link: link.status }, link.moved_to && { moved_to: link.moved_to });
  });
  return [];
}
