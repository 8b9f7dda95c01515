import { join } from "node:path";
import { listDirectory } from "../../src/base/storage/files.ts";
import { Random } from "../../tests/support/random.ts";
import { article, html, Sites } from "../../tests/support/sites.ts";
import { Lexicon, zipf } from "../corpus/lexicon.ts";
import { type BenchOptions, type Figure, formatTime, run, timeRatio } from "../measure.ts";
import { loopbackLibrary } from "../saving/library.ts";

const HOSTS = 200;
const [FEW, MANY] = [1000, 10_000];

/** Whole processes of `save` on invented articles. A host is asked once a second, as always. */
export default async function* ({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const random = new Random(1);
  const lexicon = new Lexicon(random);
  const pages = Array.from({ length: MANY }, () => inventArticle(random, lexicon));
  await using sites = new Sites();
  const serve = ({ url }: Request): Response => {
    const page = pages[Number(url.split("/").at(-1))];
    return page ? html(page) : html("Not found", 404);
  };
  const origins = Array.from({ length: HOSTS }, () => sites.add({ "*": serve }));
  const urls = pages.map((_page, at) => `${origins[at % HOSTS]}/posts/${at}`);

  const few = await (await loopbackLibrary(join(scratch, "few"), urls.slice(0, FEW))).save();
  const library = await loopbackLibrary(join(scratch, "many"), urls);
  const diskBefore = await diskBytes(library.data);
  const many = await library.save();
  const { seconds, cpuSeconds, megabytes } = many.usage;
  yield { name: "Pages saved of 10,000", value: many.saved, unit: "", atLeast: MANY };
  yield {
    name: "10,000 pages on 200 hosts, against 1,000",
    ...timeRatio(seconds * 1000, few.usage.seconds * 1000),
    atMost: 12,
  };
  yield { name: "… in CPU time", ...timeRatio(cpuSeconds * 1000, few.usage.cpuSeconds * 1000) };
  yield {
    name: "Cores kept busy",
    value: cpuSeconds / seconds,
    unit: "",
    atLeast: 1.5,
    detail: `${formatTime(cpuSeconds * 1000 / MANY)} of CPU a page`,
  };
  yield { name: "Peak memory", value: megabytes, unit: " MB", atMost: 1024 };

  const disk = await diskBytes(library.data) - diskBefore;
  const texts = join(library.archive, "pages");
  const text = listDirectory(texts)
    .reduce((sum, { name }) => sum + Deno.statSync(join(texts, name)).size, 0);
  yield {
    name: "Disk blocks used, with the index, against the saved text",
    value: disk / text,
    unit: "×",
    atMost: 2,
    detail: `${Math.round(disk / 2 ** 20)} MB / ${Math.round(text / 2 ** 20)} MB`,
  };

  const visits = sites.visits.length;
  const again = await library.save();
  yield {
    name: "Requests of a second run",
    value: sites.visits.length - visits,
    unit: "",
    atMost: 0,
    detail: formatTime(again.usage.seconds * 1000),
  };
}

/** From 2,000 to 18,000 characters, since real pages have about 10,000. A fifth are Chinese. */
function inventArticle(random: Random, { english, chinese }: Lexicon): string {
  const [words, space, stop] = random.chance(0.2) ? [chinese, "", "。"] : [english, " ", ". "];
  const phrase = (length: number): string =>
    Array.from({ length }, () => zipf(random, words)).join(space);
  const length = random.integer(2000, 18_000);
  let body = "";
  while (body.length < length) {
    if (random.chance(0.2)) body += `<h2>${phrase(4)}</h2>`;
    body += `<p>${Array.from({ length: 4 }, () => phrase(15) + stop).join("")}</p>`;
  }
  return article(phrase(6), body);
}

async function diskBytes(folder: string): Promise<number> {
  return parseInt((await run(["du", "-sk", folder])).stdout) * 1024;
}
