/** Takes every text of some URLs out of an archive. */
import { join } from "node:path";
import { listDirectory, removeTree } from "../../base/storage/files.ts";
import { captureTexts, listCaptures, requestedUrls } from "./capture.ts";
import { deleteLogged, logPages, readPageLog } from "./page_log.ts";
import type { SavedText } from "./saved_text.ts";
import { bodyPath, readBody } from "./texts.ts";

export interface Deletion {
  /** Every version of every page that would go. */
  texts: SavedText[];
  carryOut(now: Date): void;
}

/**
 * A provider's reply holds all the pages that were asked for together, so it goes with any one of
 * them. Its other pages move to the page log. Texts go before what names them, so that doing it
 * again finishes a deletion that was killed.
 */
export function planDeletion(root: string, isDoomed: (url: string) => boolean): Deletion {
  const captures = listCaptures(root)
    .map((id) => ({ id, texts: captureTexts(root, id), urls: requestedUrls(root, id) }));
  const logged = readPageLog(root);
  const all = [...captures.flatMap(({ texts }) => texts), ...logged];
  const texts = all.filter(({ url }) => isDoomed(url));

  function carryOut(now: Date): void {
    const kept = new Set(all.filter(({ url }) => !isDoomed(url)).map(({ sha256 }) => sha256));
    for (const { sha256 } of texts) if (!kept.has(sha256)) removeTree(bodyPath(root, sha256));

    const replies = captures.filter(({ urls }) => urls.some(isDoomed));
    const others = replies.flatMap(({ texts }) => texts).flatMap(({ sha256, ...page }) => {
      const text = isDoomed(page.url) ? undefined : readBody(bodyPath(root, sha256), sha256);
      return text === undefined ? [] : [{ ...page, text }];
    });
    if (others.length > 0) logPages(root, others, now);
    const sources = join(root, "sources");
    // A folder whose name starts with a dot is no capture, so none is ever seen half deleted.
    for (const { id } of replies) Deno.renameSync(join(sources, id), join(sources, `.${id}.gone`));
    for (const { name } of listDirectory(sources)) {
      if (name.endsWith(".gone")) removeTree(join(sources, name));
    }
    deleteLogged(root, logged.filter(({ url }) => isDoomed(url)));
  }
  return { texts, carryOut };
}
