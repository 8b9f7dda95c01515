import { messageOf } from "../base/errors.ts";
import { plural } from "../base/text/strings.ts";
import type { Context } from "../settings/context.ts";
import type { StoreHealth } from "../settings/health.ts";
import { wikiDirectory } from "./folder.ts";
import { Wiki } from "./wiki.ts";

/** Checks the index and the files of each current revision. `wiki lint` checks the evidence. */
export function checkHealth(context: Context): StoreHealth[] {
  const place = { store: "wiki", path: wikiDirectory(context) };
  try {
    const wiki = Wiki.open(context);
    for (const entry of wiki.pages) wiki.read(entry.page_id, entry);
    const { size } = wiki.entries;
    if (size === 0) return [{ ...place, status: "absent" }];
    return [{ ...place, status: "ok", detail: plural(size, "page") }];
  } catch (error) {
    return [{ ...place, status: "problem", detail: messageOf(error) }];
  }
}
