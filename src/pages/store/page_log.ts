/**
 * The captures that have no provider's reply: pages that we read ourselves, or that the user gave
 * us. They come by the thousand, so each is a row of one database. A folder with a manifest would
 * take more of the disk than most texts do.
 */
import { join } from "node:path";
import { exists } from "../../base/storage/files.ts";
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
    caveats TEXT NOT NULL, -- A JSON list.
    details TEXT NOT NULL -- A JSON object.
  ) WITHOUT ROWID;
  CREATE INDEX captures_by_text ON captures (sha256);
`];

/** What a page says of itself, and where it was found if that was not at its URL. */
export interface PageDetails {
  author?: string;
  published?: string;
  /** Where redirects ended, the address of an archived copy, or the path of a supplied file. */
  found_at?: string;
}

export interface NewPage extends Omit<SavedText, "sha256"> {
  text: string;
  details?: PageDetails;
}

export interface LoggedPage extends SavedText {
  capture_id: string;
  details?: PageDetails;
}

/** Saves pages beside any earlier versions of them. Once this returns, they survive a crash. */
export function logPages(root: string, pages: NewPage[], now: Date): LoggedPage[] {
  // The texts go first, so that no row ever names a text that is not there.
  const logged = pages.map(({ text, ...page }) => (
    { capture_id: newCaptureId(now), ...page, sha256: saveBody(root, text.toWellFormed()) }
  ));
  using log = openLog(root);
  log.write(() => {
    for (const { capture_id, url, title, retrieved_at, sha256, caveats, details = {} } of logged) {
      log.run(
        "INSERT INTO captures VALUES (?, ?, ?, ?, ?, ?, ?)",
        ...[capture_id, url, title, retrieved_at, sha256],
        ...[JSON.stringify(caveats), JSON.stringify(details)],
      );
    }
  });
  return logged;
}

/** Every page in the log, or those whose text has one of these hashes, oldest first. */
export function readPageLog(root: string, hashes?: string[]): LoggedPage[] {
  const path = join(root, PAGE_LOG_FILE);
  if (!exists(path)) return [];
  // Only a connection that may write can undo the half-made write of a killed process.
  using log = openLog(root, { readOnly: !exists(`${path}-journal`) });
  if (log.formatVersion === 0) return [];
  const rows = hashes
    ? log.all<Row>(
      "SELECT * FROM captures WHERE sha256 IN (SELECT value FROM json_each(?)) ORDER BY capture_id",
      JSON.stringify(hashes),
    )
    : log.all<Row>("SELECT * FROM captures ORDER BY capture_id");
  return rows.map((row) => (
    { ...row, caveats: JSON.parse(row.caveats), details: JSON.parse(row.details) }
  ));
}

/** Takes pages out of the log, and overwrites their rows. */
export function deleteLogged(root: string, pages: LoggedPage[]): void {
  if (pages.length === 0) return;
  using log = openLog(root);
  log.exec("PRAGMA secure_delete = ON");
  log.run(
    "DELETE FROM captures WHERE capture_id IN (SELECT value FROM json_each(?))",
    JSON.stringify(pages.map(({ capture_id }) => capture_id)),
  );
}

type Row = Omit<LoggedPage, "caveats" | "details"> & { caveats: string; details: string };

function openLog(root: string, { readOnly = false } = {}): Database {
  const path = join(root, PAGE_LOG_FILE);
  return new Database(path, { migrations: MIGRATIONS, journal: "delete", shrinks: true, readOnly });
}
