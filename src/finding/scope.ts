/** Which pages a search covers, and how many of them have text to search. */
import type { Database } from "../base/storage/sqlite.ts";
import { retrievalKey, urlKey } from "../base/url.ts";
import { type FreshnessReport, queryLibrary } from "../library/queries.ts";
import { columnOf, type Filters, Scope } from "../library/search/scope.ts";
import { newestPages, revisionOf, type SavedPage } from "../pages/index/lookup.ts";
import { isPartial } from "../pages/store/saved_text.ts";
import type { Context } from "../settings/context.ts";
import { withLinks } from "./link_filter.ts";

export interface ScopeCounts {
  /** Distinct pages: those searched and those unsaved. */
  urls: number;
  searched: number;
  /** Searched pages whose text was cut or is only excerpts, so that a miss proves little. */
  truncated: number;
  /** Pages without a text that can be read. */
  unsaved: number;
  /** Unsaved pages that had a text, whose file is now missing or changed. */
  damaged?: number;
}

export interface PageScope {
  counts: ScopeCounts;
  /** The pages that have text, by its ID in the index. Each has its URL as the caller spelled it. */
  pagesByText: Map<number, SavedPage[]>;
}

export interface LibraryFilters extends Filters {
  source_id?: string;
  refresh?: boolean;
}

/** An agent asks many questions of one scope, and listing it takes longer than most searches. */
const lastLists = new WeakMap<Database, { key: string; urls: string[] }>();

/** The URLs of the bookmarks that pass some filters, and how current the library is. */
export function bookmarkedUrls(
  context: Context,
  filters: LibraryFilters,
): Promise<{ urls: string[]; hasSources: boolean } & FreshnessReport> {
  return queryLibrary(context, filters, (library) => {
    const scope = new Scope(library, withLinks(context, filters));
    const key = JSON.stringify([library.value("PRAGMA data_version"), scope.condition]);
    if (lastLists.get(library)?.key !== key) {
      lastLists.set(library, { key, urls: columnOf(library, "url", scope.inOrder()) });
    }
    return { urls: [...lastLists.get(library)!.urls], hasSources: scope.sources.length > 0 };
  });
}

interface BookmarkedPage {
  url: string;
  title: string | null;
  added_at: number | null;
}

/** As `bookmarkedUrls`, with each bookmark's title and the time at which it was added. */
export function bookmarkedPages(
  context: Context,
  filters: LibraryFilters,
): Promise<{ pages: BookmarkedPage[] } & FreshnessReport> {
  return queryLibrary(context, filters, (library) => {
    const rows = new Scope(library, withLinks(context, filters)).inOrder();
    const page = "json_object('url', url, 'title', title, 'added_at', added_at)";
    return { pages: columnOf(library, page, rows) };
  });
}

/** Finds the text of each distinct page. A bookmarklet or a file is a page only if it has one. */
function scopeOf(index: Database, urls: string[]): PageScope {
  const distinct = [...Map.groupBy(urls, urlKey).values()].map(([first]) => first!);
  const pages: SavedPage[] = [];
  let unsaved = 0, damaged = 0;
  for (const [at, page] of newestPages(index, distinct).entries()) {
    const url = distinct[at]!;
    if (page === "damaged") damaged++;
    else if (page) pages.push({ ...page, url });
    else if (retrievalKey(url) !== null) unsaved++;
  }
  return {
    counts: {
      urls: pages.length + unsaved + damaged,
      searched: pages.length,
      truncated: pages.filter(({ caveats }) => isPartial(caveats)).length,
      unsaved: unsaved + damaged,
      ...damaged > 0 && { damaged },
    },
    pagesByText: Map.groupBy(pages, ({ text_id }) => text_id),
  };
}

/**
 * The scope of the last search. Joining 10,000 URLs to their texts takes far longer than searching
 * them, and an agent asks many questions of one scope.
 */
export class LastScope {
  #last?: { revision: string; urls: string[]; scope: PageScope };

  of(index: Database, urls: string[]): PageScope {
    const revision = revisionOf(index), last = this.#last;
    const isSame = last?.revision === revision && last.urls.length === urls.length &&
      urls.every((url, at) => url === last.urls[at]);
    if (isSame) return last.scope;
    this.#last = { revision, urls, scope: scopeOf(index, urls) };
    return this.#last.scope;
  }
}
