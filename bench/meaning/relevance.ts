/**
 * What meaning adds to a search of the sample collections, and what it costs the other kinds of
 * query. A model wrote `queries.tsv` before any search was run. Tune on the `tuning` half only.
 */
import { fold } from "../../src/base/text/fold.ts";
import { termsOf } from "../../src/base/text/terms.ts";
import type { QueryResults } from "../../src/finding/find/find.ts";
import { selectBookmarks } from "../../src/library/search/bookmarks.ts";
import { readIndex } from "../../src/library/sources/store.ts";
import type { Context } from "../../src/settings/context.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { searchBookmarksTool } from "../../src/tools/library/queries.ts";
import { Random } from "../../tests/support/random.ts";
import type { Figure } from "../measure.ts";
import { readCollection, readCollections } from "../relevance/collections.ts";
import { ask } from "../relevance/evaluate.ts";
import { QUERY_KINDS } from "../relevance/queries.ts";
import { readQueries } from "../relevance/remembered.ts";

const AIMS = { "paraphrase": 0.55, "other language": 0.7 };
/** A word is rare if fewer than this share of the titles have it. */
const RARE = 0.005;

export type Trial = Record<"half" | "kind" | "query" | "url", string>;

/** A paraphrase that turns out to share a rare word with its title is left out. */
export function readTrials(folder: string): Trial[] {
  const termsIn = (text: string): Set<string> => new Set(termsOf(fold(text)));
  const titles = readCollections(folder).map(({ title }) => termsIn(title));
  const isRare = (term: string): boolean =>
    titles.filter((terms) => terms.has(term)).length < RARE * titles.length;
  const collections = new Map<string, ReturnType<typeof readCollection>>();
  return Deno.readTextFileSync(new URL("queries.tsv", import.meta.url)).trim().split("\n").slice(1)
    .flatMap((row) => {
      const [name = "", line, half = "", kind = "", query = ""] = row.split("\t");
      const { url = "", title = "" } = collections
        .getOrInsertComputed(name, () => readCollection(folder, name))[Number(line) - 1] ?? {};
      const shared = [...termsIn(query).intersection(termsIn(title))];
      return kind === "paraphrase" && shared.some(isRare) ? [] : { half, kind, query, url };
    });
}

/** The kinds that the `relevance` suite makes from titles by chance. */
export function madeTrials(context: Context, seed: number): Trial[] {
  const bookmarks = readIndex(context, (index) => selectBookmarks(index, {}));
  return Object.keys(QUERY_KINDS).flatMap((kind) =>
    ask(kind, bookmarks, new Random(seed))
      .map(({ query, meant: { url } }) => ({ half: "held-out", kind, query, url }))
  );
}

export async function* meaningFigures(
  context: Context,
  folder: string,
  seed: number,
): AsyncIterable<Figure> {
  const search = async (query: string, within?: string): Promise<QueryResults["results"]> =>
    (await callTool(searchBookmarksTool, { query, in: within }, context) as QueryResults).results;
  const ranksOf = async (trials: Trial[], within?: string): Promise<number[]> => {
    const ranks = [];
    for (const { query, url } of trials) {
      const pages = new Set((await search(query, within)).map((row) => row.url));
      ranks.push([...pages].slice(0, 10).indexOf(url) + 1);
    }
    return ranks;
  };
  const written = Map.groupBy(readTrials(folder), ({ kind }) => kind);

  for (const [kind, atLeast] of Object.entries(AIMS)) {
    const trials = written.get(kind)!, ranks = await ranksOf(trials);
    const heldOut = ranks.filter((_, at) => trials[at]!.half === "held-out");
    const [words, alone] = [await ranksOf(trials, "words"), await ranksOf(trials, "meaning")];
    yield {
      name: `${trials.length} model-written queries: ${kind}, in the top ten`,
      value: mean(ranks, Math.sign),
      unit: "",
      atLeast,
      detail: `the ${heldOut.length} held out ${share(heldOut)}; ` +
        `words alone ${share(words)}, meaning alone ${share(alone)}`,
    };
  }

  const nonsense = written.get("nonsense")!;
  const rows = [];
  for (const { query } of nonsense) rows.push((await search(query, "meaning")).length);
  yield {
    name: `Most rows by meaning for one of ${nonsense.length} nonsense queries`,
    value: Math.max(...rows),
    unit: "",
    atMost: 9,
    detail: `${rows.filter((count) => count === 0).length} get none`,
  };

  const others = [...readQueries(), ...madeTrials(context, seed)];
  for (const [kind, trials] of Map.groupBy(others, ({ kind }) => kind)) {
    const [before, after] = [await ranksOf(trials, "words"), await ranksOf(trials)];
    const change = (value: (rank: number) => number): string =>
      `${mean(before, value).toFixed(3)} to ${mean(after, value).toFixed(3)}`;
    yield {
      name: `${trials.length} queries: ${kind}, change of MRR@10`,
      value: mean(after, reciprocal) - mean(before, reciprocal),
      unit: "",
      atLeast: -0.01,
      detail: `MRR@10 ${change(reciprocal)}; top-1 ${change((rank) => +(rank === 1))}`,
    };
  }
}

function reciprocal(rank: number): number {
  return rank && 1 / rank;
}

function share(ranks: number[]): string {
  return mean(ranks, Math.sign).toFixed(2);
}

function mean(ranks: number[], value: (rank: number) => number): number {
  return ranks.reduce((sum, rank) => sum + value(rank), 0) / ranks.length;
}
