import { join } from "node:path";
import { sha256 } from "../../src/base/hash.ts";
import { ensureDirectory, listDirectory } from "../../src/base/storage/files.ts";
import type { PassageResults } from "../../src/finding/search_passages.ts";
import { MANIFEST_VERSION, manifestFile } from "../../src/pages/store/capture.ts";
import { bodyFile } from "../../src/pages/store/texts.ts";
import { Random } from "../../tests/support/random.ts";
import { bookmarkHtml } from "../corpus/files.ts";
import { Lexicon, zipf } from "../corpus/lexicon.ts";
import { inventPage, realLength } from "../corpus/pages.ts";
import {
  type BenchOptions,
  type Figure,
  isolated,
  medianTimes,
  milliseconds,
  PROGRAM,
  run,
  timeRatio,
} from "../measure.ts";
import { startServer } from "../server.ts";

const SAVED_PAGES = 10_000;
const ROUNDS = 9;

/** But for `find`, times are of tool calls in a running server, since start-up would swamp them. */
export default async function* pagesSuite({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const random = new Random(1);
  const lexicon = new Lexicon(random);
  const env = isolated(scratch);
  const root = join(scratch, "data", "knowledge");
  writeArchive(root, () => inventPage(random, lexicon, realLength));
  const readAll = (): void => {
    const pages = join(root, "pages");
    for (const { name } of listDirectory(pages)) Deno.readTextFileSync(join(pages, name));
  };

  const building = await milliseconds(() => run([...PROGRAM, "search-archive", "first"], env));
  const name = "First search of 10,000 saved pages, which builds the index";
  yield { name, value: building / 1000, unit: " s" };

  await using server = await startServer(env);
  const search = (query: string): Promise<{ total: number }> =>
    server.call("search_archive", { query }) as Promise<{ total: number }>;
  const { english, chinese } = lexicon;
  const queries = {
    "a rare word": english[20_000]!,
    "a middling word": english[1000]!,
    "a word in most pages": english[0]!,
    "two letters": "ai",
    "the middle of a word": english[0]!.slice(1, 4),
    "two words": `${english[200]} ${english[300]}`,
    "a phrase": `"${english[5]} ${english[9]}"`,
    "a Chinese word of two characters": chinese.find((word) => word.length === 2)!,
  };
  for (const [kind, query] of Object.entries(queries)) {
    const { total } = await search(query);
    if (total === 0) throw new Error(`Nothing holds ${kind}.`);
    const times = await medianTimes(ROUNDS, { search: () => search(query), readAll });
    yield {
      name: `Search them again for ${kind} (${total} hits), against reading every file`,
      ...timeRatio(times.search, times.readAll),
      atMost: 0.2,
    };
  }

  const bookmarks = join(scratch, "bookmarks.html"), bare = isolated(join(scratch, "bare"));
  const title = (): string => Array.from({ length: 6 }, () => zipf(random, english)).join(" ");
  Deno.writeTextFileSync(
    bookmarks,
    bookmarkHtml(
      Array.from({ length: SAVED_PAGES }, (_, at) => ({ title: title(), url: urlOf(at) })),
    ),
  );
  for (const place of [env, bare]) await run([...PROGRAM, "sync", bookmarks], place);
  const findQueries = {
    "a rare word": [queries["a rare word"]],
    "a middling word": [queries["a middling word"]],
    "a word in most pages": [queries["a word in most pages"]],
    "a sentence of six words": [3, 30, 100, 300, 1000, 3000].map((at) => english[at]!),
  };
  for (const [kind, words] of Object.entries(findQueries)) {
    const find = (place: Record<string, string>): ReturnType<typeof run> =>
      run([...PROGRAM, "find", ...words], place);
    const { scope } = JSON.parse((await find(env)).stdout);
    if (scope.searched < SAVED_PAGES) throw new Error(`No text was searched for ${kind}.`);
    const times = await medianTimes(ROUNDS, { saved: () => find(env), bare: () => find(bare) });
    yield {
      name: `\`find\` ${kind} as a whole process, with them against without`,
      ...timeRatio(times.saved, times.bare),
      atMost: 2,
    };
  }

  const passageQueries = {
    "a rare word": [queries["a rare word"]],
    "a middling word": [queries["a middling word"]],
    "a word in most pages": [queries["a word in most pages"]],
    "three queries of two words": [200, 400, 600].map((at) => `${english[at]} ${english[at + 50]}`),
    "a Chinese word": [queries["a Chinese word of two characters"]],
  };
  for (const [kind, queries] of Object.entries(passageQueries)) {
    const search = (): Promise<unknown> => server.call("search_passages", { queries });
    const { total, scope } = await search() as PassageResults;
    if (total === 0 || scope.searched < SAVED_PAGES) throw new Error(`Nothing matches ${kind}.`);
    const times = await medianTimes(ROUNDS, { search, readAll });
    yield {
      name: `Search their passages for ${kind} (${total} pages), against reading every file`,
      ...timeRatio(times.search, times.readAll),
      atMost: 0.1,
    };
  }
}

function urlOf(page: number): string {
  return `https://pages.example/${page}`;
}

/** Only what a search reads, and without the flushes that make a real capture durable. */
function writeArchive(root: string, nextPage: () => string): void {
  ensureDirectory(join(root, "pages"));
  for (let page = 0; page < SAVED_PAGES; page++) {
    const text = nextPage();
    const hash = sha256(text);
    const id = `20260101T000000000Z-${String(page).padStart(12, "0")}`;
    const manifest = {
      schema_version: MANIFEST_VERSION,
      retrieved_at: "2026-01-01T00:00:00.000Z",
      pages: [{ requested_url: urlOf(page), sha256: hash }],
    };
    ensureDirectory(join(root, "sources", id));
    Deno.writeTextFileSync(join(root, manifestFile(id)), JSON.stringify(manifest));
    Deno.writeTextFileSync(join(root, bodyFile(hash)), text);
  }
}
