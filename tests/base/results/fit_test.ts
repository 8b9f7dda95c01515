import assert from "node:assert/strict";
import * as fc from "fast-check";
import * as z from "zod";
import { fitRows, fitTextPage, fitTexts, SPARE_BYTES } from "../../../src/base/results/fit.ts";
import { jsonBytes, pageOf, pageOfText } from "../../../src/base/results/paging.ts";
import { callTool } from "../../../src/tools/definition/tool.ts";

const anyText = fc.string({ unit: "grapheme", maxLength: 200 });

Deno.test("following next_offset gives every row once, however small the pages", async () => {
  await fc.assert(
    fc.property(
      fc.array(anyText.map((text) => ({ text: text.slice(0, 40) }))),
      fc.integer({ min: 1, max: 12 }),
      fc.integer({ min: 700, max: 1200 }),
      (all, limit, bytes) => {
        const seen = [];
        for (let offset = 0; offset !== null;) {
          const page = fitRows(pageOf(all, { offset, limit }), { offset, maxBytes: bytes }, [
            "rows",
          ]);
          assert(jsonBytes(page) <= bytes + 4);
          seen.push(...page.rows);
          offset = page.next_offset;
        }
        assert.deepEqual(seen, all);
      },
    ),
    { seed: 2 },
  );
});

Deno.test("pages of a text join up to it and never split a character", async () => {
  await fc.assert(
    fc.property(anyText, fc.integer({ min: 1, max: 50 }), fc.nat(120), (whole, limit, bytes) => {
      let joined = "";
      for (let offset = 0; offset !== null;) {
        const page = fitTextPage(pageOfText(whole, { offset, limit }), { offset, maxBytes: bytes });
        assert(page.text.isWellFormed());
        assert(page.text !== "" || whole === "");
        joined += page.text;
        offset = page.next_offset;
      }
      assert.equal(joined, whole);
    }),
    { seed: 3 },
  );
});

Deno.test("texts are shortened evenly, and a short one stays whole", () => {
  const [long, short, wide] = fitTexts(["a".repeat(900), "brief", "字".repeat(900)], 607);
  assert.equal(short, "brief");
  assert.equal(long.length, 298);
  assert.equal(wide.length, 99);
});

const answering = (result, declared) =>
  callTool({ name: "echo", input: z.object({}), run: () => result, ...declared }, {}, {
    pageBytes: 2000,
  });

Deno.test("no result passes the page, even of a tool that says nothing of how to shorten it", async () => {
  await fc.assert(
    fc.asyncProperty(fc.jsonValue(), fc.nat(400), fc.nat(5000), async (value, count, length) => {
      const text = "长".repeat(length);
      const rows = Array(count).fill({ value, text: text.slice(0, 50) });
      for (const declared of [{}, { paged: ["rows"] }]) {
        const fitted = await answering({ text, rows, inner: { rows } }, declared);
        assert(jsonBytes(fitted) <= 2000 + SPARE_BYTES);
      }
    }),
    { seed: 4, numRuns: 30 },
  );
});

Deno.test("a result says what was cut, and one that cannot be cut is refused", async () => {
  const { files, omitted } = await answering({ files: Array(1000).fill("a.txt") });
  assert.equal(files.length + omitted.files, 1000);
  assert.equal((await answering({ text: "a".repeat(9000) })).truncated, true);
  const wide = Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`key${at}`, at]));
  await assert.rejects(answering(wide), /too large/);
});
