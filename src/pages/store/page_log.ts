/**
 * The captures that have no provider's reply: pages that we read ourselves, or that the user gave
 * us. They come by the thousand, so each is a row of one database. A folder with a manifest would
 * take more of the disk than most texts do.
 */
import { exists } from "../../base/storage/files.ts";
import { join } from "../../base/storage/path.ts";
import { Database } from "../../base/storage/sqlite.ts";
import { newCaptureId } from "./capture.ts";
import type { SavedText } from "./saved_text.ts";
import { saveBody } from "./texts.ts";

export const PAGE_LOG_FILE = "captures.sqlite3";

const MIGRATIONS = [`
  CREATE TABLE captures (
    capture_id TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    title TEXT,
    retrieved_at TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    caveats TEXT NOT NULL -- A JSON list.
  ) WITHOUT ROWID;
`];

export interface NewPage extends Omit<SavedText, "sha256"> {
  text: string;
}

export interface LoggedPage extends SavedText {
  capture_id: string;
}

/** Saves pages beside any earlier versions of them. Once this returns, they survive a crash. */
export function logPages(root: string, pages: NewPage[], now: Date): LoggedPage[] {
  // The texts go first, so that no row ever names a text that is not there.
  const logged = pages.map(({ text, ...page }) => (
    { capture_id: newCaptureId(now), ...page, sha256: saveBody(root, text.toWellFormed()) }
  ));
  using log = new Database(join(root, PAGE_LOG_FILE), {
    migrations: MIGRATIONS,
    journal: "delete",
  });
  log.write(() => {
    for (const { capture_id, url, title, retrieved_at, sha256, caveats } of logged) {
      log.run(
        "INSERT INTO captures VALUES (?, ?, ?, ?, ?, ?)",
        ...[capture_id, url, title, retrieved_at, sha256, JSON.stringify(caveats)],
      );
    }
  });
  return logged;
}

/** Every page in the log, oldest first. */
export function readPageLog(root: string): LoggedPage[] {
  const path = join(root, PAGE_LOG_FILE);
  if (!exists(path)) return [];
  // Only a connection that may write can undo the half-made write of a killed process.
  const readOnly = !exists(`${path}-journal`);
  using log = new Database(path, { migrations: MIGRATIONS, journal: "delete", readOnly });
  if (log.formatVersion === 0) return [];
  return log.all<LoggedPage & { caveats: string }>("SELECT * FROM captures ORDER BY capture_id")
    .map((row) => ({ ...row, caveats: JSON.parse(row.caveats) }));
}
