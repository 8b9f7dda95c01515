import { Database } from "../../src/base/storage/sqlite.ts";
import { find } from "../../src/finding/find/find.ts";
import { type Bookmark, selectBookmarks } from "../../src/library/search/bookmarks.ts";
import { pinyinFor } from "../../src/library/search/pinyin.ts";
import { readIndex } from "../../src/library/sources/store.ts";
import { createContext } from "../../src/settings/context.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { syncPackageTool } from "../../src/tools/library/sources.ts";
import { Random } from "../../tests/support/random.ts";
import { isolated } from "../measure.ts";
import { type Engine, fts5Engine, literalEngines } from "./baselines.ts";
import { EXACT_TITLE, QUERY_KINDS } from "./queries.ts";

export interface Quality {
  top1: number;
  /** The mean of 1 / rank, where a rank past 10 counts as 0. */
  mrr: number;
}

export type KindResult =
  & { kind: string; queries: number }
  & Record<"ours" | "literal" | "fts5" | "sortedLiteral", Quality>;

interface Question {
  query: string;
  meant: Bookmark;
}

/** With a few hundred, chance alone moves a difference in MRR by as much as the engines differ. */
const QUERIES_PER_KIND = 1000;
/** A kind that a library gives fewer queries for is left out. */
const FEWEST_QUERIES = 20;
const MAX_QUERY_LENGTH = 2048;
/** Our repeats come after the other pages, so we need fewer rows than the baselines. */
const FIRST_PAGE = 20;

/** Imports any bookmark file into `scratch`, and measures each kind of query on it. */
export async function evaluate(file: string, scratch: string, seed: number): Promise<KindResult[]> {
  const env = isolated(scratch);
  const context = createContext((name) => env[name]);
  await using _resources = context.resources;
  await callTool(syncPackageTool, { package_path: file }, context);
  const pinyin = await pinyinFor("pinyin");
  using stock = new Database(":memory:");
  return readIndex(context, (index) => {
    const bookmarks = selectBookmarks(index, {});
    const ours: Engine = (query) =>
      find({ library: index, pinyin }, { query, offset: 0, limit: FIRST_PAGE }).results
        .map(({ title = "", url }) => ({ title, url }));
    const { literal, sortedLiteral } = literalEngines(bookmarks);
    const fts5 = fts5Engine(stock, bookmarks);
    return Object.keys(QUERY_KINDS).flatMap((kind) => {
      const questions = ask(kind, bookmarks, new Random(seed));
      if (questions.length < FEWEST_QUERIES) return [];
      return {
        kind,
        queries: questions.length,
        ours: qualityOf(ours, kind, questions),
        literal: qualityOf(literal, kind, questions),
        fts5: qualityOf(fts5, kind, questions),
        sortedLiteral: qualityOf(sortedLiteral, kind, questions),
      };
    });
  });
}

/** At most one query for each bookmark, taken in random order. */
export function ask(kind: string, bookmarks: Bookmark[], random: Random): Question[] {
  const shuffled = bookmarks.map((bookmark) => ({ bookmark, place: random.next() }))
    .sort((a, b) => a.place - b.place);
  return shuffled.values().flatMap(({ bookmark: meant }) => {
    const query = QUERY_KINDS[kind]!(meant, random, random.pick(bookmarks));
    return query?.trim() && query.length <= MAX_QUERY_LENGTH ? [{ query, meant }] : [];
  }).take(QUERIES_PER_KIND).toArray();
}

/** Ranks count pages, so no engine loses for listing a page twice, or its other bookmark. */
function qualityOf(engine: Engine, kind: string, questions: Question[]): Quality {
  const ranks = questions.map(({ query, meant }) => {
    const pages = [...Map.groupBy(engine(query), ({ url }) => url)].slice(0, 10);
    // Nothing in the query tells two pages of the very same title apart.
    return 1 +
      pages.findIndex(([url, rows]) =>
        url === meant.url || kind === EXACT_TITLE && rows.some(({ title }) => title === meant.title)
      );
  });
  const mean = (value: (rank: number) => number): number =>
    ranks.reduce((sum, rank) => sum + value(rank), 0) / ranks.length;
  return { top1: mean((rank) => +(rank === 1)), mrr: mean((rank) => rank && 1 / rank) };
}

export function describe({ top1, mrr }: Quality): string {
  return `${top1.toFixed(3)} / ${mrr.toFixed(3)}`;
}
