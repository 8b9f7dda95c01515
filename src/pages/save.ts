/** Saves pages in the archive, and indexes them at once. */
import type { Context } from "../settings/context.ts";
import { claimDirectory } from "../settings/storage_rule.ts";
import { indexPath, openIndex } from "./index/open.ts";
import { writeIndex } from "./index/writer.ts";
import { type Attempt, type Capture, captureTexts, saveCapture } from "./store/capture.ts";
import { type LoggedPage, logPages, type NewPage } from "./store/page_log.ts";
import type { SavedText } from "./store/saved_text.ts";

const LONGEST_WAIT_MS = 1000;

/** Saves a provider's reply in the archive at `root`. */
export function archiveReply(context: Context, root: string, attempt: Attempt): Capture {
  claimDirectory(context.locations, root, "archive");
  const capture = saveCapture(root, attempt, context.now());
  indexNow(context, root, [[capture.capture_id, captureTexts(root, capture.capture_id)]]);
  return capture;
}

/**
 * Saves pages that came without a provider's reply. Each call is one write to the log and one to
 * the index, so a long run does best to hand over some dozens at a time.
 */
export function archivePages(context: Context, root: string, pages: NewPage[]): LoggedPage[] {
  claimDirectory(context.locations, root, "archive");
  const logged = logPages(root, pages, context.now());
  indexNow(context, root, logged.map((page) => [page.capture_id, [page]]));
  return logged;
}

function indexNow(context: Context, folder: string, entries: [string, SavedText[]][]): void {
  try {
    using index = openIndex(indexPath(context), LONGEST_WAIT_MS);
    writeIndex(index, (writer) => {
      for (const [id, texts] of entries) writer.addEntry({ folder, research_id: null }, id, texts);
    });
  } catch {
    // The pages are saved. The next search indexes them, and mends or reports what went wrong here.
  }
}
