import type { Database } from "../../../base/storage/sqlite.ts";

export const STATE_FILE = "state.sqlite3";
export const INVENTORY_FILE = "inventory.json";
export const CONTEXT_FILE = "context.json";
export const EVIDENCE_FOLDER = "evidence";
export const REPORT_FILES = {
  report: "report.md",
  report_html: "report.html",
  sources: "sources.json",
};

/** Each holds JSON records, which are added or replaced and never removed. See `Collection`. */
const COLLECTIONS = [
  "header",
  "inventory",
  "bookmark_context",
  "questions",
  "sources",
  "claims",
  "conflicts",
  "inventory_reviews",
  "operations",
  "external_runs",
  "batches",
  "events",
] as const;

/** A task that has not changed since format 1 lacks these. */
const ADDED_IN_FORMAT_2 = ["shown_texts", "bulk_exclusions"] as const;

export type CollectionName = typeof COLLECTIONS[number] | typeof ADDED_IN_FORMAT_2[number];

const collection = (name: string): string =>
  `CREATE TABLE ${name} (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    body TEXT NOT NULL
  );`;

export const MIGRATIONS = [
  `
  ${COLLECTIONS.map(collection).join("\n")}
  CREATE INDEX pending_operations ON operations (position) WHERE body ->> 'status' = 'pending';

  CREATE TABLE queue (
    entry TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    page TEXT NOT NULL,                     -- the retrieval key, else the URL
    url_kind TEXT NOT NULL,                 -- under today's privacy settings
    stage TEXT NOT NULL DEFAULT 'untried',
    taken_by TEXT,                          -- a pending operation
    last_tried INTEGER NOT NULL DEFAULT 0   -- the position of its newest source
  ) WITHOUT ROWID;
  CREATE INDEX queue_by_page ON queue (page);
  CREATE INDEX queue_by_turn ON queue (stage, url_kind, taken_by, last_tried);

  CREATE TABLE links (
    entry TEXT,
    source INTEGER,                         -- its position
    PRIMARY KEY (entry, source)
  ) WITHOUT ROWID;
`,
  ADDED_IN_FORMAT_2.map(collection).join("\n"),
];

/**
 * Brings a task to the newest format, as part of a write. Opening does not, so that a finished task
 * stays as it is, and a read-only copy can be verified.
 */
export function upgradeFormat(database: Database): void {
  if (database.formatVersion === MIGRATIONS.length) return;
  for (const step of MIGRATIONS.slice(database.formatVersion)) database.exec(step);
  database.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
}
