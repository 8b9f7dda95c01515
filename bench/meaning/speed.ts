import { join } from "node:path";
import { Database } from "../../src/base/storage/sqlite.ts";
import { groupDigits } from "../../src/base/text/strings.ts";
import { storePath, VectorStore } from "../../src/finding/meaning/store.ts";
import { bookmarkTexts } from "../../src/finding/meaning/texts.ts";
import { createContext } from "../../src/settings/context.ts";
import { bookmarksOf, inventCorpus } from "../corpus.ts";
import { bookmarkHtml } from "../corpus/files.ts";
import {
  type Figure,
  isolated,
  medianTimes,
  milliseconds,
  peakMegabytes,
  PROGRAM,
  run,
  timeRatio,
} from "../measure.ts";
import { residentMegabytes, startServer } from "../server.ts";

const QUERIES = [
  "wait before upgrading packages",
  "make a slow database answer faster",
  "天文望远镜怎么选",
  "cheap headphones",
  "how to keep bugs off vegetables",
];

export interface Sizes {
  embedded: number;
  /** How many buku imports. */
  imported: number;
  searched: number;
}

export async function* speedFigures(
  scratch: string,
  model: string,
  sizes: Sizes,
): AsyncIterable<Figure> {
  const fileOf = (count: number): string => {
    const file = join(scratch, `${count}.html`);
    Deno.writeTextFileSync(file, bookmarkHtml(inventCorpus(count)));
    return file;
  };
  const [small, large] = [isolated(join(scratch, "small")), isolated(join(scratch, "large"))];
  await run([...PROGRAM, "sync", fileOf(sizes.embedded)], small);
  let peak = 0;
  const ours = await milliseconds(async () => {
    peak = await peakMegabytes([...PROGRAM, "embed", "--model", model], small);
  });
  const importing = ["buku", "--nostdin", "--tacit", "--import", fileOf(sizes.imported)];
  const buku = await milliseconds(() => run(importing, { XDG_DATA_HOME: scratch }));
  const [embedded, imported, searched] = [sizes.embedded, sizes.imported, sizes.searched].map(
    groupDigits,
  );
  yield {
    name: `Embed ${embedded} / buku imports ${imported}`,
    ...timeRatio(ours, buku),
    atMost: 1,
  };
  yield { name: "Peak memory of that", value: peak, unit: " MB", atMost: 1000 };

  await run([...PROGRAM, "sync", fileOf(sizes.searched)], large);
  const { title } = [...bookmarksOf(inventCorpus(sizes.searched))][0]!;
  const find = (...flags: string[]): string[] => [...PROGRAM, "find", ...flags, "--", title];
  const before = await peakMegabytes(find(), large);
  borrowVectors(small, large);
  yield {
    name: `Memory of a \`find\` with a full match in ${searched}: after \`embed\` / before`,
    value: await peakMegabytes(find(), large) / before,
    unit: "×",
    atMost: 1.1,
  };

  await using server = await startServer(large);
  using index = new Database(join(large.BOOKMARK_RESEARCH_DATA_DIR!, "index.sqlite3"), {
    readOnly: true,
  });
  const queryOf = (round: number): string => QUERIES[round % QUERIES.length]!;
  const { search, scan } = await medianTimes(41, {
    search: (round) => server.call("search_bookmarks", { query: queryOf(round), in: "meaning" }),
    scan: (round) =>
      index.value(
        "SELECT count(*) FROM items WHERE title LIKE ?1 OR url LIKE ?1 OR note LIKE ?1 OR tags LIKE ?1",
        `%${queryOf(round)}%`,
      ),
  });
  yield {
    name: `Median search by meaning in a server at ${searched} / a LIKE scan`,
    ...timeRatio(search, scan),
    atMost: 2,
  };
  yield {
    name: "Memory of that server",
    value: await residentMegabytes(server.pid),
    unit: " MB",
    atMost: 1000,
  };
}

/** Embedding the large library would take an hour. A search takes as long with borrowed vectors. */
function borrowVectors(...environments: Record<string, string>[]): void {
  const [from, to] = environments.map((env) => createContext((name) => env[name]));
  using source = new VectorStore(storePath(from!)), target = new VectorStore(storePath(to!));
  using library = new Database(to!.locations.database, { readOnly: true });
  const model = source.model!, vectors = [...source.since(model.id, 0)];
  const hashes = bookmarkTexts(library).map(({ hash }) => hash);
  target.choose(model);
  target.add(model.id, hashes, hashes.map((_, at) => vectors[at % vectors.length]!.vector));
}
