import { join } from "node:path";
import { archivePages } from "../../src/pages/save.ts";
import { AGENT_PAGE_BYTES, type Context, createContext } from "../../src/settings/context.ts";
import { loadSettings } from "../../src/settings/settings.ts";
import { QUESTION, ScriptedAgent } from "../../tests/support/agent.ts";
import { callerFor } from "../../tests/support/call.ts";
import { filesUnder } from "../../tests/support/files.ts";
import { Random } from "../../tests/support/random.ts";
import { Lexicon } from "../corpus/lexicon.ts";
import { inventPage } from "../corpus/pages.ts";
import { type BenchOptions, type Figure, isolated, medianTimes, timeRatio } from "../measure.ts";

const [SMALL, LARGE] = [1000, 10_000];
/** One page in a hundred speaks of it. */
const SUBJECT = "quokka";
/** A tenth of what 10,000 URLs take when each is fetched and reviewed. */
const MOST_MEGABYTES = { folder: 50.7, report: 2.9 };

/** From `research_start` to the reports, over pages that are already saved. */
export default async function* ({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const small = savedLibrary(join(scratch, "small"), SMALL);
  await using _small = small.resources;
  const large = savedLibrary(join(scratch, "large"), LARGE);
  await using _large = large.resources;

  // Otherwise the small task would pay for warming up, which flatters the ratio.
  await screenedReport(small, SMALL);
  const report = await screenedReport(large, LARGE);
  const times = await medianTimes(3, {
    small: () => screenedReport(small, SMALL),
    large: () => screenedReport(large, LARGE),
  });
  yield {
    name: "A screened task from start to report: 10,000 URLs against 1,000",
    ...timeRatio(times.large, times.small),
    atMost: 12,
  };
  const folder = megabytes(filesUnder(join(report, "..")));
  yield { name: "Its folder", value: folder, unit: " MB", atMost: MOST_MEGABYTES.folder };
  const html = megabytes([report]);
  yield { name: "Its report.html", value: html, unit: " MB", atMost: MOST_MEGABYTES.report };
}

function urlsOf(count: number): string[] {
  return Array.from({ length: count }, (_none, at) => `https://site-${at}.example/a-saved-page`);
}

function savedLibrary(directory: string, count: number): Context {
  const env = isolated(directory);
  const context = { ...createContext((name) => env[name]), pageBytes: AGENT_PAGE_BYTES };
  const random = new Random(1);
  const lexicon = new Lexicon(random);
  const pages = urlsOf(count).map((url, at) => ({
    url,
    title: `Page ${at}`,
    text: inventPage(random, lexicon) + (at % 100 ? "" : `\nA ${SUBJECT} lives on an island.\n`),
    caveats: [],
    retrieved_at: context.now().toISOString(),
  }));
  archivePages(context, loadSettings(context).archive.directory, pages);
  return context;
}

async function screenedReport(context: Context, count: number): Promise<string> {
  const call = callerFor(context);
  const request = { brief: "Find one subject.", questions: [QUESTION], urls: urlsOf(count) };
  const { research_id } = await call("research_start", request) as { research_id: string };
  const agent = new ScriptedAgent(call, research_id);
  await agent.screen([SUBJECT]);
  const { reading, artifacts } = await agent.finish("completed");
  if (reading?.screened !== count * 0.99) throw new Error("Not 99 in 100 pages were screened.");
  return artifacts.report_html!;
}

function megabytes(paths: string[]): number {
  return paths.reduce((sum, path) => sum + Deno.statSync(path).size, 0) / 1e6;
}
