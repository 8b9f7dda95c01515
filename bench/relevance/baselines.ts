/** What one would build in an afternoon, each given the same fields and its best settings. */
import { allOf, anyOf, type Match, sequence } from "../../src/base/search/match.ts";
import type { Database } from "../../src/base/storage/sqlite.ts";
import { fold } from "../../src/base/text/fold.ts";
import { termsOf } from "../../src/base/text/terms.ts";
import type { Bookmark } from "../../src/library/search/bookmarks.ts";

/** Gives bookmarks, best first. */
export type Engine = (query: string) => Pick<Bookmark, "title" | "url">[];

type Indexed = Pick<Bookmark, "title" | "url"> & Partial<Bookmark> & { text?: string };

/** Enough rows for ten different pages, however many are filed twice. */
const ROWS_WANTED = 50;

function partsOf(query: string): string[] {
  return [...query.matchAll(/"([^"]+)"|\S+/g)].map(([word, phrase]) => phrase ?? word);
}

/**
 * Every word is a folded substring. `literal` gives matches as they are filed; `sortedLiteral` puts
 * those with more words in the title first, then short titles, which suits queries from titles.
 */
export function literalEngines(bookmarks: Bookmark[]): Record<"literal" | "sortedLiteral", Engine> {
  const folded = bookmarks.map(({ title, url, note, tags, folder_path }) => ({
    bookmark: { title, url },
    title: fold(title),
    text: fold([title, url, note, ...tags, ...folder_path].join("\n")),
  }));
  const candidates = sieve(folded);
  const engine = (sorted: boolean): Engine => (query) => {
    const parts = partsOf(fold(query));
    const found = candidates(parts).filter(({ text }) => parts.every((part) => text.includes(part)))
      .map((row) => ({ ...row, inTitle: parts.filter((part) => row.title.includes(part)).length }));
    if (sorted) found.sort((a, b) => b.inTitle - a.inTitle || a.title.length - b.title.length);
    return found.slice(0, ROWS_WANTED).map(({ bookmark }) => bookmark);
  };
  return { literal: engine(false), sortedLiteral: engine(true) };
}

/** Spares most of a scan: a row that holds some parts holds their rarest pair of characters. */
function sieve<Row extends { text: string }>(rows: Row[]): (parts: string[]) => Row[] {
  const pairsIn = (text: string): string[] =>
    Array.from({ length: text.length - 1 }, (_, at) => text.slice(at, at + 2));
  const holders = new Map<string, Row[]>();
  for (const row of rows) {
    for (const pair of new Set(pairsIn(row.text))) holders.getOrInsert(pair, []).push(row);
  }
  return (parts) =>
    parts.flatMap(pairsIn).map((pair) => holders.get(pair) ?? [])
      .reduce((fewest, held) => held.length < fewest.length ? held : fewest, rows);
}

/**
 * Stock FTS5 with `bm25()` and field weights: all the words if anything has them, else any. It gets
 * text folded and split as ours does, or it could not find a word inside Chinese at all.
 */
export function fts5Engine(database: Database, bookmarks: Indexed[]): Engine {
  database.exec(`CREATE VIRTUAL TABLE stock USING fts5(
    title, tags, note, folder, url, text, address UNINDEXED, name UNINDEXED,
    tokenize = "porter ascii tokenchars '+#'")`);
  database.write(() => {
    for (const { title, tags = [], note = "", folder_path = [], url, text = "" } of bookmarks) {
      const fields = [title, tags.join(" "), note, folder_path.join(" "), url, text];
      const split = fields.map((field) => termsOf(fold(field)).join(" "));
      database.run("INSERT INTO stock VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ...split, url, title);
    }
  });
  const matching = (match: Match): ReturnType<Engine> =>
    database.all(
      `SELECT name AS title, address AS url FROM stock(?)
       ORDER BY bm25(stock, 4, 2, 1, 1, 1, 1) LIMIT ?`,
      match,
      ROWS_WANTED,
    );
  return (query) => {
    const parts = partsOf(fold(query)).map(termsOf).filter((terms) => terms.length > 0);
    const complete = matching(allOf(parts.map((terms) => sequence(terms))));
    if (complete.length > 0) return complete;
    return matching(anyOf(parts.flat().map((term) => sequence([term]))));
  };
}
