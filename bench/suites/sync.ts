import { join } from "node:path";
import { ensureDirectory, removeTree } from "../../src/base/storage/files.ts";
import type { Item } from "../../src/formats/tree/tree.ts";
import { bookmark, CanvasBuilder } from "../../tests/support/canvas.ts";
import { Random } from "../../tests/support/random.ts";
import { bookmarksOf, inventCorpus } from "../corpus.ts";
import { bookmarkHtml, chromiumJson } from "../corpus/files.ts";
import {
  type BenchOptions,
  type Figure,
  isolated,
  milliseconds,
  peakMegabytes,
  percentile,
  PROGRAM,
  run,
  timeRatio,
} from "../measure.ts";

const ROUNDS = 7;
/** Writing the input leaves the disk and our own garbage collector busy, which is not the sync's cost. */
const SETTLING_MS = 300;

type Writer = (path: string, items: Item[]) => void;

const WRITERS: Record<string, Writer> = {
  "an HTML export": (path, items) => Deno.writeTextFileSync(path, bookmarkHtml(items)),
  "Chromium's file": (path, items) => Deno.writeTextFileSync(path, chromiumJson(items)),
  "a canvas's main card": (path, items) => new CanvasBuilder().main(items).writeDirectory(path),
};

/** Every time here is that of a whole process: start-up, reading, the index and the snapshot. */
export default async function* syncSuite({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const small = inventCorpus(10_000), large = inventCorpus(100_000);
  const smallCanvas = await measureCanvas(join(scratch, "small"), small);
  const canvas = await measureCanvas(join(scratch, "large"), large);
  yield {
    name: "Sync a canvas of 100,000 bookmarks, against one of 10,000",
    ...timeRatio(canvas.first, smallCanvas.first),
    atMost: 12,
  };
  yield {
    name: "Sync one changed small card in that canvas, against its first import",
    ...timeRatio(canvas.changed, canvas.first),
    atMost: 1 / 10,
  };
  for (const [kind, write] of Object.entries(WRITERS)) {
    const { changed, first } = await measureEdit(join(scratch, kind), large, write);
    yield {
      name: `Sync one changed bookmark of 100,000 in ${kind}, against its first import`,
      ...timeRatio(changed, first),
      atMost: 1 / 2,
    };
  }
  yield await measureIcons(join(scratch, "icons"), small);
}

interface Times {
  first: number;
  changed: number;
}

function measureCanvas(folder: string, items: Item[]): Promise<Times> {
  const input = new CanvasBuilder().main(items).card("A-1", []).writeDirectory(
    join(folder, "canvas"),
  );
  return measure(folder, input, (title) => {
    const canvas = new CanvasBuilder().card("A-1", [bookmark(title, "https://card.example/")]);
    const id = "temp-section-A-1";
    Deno.writeTextFileSync(join(input, canvas.pathOf(id)), canvas.sectionJson(id));
  });
}

function measureEdit(folder: string, items: Item[], write: Writer): Promise<Times> {
  const input = join(folder, "bookmarks");
  const bookmarks = [...bookmarksOf(items)];
  ensureDirectory(folder);
  return measure(folder, input, (title) => {
    bookmarks[bookmarks.length >> 1]!.title = title;
    write(input, items);
  });
}

/** Takes turns at a first import and a sync after `retitle` has changed one bookmark. */
async function measure(
  folder: string,
  input: string,
  retitle: (title: string) => void,
): Promise<Times> {
  const store = join(folder, "store");
  const firsts: number[] = [], changes: number[] = [];
  let updated = 0;
  const sync = async (): Promise<void> => {
    updated =
      JSON.parse((await run([...PROGRAM, "sync", input], isolated(store))).stdout).items_updated;
  };
  const timeSyncAfter = async (title: string): Promise<number> => {
    retitle(title);
    await run(["sync", "--file-system", folder]);
    await new Promise((resume) => setTimeout(resume, SETTLING_MS));
    return await milliseconds(sync);
  };
  for (let round = 0; round < ROUNDS; round++) {
    removeTree(store);
    firsts.push(await timeSyncAfter("Reading list"));
    changes.push(await timeSyncAfter("Reading list, revised"));
    if (updated !== 1) throw new Error(`One bookmark changed, and the sync updated ${updated}.`);
  }
  return { first: percentile(firsts, 50), changed: percentile(changes, 50) };
}

async function measureIcons(folder: string, items: Item[]): Promise<Figure> {
  const random = new Random(1);
  const icon = (): string =>
    Uint8Array.from({ length: 1800 }, () => random.integer(0, 255)).toBase64();
  const input = join(folder, "icons.html");
  ensureDirectory(folder);
  Deno.writeTextFileSync(
    input,
    bookmarkHtml(items).replaceAll("<A ", () => `<A ICON="data:image/png;base64,${icon()}" `),
  );
  const megabytes = Math.round(Deno.statSync(input).size / 1e6);
  return {
    name: `Peak memory to import a ${megabytes} MB export full of icons`,
    value: await peakMegabytes([...PROGRAM, "sync", input], isolated(folder)),
    unit: " MB",
    atMost: 400,
  };
}
