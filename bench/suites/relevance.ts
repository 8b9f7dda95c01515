import { join } from "node:path";
import { exists } from "../../src/base/storage/files.ts";
import { embed } from "../../src/finding/meaning/embed.ts";
import { createContext } from "../../src/settings/context.ts";
import { SAMPLES } from "../../tests/support/program.ts";
import { cachedModel } from "../meaning/model.ts";
import { meaningFigures } from "../meaning/relevance.ts";
import { type BenchOptions, type Figure, isolated } from "../measure.ts";
import { buildLibrary, readCollections } from "../relevance/collections.ts";
import { describe, type KindResult } from "../relevance/evaluate.ts";
import { hyphenFigure } from "../relevance/hyphens.ts";
import { EXACT_TITLE } from "../relevance/queries.ts";
import { rememberedFigures } from "../relevance/remembered.ts";
import type { Trial } from "../relevance/worker.ts";

const BOOKMARKS = 10_000;
/** Tune the ranker on other seeds only. */
const SEED = 60_493;

export default async function* ({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const running = (["en", "zh", "mixed"] as const).map((language) => ({
    language,
    results: inWorker({
      bookmarks: BOOKMARKS,
      language,
      seed: SEED,
      directory: join(scratch, language),
    }),
  }));
  for (const { language, results } of running) {
    for (const { kind, ours, literal, fts5, sortedLiteral } of await results) {
      const name = `${language}: ${kind}`;
      if (kind === EXACT_TITLE) {
        yield { name: `${name}, top-1`, value: ours.top1, unit: "", atLeast: 0.99 };
      }
      yield {
        name: `${name}, MRR@10`,
        value: ours.mrr,
        unit: "",
        atLeast: Math.max(literal.mrr, fts5.mrr),
        detail: `top-1 / MRR@10: ours ${describe(ours)}, literal ${describe(literal)}, ` +
          `FTS5 ${describe(fts5)}; literal, sorted ${describe(sortedLiteral)}`,
      };
    }
  }
  const collections = join(SAMPLES, "collections");
  if (exists(collections)) yield* onRealPages(collections, join(scratch, "real"));
  else console.error(`Real pages were not measured: ${collections} is missing.`);
}

async function* onRealPages(collections: string, directory: string): AsyncIterable<Figure> {
  const env = isolated(directory), pages = readCollections(collections);
  const context = createContext((name) => env[name]);
  await using _resources = context.resources;
  await buildLibrary(context, pages, `${directory}.html`);
  yield* rememberedFigures(context, pages);
  yield await hyphenFigure(context, pages, SEED);
  const model = cachedModel();
  if (!model) return;
  await embed(context, model);
  yield* meaningFigures(context, collections, SEED);
}

function inWorker(trial: Trial): Promise<KindResult[]> {
  const worker = new Worker(import.meta.resolve("../relevance/worker.ts"), { type: "module" });
  worker.postMessage(trial);
  return new Promise((resolve) => worker.onmessage = ({ data }) => resolve(data));
}
