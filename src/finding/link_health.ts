/** Answers `links`: how many of some bookmarks still lead somewhere, and which do not. */
import { LINK_STATUSES, type LinkStatus } from "../base/link_status.ts";
import { pageOf, type PageRequest } from "../base/results/paging.ts";
import { urlKey } from "../base/url.ts";
import type { FreshnessReport } from "../library/queries.ts";
import { type Finding, historyOf, type Link, linksOf } from "../pages/store/links.ts";
import type { Context } from "../settings/context.ts";
import { type ProblemCode, PROBLEMS } from "../web/direct/problems.ts";
import { bookmarkedPages, type LibraryFilters } from "./scope.ts";

/** The statuses that call for a change to the bookmark, in the order in which they are listed. */
const TO_MEND: LinkStatus[] = ["dead", "moved", "suspect"];

export interface LinkRow extends Partial<Finding> {
  url: string;
  title: string | null;
  status: LinkStatus;
  since?: string;
  /** The problem, as a sentence. */
  reason?: string;
  /** The reads that found something new, oldest first. */
  history?: Finding[];
}

export interface LinkHealth extends FreshnessReport {
  /** Distinct URLs, which `counts` divides by status. */
  urls: number;
  counts: Record<LinkStatus, number>;
  results: LinkRow[];
  total: number;
  next_offset: number | null;
}

/** `link` chooses the rows and leaves the counts whole. `url` gives one row, with its history. */
export async function linkHealth(
  context: Context,
  { link: wanted, url, ...request }: LibraryFilters & PageRequest & { url?: string },
): Promise<LinkHealth> {
  const { pages, ...freshness } = await bookmarkedPages(context, request);
  const byKey = Map.groupBy(pages, (page) => urlKey(page.url));
  const distinct = url === undefined
    ? [...byKey.values()].map(([first]) => first!)
    : [byKey.get(urlKey(url))?.[0] ?? { url, title: null }];
  const links = linksOf(context, distinct.map(({ url }) => url));
  const rows = distinct.map((page, at) => rowOf(page, links[at]));
  const byStatus = Map.groupBy(rows, ({ status }) => status);
  const listed = url === undefined
    ? (wanted ? [wanted] : TO_MEND).flatMap((status) => byStatus.get(status) ?? [])
    : rows.map((row) => ({ ...row, history: historyOf(context, url) }));
  const counts = LINK_STATUSES.map((status) => [status, byStatus.get(status)?.length ?? 0]);
  const { rows: results, ...paging } = pageOf(listed, request);
  return {
    urls: rows.length,
    counts: Object.fromEntries(counts),
    results,
    ...paging,
    ...freshness,
  };
}

function rowOf({ url, title }: Pick<LinkRow, "url" | "title">, link: Link | undefined): LinkRow {
  if (!link) return { url, title, status: "unchecked" };
  const { status, since, checked_at, reader, problem, http_status, moved_to } = link;
  const reason = PROBLEMS[problem as ProblemCode]?.[2];
  return { url, title, status, since, checked_at, reader, problem, reason, http_status, moved_to };
}
