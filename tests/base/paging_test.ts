import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fitTexts, jsonBytes, pageOf, pageOfText } from "../../src/base/results/paging.ts";

const anyText = fc.string({ unit: "grapheme", maxLength: 200 });

Deno.test("following next_offset gives every row once, however small the pages", async () => {
  await fc.assert(
    fc.property(
      fc.array(anyText),
      fc.integer({ min: 1, max: 5 }),
      fc.nat(300),
      (all, limit, bytes) => {
        const seen = [];
        for (let offset = 0; offset !== null;) {
          const page = pageOf(all, { offset, limit }, bytes);
          assert(page.rows.length <= 1 || jsonBytes(page.rows) <= bytes + 1);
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
    fc.property(anyText, fc.integer({ min: 1, max: 50 }), fc.nat(60), (whole, limit, bytes) => {
      let joined = "";
      for (let offset = 0; offset !== null;) {
        const page = pageOfText(whole, { offset, limit }, bytes);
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
