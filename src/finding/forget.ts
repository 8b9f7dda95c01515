/** Answers `forget`: deletes the saved pages of some URLs from the archive and its index. */
import { join } from "node:path";
import { listDirectory, statOf } from "../base/storage/files.ts";
import { urlKey } from "../base/url.ts";
import { newestPages } from "../pages/index/lookup.ts";
import { indexPath, withPageIndex } from "../pages/index/open.ts";
import { planDeletion } from "../pages/store/delete.ts";
import type { Context } from "../settings/context.ts";
import { loadSettings } from "../settings/settings.ts";
import { assertClaimable } from "../settings/storage_rule.ts";
import { takeTurn } from "./save/run.ts";

export interface Forgetting {
  /** Whether the pages were deleted, or only counted. */
  deleted: boolean;
  pages: number;
  /** Their distinct texts, earlier versions included. */
  texts: number;
  freed_bytes?: number;
  /** Deleted pages that can still be found, because a research task has a copy as evidence. */
  kept_by_tasks?: number;
}

/** Without `urls` it takes every page in the archive. Without `confirmed` it only counts. */
export async function forgetPages(
  context: Context,
  urls: string[] | undefined,
  confirmed: boolean,
): Promise<Forgetting> {
  const root = loadSettings(context).archive.directory;
  assertClaimable(root, "archive");
  using _turn = await takeTurn(context);
  const keys = urls && new Set(urls.map(urlKey));
  const { texts, carryOut } = planDeletion(root, (url) => keys?.has(urlKey(url)) ?? true);
  const pages = [...new Set(texts.map(({ url }) => urlKey(url)))];
  const counts = { pages: pages.length, texts: new Set(texts.map(({ sha256 }) => sha256)).size };
  if (!confirmed) return { deleted: false, ...counts };

  const used = (): number => bytesAt(root) + bytesAt(indexPath(context));
  const before = used();
  carryOut(context.now());
  // Opening the index drops what the archive no longer has.
  const kept_by_tasks = await withPageIndex(context, (index) => {
    index.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    return newestPages(index, pages).filter(Boolean).length;
  });
  return { deleted: true, ...counts, freed_bytes: Math.max(0, before - used()), kept_by_tasks };
}

function bytesAt(path: string): number {
  const info = statOf(path);
  if (!info?.isDirectory) return info?.size ?? 0;
  return listDirectory(path).reduce((sum, { name }) => sum + bytesAt(join(path, name)), 0);
}
