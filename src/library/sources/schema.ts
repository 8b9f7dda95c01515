import type { Database, Migration } from "../../base/storage/sqlite.ts";
import { retrievalKey } from "../../base/url.ts";
import { TEXT_INDEX_SCHEMA, TextIndexWriter } from "./text_index.ts";

/**
 * The index in format 1, without the search tables that format 3 replaces. `id` columns are row
 * numbers, which `source`, `section` and `parent` refer to; columns ending in `_id` hold the IDs
 * that users see.
 */
const LIBRARY_SCHEMA = `
CREATE TABLE sources (
  id INTEGER PRIMARY KEY,
  source_id TEXT NOT NULL UNIQUE,
  mode TEXT NOT NULL,
  completeness TEXT NOT NULL,
  input_kind TEXT NOT NULL,
  input_path TEXT NOT NULL,
  format TEXT NOT NULL,
  version_id TEXT NOT NULL,
  synced_at TEXT NOT NULL,
  stamp TEXT,                          -- sizes and times of the input's files when last read
  stamped_at INTEGER NOT NULL,         -- when that was, in milliseconds since 1970
  warnings TEXT NOT NULL DEFAULT '[]', -- JSON: of the last sync, which nobody may have watched
  unique_urls INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE aliases (
  path TEXT NOT NULL,
  source INTEGER NOT NULL,
  PRIMARY KEY (path, source)
) WITHOUT ROWID;

CREATE TABLE files (
  source INTEGER NOT NULL,
  path TEXT NOT NULL,
  sha256 TEXT NOT NULL,
  section_id TEXT,                     -- null for the layout
  provided INTEGER NOT NULL,           -- 0: retained from an earlier, partial input
  PRIMARY KEY (source, path)
) WITHOUT ROWID;

CREATE TABLE sections (
  id INTEGER PRIMARY KEY,
  source INTEGER NOT NULL,
  section_id TEXT NOT NULL,
  section_type TEXT NOT NULL,          -- permanent, temporary, or file for a bookmark file
  slot TEXT,
  label TEXT NOT NULL,
  title TEXT NOT NULL,
  description_md TEXT NOT NULL,
  file_path TEXT NOT NULL,
  is_anchor INTEGER NOT NULL,          -- a copy card, which has no items of its own
  inherit_from TEXT,
  canonical_id TEXT,                   -- whose tree it shows: itself, or for a copy the main card
  bookmarks INTEGER NOT NULL DEFAULT 0,
  folders INTEGER NOT NULL DEFAULT 0,
  UNIQUE (source, section_id)
);

CREATE TABLE items (
  id INTEGER PRIMARY KEY,
  section INTEGER NOT NULL,
  item_id TEXT NOT NULL,
  parent INTEGER,
  position INTEGER NOT NULL,           -- tree order in the section, with gaps for later inserts
  title TEXT NOT NULL,
  url TEXT,                            -- null for a folder
  note TEXT,
  tags TEXT,                           -- JSON: [{text, color?}]
  added_at INTEGER,                    -- milliseconds since 1970
  path TEXT                            -- folders only, JSON: the titles from the root to itself
);
CREATE INDEX items_in_order ON items (section, position);
CREATE INDEX folders_by_parent ON items (parent) WHERE url IS NULL;

CREATE TABLE packed_rows (             -- what a sync compares of a section's items, in tree order
  section INTEGER PRIMARY KEY,
  item_ids TEXT NOT NULL,              -- JSON
  numbers BLOB NOT NULL                -- doubles: every id, then every position, then every digest
);

CREATE TABLE nodes (
  source INTEGER NOT NULL,
  node_id TEXT NOT NULL,
  position INTEGER NOT NULL,
  node_type TEXT NOT NULL,
  file TEXT,
  section_id TEXT,                     -- the card that a file node shows, if it is present
  label TEXT,
  text TEXT,
  color TEXT,
  x REAL NOT NULL,
  y REAL NOT NULL,
  width REAL NOT NULL,
  height REAL NOT NULL,
  PRIMARY KEY (source, node_id)
);

CREATE TABLE edges (
  source INTEGER NOT NULL,
  edge_id TEXT NOT NULL,
  position INTEGER NOT NULL,
  from_node TEXT NOT NULL,
  to_node TEXT NOT NULL,
  from_side TEXT,
  to_side TEXT,
  label TEXT,
  color TEXT,
  direction TEXT NOT NULL,
  PRIMARY KEY (source, edge_id)
);

CREATE VIEW item_rows AS
SELECT item.id, card.source, item.section, card.section_id, card.label AS section_label,
  item.item_id, item.parent, folder.item_id AS parent_id, item.position, item.title, item.url,
  coalesce(folder.path, '[]') AS folder_path, item.note, item.tags, item.added_at
FROM items item
JOIN sections card ON card.id = item.section
LEFT JOIN items folder ON folder.id = item.parent;
`;

const FORMAT_2 = "ALTER TABLE packed_rows ADD COLUMN runs TEXT NOT NULL DEFAULT '{}'";

/** Format 3 searches with FTS5, and gives each bookmark the key of its page. */
function toFormat3(index: Database): void {
  index.define("retrieval_key", (url) => retrievalKey(`${url}`));
  index.exec(`
    PRAGMA secure_delete = ON;         -- or the dropped tables would outlast a later purge
    DROP TABLE IF EXISTS search_texts;
    DROP TABLE IF EXISTS search_terms;
    DROP TABLE IF EXISTS search_postings;
    ALTER TABLE packed_rows DROP COLUMN runs;

    ALTER TABLE items ADD COLUMN url_key TEXT; -- null for a folder, and for a URL that is no page
    UPDATE items SET url_key = retrieval_key(url) WHERE url IS NOT NULL;
    CREATE INDEX items_by_url_key ON items (url_key);
    ${TEXT_INDEX_SCHEMA}
  `);
  type Stored = {
    id: number;
    title: string;
    url: string;
    note: string;
    tags: string;
    path: string;
  };
  const bookmarks = index.prepare(
    `SELECT id, title, url, note, coalesce(tags, '[]') AS tags, folder_path AS path
     FROM item_rows WHERE url IS NOT NULL`,
  );
  const writer = new TextIndexWriter(index);
  for (const { id, tags, path, ...fields } of bookmarks.iterate() as Iterable<Stored>) {
    const texts = JSON.parse(tags).map(({ text }: { text: string }) => text);
    writer.add(id, { ...fields, tags: texts, folderPath: JSON.parse(path) });
  }
  writer.flush();
}

export const MIGRATIONS: Migration[] = [LIBRARY_SCHEMA, FORMAT_2, toFormat3];
