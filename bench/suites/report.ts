import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { createContext } from "../../src/settings/context.ts";
import { QUESTION, ScriptedAgent } from "../../tests/support/agent.ts";
import { launchBrowser, openFile } from "../../tests/support/browser.ts";
import { CanvasBuilder, manyBookmarks } from "../../tests/support/canvas.ts";
import { article, startStandIns } from "../../tests/support/standins/mod.ts";
import { callerFor } from "../../tests/support/call.ts";
import { type BenchOptions, type Figure, isolated, medianTimes, timeRatio } from "../measure.ts";

/** As much as a read asks for unless told otherwise. */
const PAGE_CHARACTERS = 12_000;

/** Real tasks, read from the stand-ins and reviewed by the scripted agent, opened in Chromium. */
export default async function* ({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const small = await reportOf(join(scratch, "small"), 200);
  const large = await reportOf(join(scratch, "large"), 2000);
  yield { name: "report.html of 2,000 URLs", value: Deno.statSync(large).size / 1e6, unit: " MB" };

  await using browser = await launchBrowser();
  const pages = { small: await open(browser, small), large: await open(browser, large) };
  const works: [string, number, (page: Page, round: number) => Promise<unknown>][] = [
    ["Open the report", 5, reload],
    ["Open a quote and close it", 15, openAndCloseQuote],
    ["Go from a square to its source", 15, followSquare],
  ];
  for (const [name, rounds, work] of works) {
    const times = await medianTimes(rounds, {
      small: (round) => work(pages.small, round),
      large: (round) => work(pages.large, round),
    });
    yield { name: `${name}: 2,000 URLs / 200`, ...timeRatio(times.large, times.small), atMost: 12 };
  }
}

async function reportOf(directory: string, urls: number): Promise<string> {
  await using web = await startStandIns();
  web.setAnyPage((url) => ({
    title: url,
    text: "".padEnd(PAGE_CHARACTERS, `${article(url)}\n\n`),
  }));
  const env = { ...isolated(directory), ...web.keyedEnv };
  const context = createContext((name) => env[name]);
  await using _resources = context.resources;
  const call = callerFor(context);

  const canvas = new CanvasBuilder().main(manyBookmarks(urls));
  const package_path = canvas.writeDirectory(join(directory, "canvas"));
  await call("sync_package", { package_path, source_id: "canvas" });
  const { research_id } = await call("research_start", {
    brief: "Read every bookmark.",
    questions: [QUESTION],
    source_ids: ["canvas"],
    budget: { max_fetch_calls: urls },
  }) as { research_id: string };
  const agent = new ScriptedAgent(call, research_id);
  await agent.readAll();
  return (await agent.finish("completed")).artifacts.report_html!;
}

async function open(browser: Browser, path: string): Promise<Page> {
  const { page, problems } = await openFile(browser, path);
  if (problems.length > 0) throw new Error(`${path}: ${problems.join("; ")}`);
  return page;
}

async function reload(page: Page): Promise<void> {
  await page.reload();
  await page.evaluate(NEXT_PAINT);
}

async function openAndCloseQuote(page: Page, round: number): Promise<void> {
  await click(page, ".quote", round, "mark:target");
  await click(page, ".saved:has(:target) .close", 0, "body:not(:has(:target))");
}

function followSquare(page: Page, round: number): Promise<void> {
  return click(page, ".squares a", -1 - 13 * round, ".page:target");
}

// These run in the page, so they are given as text: the program's types know no DOM.
const NEXT_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))";

/** Clicks inside the page, so that the time is the browser's alone, and checks what it shows. */
async function click(page: Page, selector: string, index: number, shown: string): Promise<void> {
  const visible = await page.evaluate(`
    [...document.querySelectorAll("${selector}")].at(${index}).click();
    ${NEXT_PAINT}.then(() => document.querySelector("${shown}")?.checkVisibility());
  `);
  if (!visible) throw new Error(`A click on ${selector} did not show ${shown}.`);
}
