import { join } from "node:path";
import { readPageLog } from "../../src/pages/store/page_log.ts";
import { bodyPath } from "../../src/pages/store/texts.ts";
import { run, type Usage, usageOf } from "../measure.ts";
import { loopbackLibrary } from "../saving/library.ts";
import type { Sample } from "./samples.ts";

export interface Reading {
  /** In the order asked for. A page that could not be read is empty. */
  texts: string[];
  usage: Usage;
}

/** Runs `save` on loopback URLs. Its cost includes starting, fetching, writing and indexing. */
export async function readBySave(urls: string[], scratch: string): Promise<Reading> {
  const { archive, save } = await loopbackLibrary(scratch, urls);
  const { usage } = await save();
  const texts = new Map(
    readPageLog(archive)
      .map(({ url, sha256 }) => [url, Deno.readTextFileSync(bodyPath(archive, sha256))]),
  );
  return { texts: urls.map((url) => texts.get(url) ?? ""), usage };
}

const TRAFILATURA = `
import json, multiprocessing, sys, trafilatura
pages = json.load(open(sys.argv[1]))
with multiprocessing.get_context("fork").Pool() as pool:
    texts = [text or "" for text in pool.map(trafilatura.extract, pages, 1)]
json.dump(texts, sys.stdout)`;

/** trafilatura with its defaults on every core, from one file. `undefined` if `python3` lacks it. */
export async function readByTrafilatura(
  samples: Sample[],
  scratch: string,
): Promise<Reading | undefined> {
  const installed = await run(["python3", "-c", "import trafilatura"]).catch(() => undefined);
  if (!installed) return undefined;
  const file = join(scratch, "pages.json");
  Deno.writeTextFileSync(file, JSON.stringify(samples.map(({ html }) => html)));
  const { stdout, ...usage } = await usageOf(["python3", "-c", TRAFILATURA, file]);
  return { texts: JSON.parse(stdout), usage };
}
