import { type TextTable, textTableSchema } from "../../base/search/text_index.ts";

/**
 * One row for each passage. `seam` holds the last term of the passage before and the first of this
 * one, so that a phrase is also found where it runs from one into the next.
 */
export const PASSAGE_TERMS: TextTable = {
  name: "passage_terms",
  columns: ["body", "seam"],
  keepsTerms: false,
};

/** The index is a cache, so a new version drops the tables of the last and is filled again. */
export const MIGRATIONS = [
  "",
  `
  DROP TABLE IF EXISTS occurrences;
  DROP TABLE IF EXISTS documents;
  DROP TABLE IF EXISTS entries;
  DROP TABLE IF EXISTS collections;
  DROP TABLE IF EXISTS postings;
  DROP TABLE IF EXISTS blocks;
  DROP TABLE IF EXISTS removed;

  -- A folder that holds texts: the archive, or the evidence of a task. While its version stays the
  -- same, so do its entries.
  CREATE TABLE collections (
    id INTEGER PRIMARY KEY,
    folder TEXT NOT NULL UNIQUE,
    research_id TEXT,
    version TEXT
  );

  -- A capture of the archive, or a source of a task. Entries come and go, but never change.
  CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    name TEXT NOT NULL,
    UNIQUE (collection, name)
  );

  -- A distinct text. IDs rise and are never used again, so the highest is the newest.
  CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256 TEXT NOT NULL UNIQUE,
    length INTEGER NOT NULL
  );

  -- A text as an entry saved it for one URL. The column text is NULL while the file is damaged.
  CREATE TABLE copies (
    id INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    text INTEGER,
    sha256 TEXT NOT NULL,
    url TEXT NOT NULL,
    url_key TEXT NOT NULL,
    title TEXT,
    retrieved_at TEXT NOT NULL,
    caveats TEXT NOT NULL,
    is_doubtful INTEGER NOT NULL
  );
  CREATE INDEX copies_by_entry ON copies (entry);
  CREATE INDEX copies_by_text ON copies (text);
  CREATE INDEX copies_by_url ON copies (url_key);

  -- Tells one state of the copies from every other, in this file or another.
  CREATE TABLE revision AS SELECT hex(randomblob(8)) AS mark, 0 AS changes;

  CREATE VIEW placed_copies AS
    SELECT copies.*, name, folder, research_id FROM copies
    JOIN entries ON entries.id = entry JOIN collections ON collections.id = collection;

  -- A passage's ID is its text's ID followed by PASSAGE_BITS bits for its place in the text.
  CREATE TABLE passages (
    id INTEGER PRIMARY KEY,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    heading TEXT
  );
  ${textTableSchema(PASSAGE_TERMS)}
  CREATE VIRTUAL TABLE term_instances USING fts5vocab(passage_terms, instance);

  -- One row for each text; see short_parts.ts.
  CREATE VIRTUAL TABLE short_parts USING fts5(
    parts, tokenize = ascii, detail = none, content = '', contentless_delete = 1
  );
`,
];
