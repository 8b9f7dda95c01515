import { join } from "node:path";
import { exists } from "../../src/base/storage/files.ts";
import { Sites } from "../../tests/support/sites.ts";
import { readBySave, readByTrafilatura, type Reading } from "../extraction/readers.ts";
import { PAGES_FOLDER, readSamples, type Sample } from "../extraction/samples.ts";
import { f1Of } from "../extraction/score.ts";
import type { BenchOptions, Figure } from "../measure.ts";

const LEAST_F1 = { english: 0.83, chinese: 0.8 };
const PDFS = { "noembed-sjis.pdf": /^あいうえお$/, "XiaoBiaoSong.pdf": /^目\s*录/ };

/** Real pages, each on a loopback host of its own. Put trafilatura's `python3` on PATH to compare. */
export default async function* ({ scratch }: BenchOptions): AsyncIterable<Figure> {
  if (!exists(PAGES_FOLDER)) return console.log("| No samples beside the checkout | | | |");
  const samples = [...readSamples("english"), ...readSamples("chinese")];
  await using sites = new Sites();
  const pageUrls = samples.map(({ html }) => `${sites.add({ "/page": html })}/page`);
  const pdfUrls = Object.keys(PDFS).map((name) => {
    const file = (): Response => new Response(Deno.readFileSync(join(PAGES_FOLDER, name)));
    return `${sites.add({ "/file": file })}/file`;
  });
  const ours = await readBySave([...pageUrls, ...pdfUrls], scratch);
  const theirs = await readByTrafilatura(samples, scratch);

  function f1(name: string, group: Sample[]): Figure {
    const mean = ({ texts }: Reading): number =>
      group.reduce((sum, one) => sum + f1Of(texts[samples.indexOf(one)]!, one), 0) / group.length;
    const beside = theirs ? `; trafilatura ${mean(theirs).toFixed(3)}` : "";
    return { name, value: mean(ours), unit: "", detail: `${group.length} pages${beside}` };
  }

  for (const [language, pages] of Map.groupBy(samples, ({ language }) => language)) {
    yield { ...f1(`Mean F1, ${language}`, pages), atLeast: LEAST_F1[language] };
    yield f1("… the half that no rule was written from", pages.filter((_, at) => at % 2 === 1));
    for (const [type, group] of Map.groupBy(pages, ({ type }) => type)) {
      yield f1(`… ${type}`, group);
    }
  }
  const read = Object.values(PDFS).filter((text, at) =>
    text.test(ours.texts[samples.length + at]!)
  );
  yield { name: "CJK PDFs read", value: read.length, unit: "", atLeast: pdfUrls.length };
  const clocks = { seconds: "Pages a second", cpuSeconds: "Pages a second of CPU time" };
  for (const clock of ["seconds", "cpuSeconds"] as const) {
    const rate = ({ texts, usage }: Reading): number => texts.length / usage[clock];
    yield {
      name: `${clocks[clock]}, with fetching, saving and indexing`,
      value: rate(ours),
      unit: "",
      detail: theirs
        ? `trafilatura ${rate(theirs).toFixed(1)}, only extracting`
        : "trafilatura is not installed",
    };
  }
}
