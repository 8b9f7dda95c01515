import { UserError } from "../../base/errors.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { fieldNamed, nameKey, namesList } from "../records/field_names.ts";
import { assertNotPrivate } from "../records/private_data.ts";
import { readRecords, type RecordSource } from "../records/read.ts";
import { tableOf } from "../records/table.ts";
import { joinTrees } from "../tree/merge.ts";
import type { BookmarkTree } from "../tree/tree.ts";

/** Reads the one table of a database that is likeliest to hold bookmarks, and names the others. */
export function readBookmarkTable(database: Database, file: RecordSource): BookmarkTree {
  const { origin, columns: chosen = {} } = file;
  // A view or a virtual table would run whatever the file's author wrote into it.
  const tables = database.column<string>(
    `SELECT name FROM sqlite_schema
     WHERE type = 'table' AND rootpage > 0 AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\'`,
  ).map((name) => ({
    name,
    columns: database.column<string>("SELECT name FROM pragma_table_info(?)", name),
  }));
  const isUrl = (name: string): boolean =>
    chosen.url ? nameKey(name) === nameKey(chosen.url) : fieldNamed(name) === "url";
  const withUrls = tables.filter(({ columns }) => columns.some(isUrl));
  const best = withUrls.find(({ name }) => /bookmarks?$/i.test(name)) ??
    withUrls.find(({ name }) => namesList(name)) ??
    withUrls.find(({ columns }) => chosen.url || columns.some((name) => /^title$/i.test(name)));
  if (!best || best.name.startsWith("moz_")) {
    throw new UserError(
      `${origin} is a SQLite database, but not Firefox's places.sqlite, and has no table of ` +
        "bookmarks with a url column.",
    );
  }
  // The values of a table of history or logins are not even loaded.
  assertNotPrivate({ container: "sqlite", names: best.columns }, origin, true);
  const texts = best.columns.map(quoted)
    .map((name) => `iif(typeof(${name}) = 'blob', NULL, CAST(${name} AS TEXT)) AS ${name}`);
  const rows = database.all<object>(`SELECT ${texts.join()} FROM ${quoted(best.name)}`)
    .map((row, at) => ({ position: `row ${at + 1}`, fields: new Map(Object.entries(row)) }));
  const others = tables.filter((table) => table !== best)
    .map(({ name }) => ({ name, reason: `It is another table than ${best.name}.` }));
  const tree = readRecords(tableOf("sqlite", rows, [best.name]), file);
  return joinTrees([{ name: best.name, tree }, ...others], origin, "sqlite");
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
