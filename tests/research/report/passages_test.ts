import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Outline } from "../../../src/research/report/outline.ts";
import { Passages } from "../../../src/research/report/passages.ts";
import { ReportDataBuilder } from "./invented.ts";

/** The passages of a task that quotes each of `pages`, given as [text, quotes]. */
function passagesOf(pages) {
  const task = new ReportDataBuilder();
  pages.forEach(([text, quotes], at) => {
    const source = task.page(`https://a.example/${at}`, "A page", text);
    for (const quote of quotes) task.claim("q1", "So it says.", [[source, quote]]);
  });
  return new Passages(new Outline(task.build()));
}

const shownText = (view) => view.passages.map((passage) => passage.text ?? "").join("");

Deno.test("however quotes overlap, each is marked whole in a faithful copy of the text", async () => {
  const cuts = fc.array(fc.tuple(fc.nat(39), fc.integer({ min: 1, max: 15 })), { minLength: 1 });
  const texts = fc.string({ unit: fc.constantFrom("a", "b", "茶", "\n"), minLength: 40 });
  await fc.assert(
    fc.property(texts, cuts, (text, cuts) => {
      const quotes = cuts.map(([start, length]) => text.slice(start, start + length));
      const passages = passagesOf([[text, quotes]]);
      for (const view of passages.views) assert.equal(shownText(view), text);
      for (const quote of quotes) {
        const anchor = passages.anchorOf({ source_id: "s1", quote });
        const marks = passages.views.flatMap((view) => view.passages)
          .filter((passage) => passage.anchor === anchor);
        assert.deepEqual(marks.map((mark) => mark.text), [quote]);
      }
    }),
    { seed: 6, numRuns: 200 },
  );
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
    const omitted = view.passages.reduce((sum, passage) => sum + (passage.characters ?? 0), 0);
    assert(shown.includes(`🌱!near [quote ${at}] near!🌱`) && shown.isWellFormed());
    assert.equal([...shown].length + omitted, [...long(at)].length);
  }
});

Deno.test("a quote whose text is gone has no place", () => {
  const passages = passagesOf([[null, ["Once here."]]]);
  assert.deepEqual(passages.views, []);
  assert.equal(passages.anchorOf({ source_id: "s1", quote: "Once here." }), undefined);
});
