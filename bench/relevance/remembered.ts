/**
 * Queries that a model wrote for real pages before any search was run, in `remembered.tsv`. Tune on
 * the `tuning` half only. The collections have Chinese titles, but no Chinese text.
 */
import { Database } from "../../src/base/storage/sqlite.ts";
import type { Context } from "../../src/settings/context.ts";
import type { Figure } from "../measure.ts";
import { fts5Engine } from "./baselines.ts";
import { firstFound, type Page } from "./collections.ts";

const KINDS = {
  title: { name: "remembered title words", atLeast: 0.92 },
  slip: { name: "title words with a slip", atLeast: 0.93 },
  said: { name: "what the page said, in other words", atLeast: 0.75 },
};

export function readQueries(): Record<"half" | "kind" | "query" | "url", string>[] {
  return Deno.readTextFileSync(new URL("remembered.tsv", import.meta.url)).trim().split("\n")
    .slice(1).map((line) => line.split("\t"))
    .map(([half = "", _collection, kind = "", query = "", url = ""]) => ({
      half,
      kind,
      query,
      url,
    }));
}

export async function* rememberedFigures(context: Context, pages: Page[]): AsyncIterable<Figure> {
  using stock = new Database(":memory:");
  const fts5 = fts5Engine(stock, pages);
  for (const [kind, { name, atLeast }] of Object.entries(KINDS)) {
    const trials = [];
    for (const { half, query, url } of readQueries().filter((one) => one.kind === kind)) {
      const ours = await firstFound(context, query) === url;
      trials.push({ half, ours, fts5: fts5(query)[0]?.url === url });
    }
    const heldOut = trials.filter(({ half }) => half === "held-out");
    const share = (some: typeof heldOut, engine: "ours" | "fts5"): number =>
      some.filter((trial) => trial[engine]).length / some.length;
    yield {
      name: `Real pages, ${trials.length} model-written queries: ${name}, top-1`,
      value: share(trials, "ours"),
      unit: "",
      atLeast,
      detail: `FTS5 ${share(trials, "fts5").toFixed(3)}; the ${heldOut.length} held out: ` +
        `ours ${share(heldOut, "ours").toFixed(3)}, FTS5 ${share(heldOut, "fts5").toFixed(3)}`,
    };
  }
}
