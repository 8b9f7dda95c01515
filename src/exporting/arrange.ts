import { orRefusal, UserError } from "../base/errors.ts";
import type { Database } from "../base/storage/sqlite.ts";
import { clip, plural } from "../base/text/strings.ts";
import { retrievalKey } from "../base/url.ts";
import { FolderPaths } from "../formats/tree/folder_paths.ts";
import { TreeBuilder } from "../formats/tree/builder.ts";
import type { BookmarkFields } from "../formats/tree/rows.ts";
import type { Item } from "../formats/tree/tree.ts";
import { bookmarksWithUrl } from "../library/search/bookmarks.ts";
import { taskLocations } from "../research/task/locate.ts";
import { Task } from "../research/task/task.ts";
import type { Context } from "../settings/context.ts";

/** A bookmark as a caller wants it. A field that is left out stays as the library has it. */
export type ListedItem = Omit<BookmarkFields, "added_at">;

const UNKNOWN_URLS_SHOWN = 5;

/**
 * Makes a tree of the listed items. Each gets its URL from the library or a task, and never from the
 * caller, so that a misled agent cannot slip a link of its own among the user's bookmarks.
 */
export function arrangeItems(context: Context, index: Database, listed: ListedItem[]): Item[] {
  let inTasks: Map<string, BookmarkFields> | undefined;
  const known = listed.map(({ url }): BookmarkFields | undefined => {
    const filed = bookmarksWithUrl(index, url);
    return filed.find((bookmark) => bookmark.url === url) ?? filed[0] ??
      (inTasks ??= pagesOfTasks(context)).get(retrievalKey(url) ?? "");
  });
  const unknown = listed.flatMap(({ url }, at) =>
    known[at] ? [] : `items[${at}] ${clip(url, 200)}`
  );
  if (unknown.length > 0) {
    throw new UserError(
      `Neither the library nor a research task knows ${
        plural(unknown.length, "URL")
      }, so nothing ` +
        `was written: ${unknown.slice(0, UNKNOWN_URLS_SHOWN).join("; ")}. ` +
        "Copy each URL from a result, or leave that item out.",
      { code: "not_found", subject: "items" },
    );
  }

  const builder = new TreeBuilder("items"), folders = new FolderPaths(builder);
  listed.forEach(({ url: _named, ...changes }, at) => {
    const { url, title, folder_path = [], tags, note, added_at } = { ...known[at]!, ...changes };
    const position = `items[${at}]`;
    const item = builder.bookmark({ url, title, tags, notes: [note], added: added_at }, position);
    if (item) folders.contentsOf(folder_path, position).push(item);
  });
  return folders.top;
}

/** The web pages that any task has as its input or has read, by their retrieval key. */
function pagesOfTasks(context: Context): Map<string, BookmarkFields> {
  const pages = new Map<string, BookmarkFields>();
  for (const { path, location_status } of taskLocations(context)) {
    if (location_status !== "ok") continue;
    // A damaged task reports that when it is used, and must not stop an export from another.
    const found = orRefusal(() => pagesOfTask(path, context));
    for (const page of found instanceof UserError ? [] : found) {
      const key = retrievalKey(page.url);
      if (key && !pages.get(key)?.title) pages.set(key, page);
    }
  }
  return pages;
}

function pagesOfTask(directory: string, context: Context): BookmarkFields[] {
  using task = Task.open(directory, context.now);
  return task.read(() => [
    ...task.inventory.all().map(({ original_url }) => ({ url: original_url })),
    ...task.sources.all().map(({ url, title }) => ({ url, title: title ?? undefined })),
  ]);
}
