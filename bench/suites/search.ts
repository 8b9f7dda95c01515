import { join } from "node:path";
import { jsonBytes } from "../../src/base/results/paging.ts";
import { Database } from "../../src/base/storage/sqlite.ts";
import { fold } from "../../src/base/text/fold.ts";
import { groupDigits } from "../../src/base/text/strings.ts";
import type { Item } from "../../src/formats/tree/tree.ts";
import { Random } from "../../tests/support/random.ts";
import { bookmarksOf, inventCorpus } from "../corpus.ts";
import { bookmarkHtml } from "../corpus/files.ts";
import {
  type BenchOptions,
  type Figure,
  isolated,
  medianTimes,
  milliseconds,
  peakMegabytes,
  percentile,
  PROGRAM,
  run,
  timeRatio,
} from "../measure.ts";
import { startPicker } from "../picker.ts";
import { residentMegabytes, type Server, startServer } from "../server.ts";

/** A corpus, imported both by us and by buku. */
interface Library {
  size: string;
  directory: string;
  file: string;
  env: Record<string, string>;
  /** Query words by how many bookmarks hold them. */
  words: Record<"rare" | "middling" | "common" | "cjk", string[]>;
  importTime: number;
  indexBytes: number;
}

const BUKU = ["buku", "--nostdin"];

export default async function* ({ scratch, million }: BenchOptions): AsyncIterable<Figure> {
  const small = await prepare(scratch, 10_000);
  const large = await prepare(scratch, 100_000);
  yield await importBesideBuku(small, 3);
  yield await importBesideBuku(large, 8);
  yield await findBesideBuku(large);
  yield await exportBesideBuku(large);
  yield await keystrokeBesideFind(large);
  yield await findBesideEmptyScript(small);
  yield* inRunningServer(large, { idleMegabytes: 150 });
  yield* growth(small, large);
  yield {
    name: `Peak memory of an import of ${large.size}`,
    value: await peakMegabytes([...PROGRAM, "sync", large.file], isolated(join(scratch, "peak"))),
    unit: " MB",
    atMost: 600,
  };
  if (!million) return;
  const huge = await prepare(scratch, 1_000_000);
  yield* growth(large, huge);
  yield* inRunningServer(huge, {});
}

async function prepare(scratch: string, count: number): Promise<Library> {
  const directory = join(scratch, String(count));
  const file = `${directory}.html`;
  const corpus = inventCorpus(count);
  Deno.writeTextFileSync(file, bookmarkHtml(corpus));
  const { sync } = await medianTimes(count > 100_000 ? 1 : 3, {
    sync: (round) => run([...PROGRAM, "sync", file], isolated(join(directory, String(round)))),
  });
  const env = { ...isolated(join(directory, "0")), XDG_DATA_HOME: directory };
  const indexBytes = Deno.statSync(join(directory, "0/data/index.sqlite3")).size;
  const words = queryWords(corpus, count);
  return { size: groupDigits(count), directory, file, env, words, importTime: sync, indexBytes };
}

/** Draws words from the titles: common ones are in over 1% of them, middling ones near 0.1%. */
function queryWords(corpus: Item[], count: number): Library["words"] {
  const holders = new Map<string, number>();
  const runs: string[] = [];
  for (const { title } of bookmarksOf(corpus)) {
    for (const word of new Set(fold(title).match(/[a-z]{3,}/g))) {
      holders.set(word, (holders.get(word) ?? 0) + 1);
    }
    runs.push(...title.match(/\p{sc=Han}{4}/u) ?? []);
  }
  const random = new Random(1);
  const draw = (words: string[]): string[] => Array.from({ length: 50 }, () => random.pick(words));
  const heldBy = (least: number, most: number): string[] =>
    draw([...holders].filter(([, held]) => held >= least && held <= most).map(([word]) => word));
  return {
    rare: heldBy(1, 5),
    middling: heldBy(count / 2000, count / 500),
    common: heldBy(count / 100, count),
    cjk: draw(runs).map((run) => run.slice(0, random.integer(1, 4))),
  };
}

async function importBesideBuku(library: Library, atLeast: number): Promise<Figure> {
  const { size, file, env, importTime } = library;
  const buku = await milliseconds(() => run([...BUKU, "--tacit", "--import", file], env));
  return { name: `Import ${size} links: buku / ours`, ...timeRatio(buku, importTime), atLeast };
}

async function exportBesideBuku({ size, directory, env }: Library): Promise<Figure> {
  const { buku, ours } = await medianTimes(3, {
    buku: (round) => run([...BUKU, "--export", join(directory, `buku-${round}.html`)], env),
    ours: (round) => {
      const output = join(directory, `ours-${round}.html`);
      return run([...PROGRAM, "export", "--format", "html", "--output", output], env);
    },
  });
  return {
    name: `Export ${size} links as HTML: buku / ours`,
    ...timeRatio(buku, ours),
    atLeast: 1,
  };
}

async function findBesideBuku({ size, env, words }: Library): Promise<Figure> {
  const { buku, ours } = await medianTimes(15, {
    buku: (round) => run([...BUKU, "--np", "-s", words.middling[round]!], env),
    ours: (round) => run([...PROGRAM, "find", words.middling[round]!], env),
  });
  return {
    name: `Find a middling word in ${size}: buku / ours`,
    ...timeRatio(buku, ours),
    atLeast: 5,
  };
}

/** Words of every kind are typed a letter at a time, taking turns with a `find` for each word. */
async function keystrokeBesideFind({ size, env, words }: Library): Promise<Figure> {
  await using picker = await startPicker(env);
  const keystrokes: number[] = [], finds: number[] = [];
  for (const word of Object.values(words).flatMap((kind) => kind.slice(0, 10))) {
    keystrokes.push(...await picker.type(word));
    finds.push(await milliseconds(() => run([...PROGRAM, "find", word], env)));
  }
  return {
    name: `Median keystroke in the picker at ${size} / a whole \`find\``,
    ...timeRatio(percentile(keystrokes, 50), percentile(finds, 50)),
    atMost: 0.1,
  };
}

async function findBesideEmptyScript({ size, directory, env, words }: Library): Promise<Figure> {
  const script = join(directory, "empty.js");
  Deno.writeTextFileSync(script, "");
  const { ours, empty } = await medianTimes(31, {
    ours: (round) => run([...PROGRAM, "find", words.middling[round]!], env),
    empty: () => run([Deno.execPath(), "run", "-q", "--no-config", script]),
  });
  return { name: `Find in ${size} / an empty Deno script`, ...timeRatio(ours, empty), atMost: 4.5 };
}

function* growth(small: Library, large: Library): Iterable<Figure> {
  const sizes = `${large.size} / ${small.size}`;
  yield {
    name: `Import time, ${sizes}`,
    ...timeRatio(large.importTime, small.importTime),
    atMost: 12,
  };
  yield {
    name: `Index size, ${sizes}`,
    value: large.indexBytes / small.indexBytes,
    unit: "×",
    atMost: 12,
    detail: [large, small].map(({ indexBytes }) => `${(indexBytes / 1e6).toFixed(1)} MB`).join(
      " / ",
    ),
  };
}

async function* inRunningServer(
  library: Library,
  { idleMegabytes }: { idleMegabytes?: number },
): AsyncIterable<Figure> {
  const { size, env, words: { rare, common, cjk } } = library;
  await using server = await startServer(env);
  const page = await server.call("search_bookmarks", { query: common[0] }) as { results: object[] };
  const { searches, scan } = await timeSearches(library, server, [...rare, ...common, ...cjk]);
  const name = `search in a server at ${size} / a LIKE scan`;
  const ratio = (rank: number): ReturnType<typeof timeRatio> =>
    timeRatio(percentile(searches, rank), scan);
  yield { name: `Median ${name}`, ...ratio(50), atMost: 0.2 };
  yield { name: `95th percentile ${name}`, ...ratio(95), atMost: 3 };
  yield {
    name: `Memory of an idle server at ${size}, after those searches`,
    value: await residentMegabytes(server.pid),
    unit: " MB",
    atMost: idleMegabytes,
  };
  yield {
    name: `Share of a ${page.results.length}-row result that is not rows`,
    value: 100 * (1 - jsonBytes(page.results) / jsonBytes(page)),
    unit: "%",
    atMost: 10,
    detail: `of ${groupDigits(jsonBytes(page))} bytes`,
  };
}

/** Each query once, timed at the client, taking turns with a scan of all fields but the path. */
async function timeSearches(
  { directory }: Library,
  server: Server,
  queries: string[],
): Promise<{ searches: number[]; scan: number }> {
  using index = new Database(join(directory, "0/data/index.sqlite3"), { readOnly: true });
  const searches: number[] = [], scans: number[] = [];
  for (const query of queries) {
    searches.push(await milliseconds(() => server.call("search_bookmarks", { query })));
    scans.push(
      await milliseconds(() =>
        index.value(
          `SELECT count(*) FROM items
         WHERE title LIKE ?1 OR url LIKE ?1 OR note LIKE ?1 OR tags LIKE ?1`,
          `%${query}%`,
        )
      ),
    );
  }
  return { searches, scan: percentile(scans, 50) };
}
