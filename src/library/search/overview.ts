import type { Database } from "../../base/storage/sqlite.ts";
import { compareText } from "../../base/text/strings.ts";
import { hostOf } from "../sources/addresses.ts";
import { listFolders } from "./folders.ts";
import { columnOf, type Filters, Scope } from "./scope.ts";

export interface FolderSummary {
  source_id?: string;
  section_id: string;
  section_label: string;
  folder_id: string;
  path: string[];
  /** At any depth. */
  bookmarks: number;
}

export interface Overview {
  /** Of the whole selection, however short the lists are. */
  counts: Record<"bookmarks" | "unique_urls" | "folders" | "tags" | "sites" | "undated", number>;
  sources?: { source_id: string; bookmarks: number }[];
  folders: FolderSummary[];
  tags: { tag: string; bookmarks: number }[];
  sites: { site: string; bookmarks: number }[];
  years: { year: number; bookmarks: number }[];
}

type Facts = [
  source: string,
  parent: number | null,
  url: string,
  tags: { text: string }[] | null,
  addedAt: number | null,
];

const FACTS = `json_array(
  (SELECT source_id FROM sections card JOIN sources ON sources.id = source WHERE card.id = section),
  item.parent, url, json(tags), added_at)`;

/** What a selection holds: its totals, and its largest folders, tags, sites and years. */
export function overview(
  index: Database,
  request: Filters & { limit: number },
): Overview {
  const scope = new Scope(index, request);
  const bookmarks = columnOf<Facts>(index, FACTS, scope.inOrder());
  const sources = tally(bookmarks.map(([source]) => source));
  const folders = summariseFolders(index, scope, bookmarks);
  const tags = tally(
    bookmarks.flatMap(([, , , tags]) => [...new Set(tags?.map(({ text }) => text))]),
  );
  const sites = tally(bookmarks.map(([, , url]) => hostOf(url).replace(/^www\./, "")));
  const dates = bookmarks.map(([, , , , addedAt]) => addedAt).filter((date) => date !== null);
  const years = tally(dates.map((date) => String(new Date(date).getUTCFullYear())));
  const largest = <Row>(rows: Row[]): Row[] => rows.slice(0, request.limit);
  return {
    counts: {
      bookmarks: bookmarks.length,
      unique_urls: new Set(bookmarks.map(([, , url]) => url)).size,
      folders: folders.length,
      tags: tags.length,
      sites: sites.length,
      undated: bookmarks.length - dates.length,
    },
    ...scope.sources.length > 1 &&
      {
        sources: largest(sources.map(([source_id, bookmarks]) => ({ source_id, bookmarks }))),
      },
    folders: largest(folders),
    tags: largest(tags.map(([tag, bookmarks]) => ({ tag, bookmarks }))),
    sites: largest(sites.map(([site, bookmarks]) => ({ site, bookmarks }))),
    years: largest(years.map(([year, bookmarks]) => ({ year: +year, bookmarks })))
      .sort((a, b) => a.year - b.year),
  };
}

/** How often each name occurs, commonest first. An empty name is none. */
function tally(names: string[]): [name: string, count: number][] {
  const counts = new Map<string, number>();
  for (const name of names) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
}

/** The folders in scope, largest first; under `folder_id`, those below it. */
function summariseFolders(index: Database, scope: Scope, bookmarks: Facts[]): FolderSummary[] {
  const within = scope.folders && new Set<number | null>(scope.folders);
  const folders = listFolders(index, scope.trees)
    .filter(({ parent }) => !within || within.has(parent));

  const sizes = new Map<number | null, number>();
  const grow = (folder: number | null, by: number): unknown =>
    sizes.set(folder, (sizes.get(folder) ?? 0) + by);
  for (const [, parent] of bookmarks) grow(parent, 1);
  // In reverse tree order a folder is complete before it is added to its parent.
  for (const { id, parent } of folders.toReversed()) grow(parent, sizes.get(id) ?? 0);

  return folders.map(({ id, source_id, section_id, section_label, item_id, path }) => ({
    ...scope.sources.length > 1 && { source_id },
    section_id,
    section_label,
    folder_id: item_id,
    path,
    bookmarks: sizes.get(id) ?? 0,
  })).sort((a, b) => b.bookmarks - a.bookmarks);
}
