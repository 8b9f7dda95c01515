/** Joins the bookmarks in a scope to their saved texts. */
import type { Database } from "../../base/storage/sqlite.ts";
import { countWebPages, rowsOfPages } from "../../library/search/pages_in_scope.ts";
import type { Scope } from "../../library/search/scope.ts";
import { newestTexts, revisionOf } from "../../pages/index/lookup.ts";
import { isPartial } from "../../pages/store/saved_text.ts";
import type { ScopeCounts } from "../scope.ts";

export interface SavedBookmarks {
  counts: ScopeCounts;
  /** The rows of the bookmarks that have a text, by its ID in the index of pages. */
  rowsByText: Map<number, number[]>;
}

/** The join takes longer than most searches, and the picker and an agent ask many of one scope. */
const lastJoins = new WeakMap<Database, { key: string; saved: SavedBookmarks }>();

/** Without an index of `pages`, every page counts as unsaved. */
export function savedBookmarks(library: Database, scope: Scope, pages?: Database): SavedBookmarks {
  const version = library.value("PRAGMA data_version");
  const key = JSON.stringify([version, scope.condition, pages && revisionOf(pages)]);
  if (lastJoins.get(library)?.key !== key) {
    lastJoins.set(library, { key, saved: join(library, scope, pages) });
  }
  return lastJoins.get(library)!.saved;
}

function join(library: Database, scope: Scope, pages?: Database): SavedBookmarks {
  const [keys, textIds, caveats] = pages ? newestTexts(pages) : [[], [], []];
  const [places, rows] = rowsOfPages(library, scope, keys);
  const rowsByText = new Map<number, number[]>();
  let urls = countWebPages(library, scope), searched = 0, truncated = 0, damaged = 0;
  places.forEach((page, at) => {
    const textId = textIds[page];
    if (textId) rowsByText.getOrInsert(textId, []).push(rows[at]!);
    if (page === places[at - 1]) return;
    // A bookmarklet or a file is a page only if it has a text.
    if (!keys[page]!.startsWith("http")) urls++;
    if (textId) searched++;
    else damaged++;
    if (textId && isPartial(caveats[page]!)) truncated++;
  });
  const counts = { urls, searched, truncated, unsaved: urls - searched };
  return { counts: { ...counts, ...damaged > 0 && { damaged } }, rowsByText };
}
