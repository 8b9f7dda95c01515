/** The links of the numbered list that a person saw last, for `open 3`. */
import { dirname, join } from "node:path";
import { assertKnownFormat } from "../../base/errors.ts";
import { ensureDirectory, removeTree } from "../../base/storage/files.ts";
import type { Context } from "../../settings/context.ts";
import type { Link } from "../terminal/style.ts";

const FORMAT_VERSION = 1;

function lastListPath({ locations }: Context): string {
  return join(locations.data, "stores", "last-list.json");
}

export function rememberList(context: Context, links: Link[]): void {
  try {
    // The old list goes first: after a failed write, its numbers would open the wrong pages.
    forgetList(context);
    if (links.length === 0) return;
    const path = lastListPath(context);
    ensureDirectory(dirname(path));
    // It is not flushed to the disk, which would take longer than the search.
    const content = JSON.stringify({ format_version: FORMAT_VERSION, links });
    Deno.writeTextFileSync(path, content, { mode: 0o600 });
  } catch {
    // A full or read-only disk must not stop a search.
  }
}

export function forgetList(context: Context): void {
  removeTree(lastListPath(context));
}

/** A list that is absent or damaged is an empty one, since the next search writes it again. */
export function recallList(context: Context): Link[] {
  const path = lastListPath(context);
  let saved: { format_version?: number; links?: Link[] } | null;
  try {
    saved = JSON.parse(Deno.readTextFileSync(path));
  } catch {
    return [];
  }
  if (!Array.isArray(saved?.links)) return [];
  assertKnownFormat(path, saved.format_version, FORMAT_VERSION);
  return saved.links;
}
