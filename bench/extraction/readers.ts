import { join } from "node:path";
import { createContext } from "../../src/settings/context.ts";
import { updateSettings } from "../../src/settings/settings.ts";
import { readPages } from "../../src/web/direct/mod.ts";
import { isolated, run } from "../measure.ts";
import type { Sample } from "./samples.ts";

export interface Reading {
  /** In the order asked for. A page that could not be read is empty. */
  texts: string[];
  seconds: number;
}

/** Reads loopback URLs with the bulk reader. The time includes starting it, and its pauses. */
export async function readDirectly(urls: string[], scratch: string): Promise<Reading> {
  const env = isolated(scratch);
  const context = createContext((name) => env[name]);
  await using _resources = context.resources;
  await updateSettings(context, { direct: { enabled: true, allow_hosts: ["127.0.0.0/8"] } });
  const start = performance.now();
  const outcomes = await Array.fromAsync(readPages(context, urls.map((url) => ({ url }))));
  const seconds = (performance.now() - start) / 1000;
  const texts = new Map(outcomes.map(({ url, page }) => [url, page?.text]));
  return { texts: urls.map((url) => texts.get(url) ?? ""), seconds };
}

const TRAFILATURA = `
import json, multiprocessing, sys, time, trafilatura
pages = json.load(open(sys.argv[1]))
start = time.perf_counter()
with multiprocessing.get_context("fork").Pool() as pool:
    texts = [text or "" for text in pool.map(trafilatura.extract, pages, 1)]
json.dump({"texts": texts, "seconds": time.perf_counter() - start}, sys.stdout)`;

/** trafilatura with its defaults on every core, from memory. `undefined` if `python3` lacks it. */
export async function readByTrafilatura(
  samples: Sample[],
  scratch: string,
): Promise<Reading | undefined> {
  const installed = await run(["python3", "-c", "import trafilatura"]).catch(() => undefined);
  if (!installed) return undefined;
  const file = join(scratch, "pages.json");
  Deno.writeTextFileSync(file, JSON.stringify(samples.map(({ html }) => html)));
  return JSON.parse((await run(["python3", "-c", TRAFILATURA, file])).stdout);
}
