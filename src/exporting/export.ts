import { basename, extname } from "node:path";
import { UserError } from "../base/errors.ts";
import { Message, type Sentence } from "../base/message.ts";
import { withLinks } from "../finding/link_filter.ts";
import type { Collection } from "../formats/tree/tree.ts";
import { writeBookmarks, type WrittenFormat } from "../formats/write.ts";
import { type FreshnessReport, queryLibrary } from "../library/queries.ts";
import { pinyinFor } from "../library/search/pinyin.ts";
import type { Context } from "../settings/context.ts";
import type { ListedItem } from "./arrange.ts";
import { allBookmarks, clean, type Cleaned, type Cleaning } from "./clean.ts";
import { type Destination, saveTo } from "./destination.ts";
import { type ExportFilters, selectCollections } from "./select.ts";

export interface ExportRequest extends Cleaning {
  format: WrittenFormat;
  filters?: ExportFilters;
  /** Written in place of the bookmarks that pass the filters. */
  items?: ListedItem[];
}

export interface Exported extends FreshnessReport {
  path: string;
  format: WrittenFormat;
  bookmarks: number;
  cleaned: Cleaned;
  warnings: Sentence[];
}

/** Writes bookmarks to a new file. Neither the library nor a source is changed. */
export async function exportBookmarks(
  context: Context,
  request: ExportRequest,
  destination: Destination,
): Promise<Exported> {
  const { format } = request, { path } = destination;
  const { collections, source, warnings = [] } = await gather(context, request, path);
  const { cleaned, warnings: unchecked } = clean(context, collections, request);
  const filled = collections.filter(({ items }) => items.length > 0);
  const bookmarks = allBookmarks(filled).length;
  if (bookmarks === 0) {
    const fault = "No bookmark is left to export, so no file was written.";
    const cure = warnings.length > 0 ? warnings : ["Leave out a filter, or choose another source."];
    throw new UserError(Message.join([fault, ...cure], " "));
  }
  const written = await writeBookmarks(format, filled, context.now());
  context.signal.throwIfAborted();
  saveTo(destination, written.content);
  const notes = [...warnings, ...unchecked, ...written.warnings];
  return { path, format, bookmarks, cleaned, source, warnings: notes };
}

async function gather(
  context: Context,
  { filters = {}, items }: ExportRequest,
  path: string,
): Promise<{ collections: Collection[] } & FreshnessReport> {
  if (items) {
    const { arrangeItems } = await import("./arrange.ts");
    const title = basename(path, extname(path));
    return await queryLibrary(context, {}, (index) => ({
      collections: [{ title, items: arrangeItems(context, index, items) }],
    }));
  }
  const pinyin = await pinyinFor(filters.query);
  return await queryLibrary(context, filters, (index) => ({
    collections: selectCollections(index, withLinks(context, filters), pinyin),
  }));
}
