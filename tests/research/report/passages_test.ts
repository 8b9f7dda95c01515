import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Outline } from "../../../src/research/report/outline.ts";
import { elementsOf, plainText } from "../../../src/research/report/rich_text/parse.ts";
import { ReportDataBuilder } from "./invented.ts";

/** The passages of a task that quotes each of `pages`, given as [text, quotes]. */
function passagesOf(pages) {
  const task = new ReportDataBuilder();
  pages.forEach(([text, quotes], at) => {
    const source = task.page(`https://a.example/${at}`, "A page", text);
    for (const quote of quotes) task.claim("q1", "So it says.", [[source, quote]]);
  });
  return new Outline(task.build()).passages;
}

const shownText = (view) => plainText(view.text);
const letters = (text) => text.replace(/\P{L}/gu, "");

Deno.test("however quotes overlap each other and markup, each is marked with all its words", () => {
  const cuts = fc.array(fc.tuple(fc.nat(39), fc.integer({ min: 1, max: 15 })), { minLength: 1 });
  const pieces = ["a", "b ", "茶", "\n", "\n\n", "**", "`", "# ", "- ", "> ", "_", "."];
  const texts = fc.string({ unit: fc.constantFrom(...pieces), minLength: 40 });
  fc.assert(
    fc.property(texts, cuts, (text, cuts) => {
      const quotes = cuts.map(([start, length]) => text.slice(start, start + length))
        .filter((quote) => letters(quote) !== "");
      const passages = passagesOf([[text, quotes]]);
      for (const quote of quotes) {
        const citation = { source_id: "s1", quote };
        const marks = elementsOf(passages.views[0].text).filter(({ kind }) => kind === "mark");
        const [first, ...others] = marks.filter((at) => at.anchor === passages.anchorOf(citation));
        const marked = plainText(marks.filter(({ number }) => number === first.number));
        assert.deepEqual([letters(marked), others], [letters(quote), []]);
        assert.equal(letters(plainText(passages.wordingOf(citation))), letters(quote));
      }
    }),
    { seed: 6, numRuns: 300 },
  );
});

Deno.test("a quote that formatting would hide is shown in the text as it was saved", () => {
  const text = "Read [the **guide**](https://a.example/secret-path/page) first.";
  const { views: [view] } = passagesOf([[text, ["secret-path"]]]);
  assert.equal(shownText(view), text);
  assert.equal(plainText(elementsOf(view.text).filter(({ anchor }) => anchor)), "secret-path");
});

Deno.test("past the allowance long texts keep what is near a quote, and short ones stay whole", () => {
  const long = (at) => `${"🌱".repeat(50_000)}!near [quote ${at}] near!${"🌱".repeat(50_000)}`;
  const short = `${"Short. ".repeat(5000)}The end.`;
  const { views } = passagesOf([
    [short, ["The end."]],
    ...Array.from({ length: 41 }, (_, at) => [long(at), [`[quote ${at}]`]]),
  ]);
  assert.equal(shownText(views[0]), short);
  assert(views.reduce((sum, view) => sum + shownText(view).length, 0) < 4_010_000);
  for (const [at, view] of views.slice(1).entries()) {
    const shown = shownText(view);
    const omitted = view.text.reduce((sum, part) => sum + (part.characters ?? 0), 0);
    assert(shown.includes(`🌱!near [quote ${at}] near!🌱`) && shown.isWellFormed());
    assert.equal([...shown].length + omitted, [...long(at)].length);
  }
});

Deno.test("a quote whose text is gone has no place", () => {
  const passages = passagesOf([[null, ["Once here."]]]);
  assert.deepEqual(passages.views, []);
  assert.equal(passages.anchorOf({ source_id: "s1", quote: "Once here." }), undefined);
});
