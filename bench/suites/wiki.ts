import { dirname, join } from "node:path";
import { sha256 } from "../../src/base/hash.ts";
import { ensureDirectory } from "../../src/base/storage/files.ts";
import { createContext } from "../../src/settings/context.ts";
import type { LintReport } from "../../src/wiki/lint.ts";
import { LOG_FILE } from "../../src/wiki/reader_files.ts";
import type { HashedFile } from "../../src/wiki/record.ts";
import { Wiki } from "../../src/wiki/wiki.ts";
import { type Call, callerFor } from "../../tests/support/call.ts";
import { Random } from "../../tests/support/random.ts";
import { pageWrite, taskWith } from "../../tests/support/wiki.ts";
import { type BenchOptions, type Figure, isolated, medianTimes, timeRatio } from "../measure.ts";

const ROUNDS = 15;
const WRITTEN_PAGES = 20;
const CLAIMS_A_TASK = 10;
const WORDS = "queue journal worker retry disk memory power lease clock schedule".split(" ");

interface FilledWiki {
  call: Call;
  write(pageId: string): Promise<unknown>;
}

/** Calls are timed in a running process, as over MCP: start-up would only flatter the ratios. */
export default async function* ({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const small = await fill(join(scratch, "small"), 200);
  const large = await fill(join(scratch, "large"), 2000);
  const works: Record<string, (wiki: FilledWiki, round: number) => Promise<unknown>> = {
    "Search, a term on one page": ({ call }) => call("wiki_search", { query: "page-100." }),
    "Search, terms on every page": ({ call }) => call("wiki_search", { query: "queue journal" }),
    "Write a page": (wiki, round) => wiki.write(`new-${round}`),
  };
  for (const [name, work] of Object.entries(works)) {
    const times = await medianTimes(ROUNDS, {
      small: (round) => work(small, round),
      large: (round) => work(large, round),
    });
    yield {
      name: `${name}: 2,000 pages / 200`,
      ...timeRatio(times.large, times.small),
      atMost: 12,
    };
  }
}

/** A Wiki of pages with 300 words, three claims and one link each. */
async function fill(directory: string, pages: number): Promise<FilledWiki> {
  const env = isolated(directory);
  const context = createContext((name) => env[name]);
  const call = callerFor(context);
  const random = new Random(1);
  const findings = Array.from({ length: CLAIMS_A_TASK }, (_, at) => (
    { url: `https://queues.example/${at}`, quote: `Queue ${at} keeps a journal.` }
  ));
  const tasks = [await taskWith(call, findings), await taskWith(call, findings)];
  const write = (pageId: string): Promise<unknown> => {
    const firstClaim = random.integer(1, CLAIMS_A_TASK - 2);
    return call(
      "wiki_write",
      pageWrite(pageId, random.pick(tasks), {
        text: `${Array.from({ length: 300 }, () => random.pick(WORDS)).join(" ")} on ${pageId}.`,
        claims: [0, 1, 2].map((step) => `c${firstClaim + step}`),
        links: pageId === "page-0" ? [] : [{ page_id: "page-0", relation: "the overview" }],
      }),
    );
  };
  for (let at = 0; at < WRITTEN_PAGES; at++) await write(`page-${at}`);
  multiply(Wiki.open(context), pages);

  const { pages_checked, status } = await call("wiki_lint", {}) as LintReport;
  if (pages_checked !== pages || status !== "ok") throw new Error("The filled Wiki is not sound.");
  return { call, write };
}

/** Copies the written pages under new IDs. Writing each would save the whole index each time. */
function multiply(wiki: Wiki, pages: number): void {
  const { folder } = wiki;
  let filled = wiki;
  for (let at = WRITTEN_PAGES; at < pages; at++) {
    const original = wiki.entry(`page-${1 + at % (WRITTEN_PAGES - 1)}`);
    const page_id = `page-${at}`;
    const renamed = (text: string): string => text.replaceAll(original.page_id, page_id);
    const copy = (file: HashedFile): HashedFile => {
      const text = renamed(folder.readIntact(file));
      const path = renamed(file.path);
      ensureDirectory(dirname(folder.pathOf(path)));
      Deno.writeTextFileSync(folder.pathOf(path), text);
      return { path, sha256: sha256(text) };
    };
    const files = { record: copy(original.record), markdown: copy(original.markdown) };
    filled = filled.with({ ...original, page_id, ...files });
  }
  filled.save();
  folder.write(LOG_FILE, folder.read(LOG_FILE)!.repeat(pages / WRITTEN_PAGES));
}
