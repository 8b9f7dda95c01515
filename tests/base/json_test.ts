import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseJson } from "../../src/base/storage/json.ts";

Deno.test("any valid JSON reads as JSON.parse reads it", async () => {
  await fc.assert(
    fc.property(fc.json({ stringUnit: "binary-ascii" }), (text) => {
      assert.deepEqual(parseJson(text, "a.json"), JSON.parse(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("so does indented JSON with any characters", async () => {
  const values = fc.jsonValue({ stringUnit: "binary" });
  await fc.assert(
    fc.property(values, fc.integer({ min: 0, max: 10 }), (value, indent) => {
      const text = JSON.stringify({ "颜色 é 🎨": [value, "é颜🎨\\é".repeat(999)] }, null, indent);
      assert.deepEqual(parseJson(text, "a.json"), JSON.parse(text));
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a byte order mark is accepted", () => {
  assert.deepEqual(parseJson('\ufeff{"a":"\\\\","b":":"}', "a.json"), { a: "\\", b: ":" });
});

for (
  const [fault, text, message] of [
    [
      "a repeated key",
      '{"a":[{"b":1,\n "b":2}]}',
      /a\.json .* line 2, column 2, the key "b" is repeated/,
    ],
    ["a cut-off file", '{"a":[1,2', /line 1, column 10, .* may be half written/],
    ["a cut-off string", '{"a":"unfinis', /may be half written/],
    ["a trailing comma", '{"a":1,}\n\n\n ', /line 1, column 8, .* Mend it there/],
    ["a number broken over lines", "[1\n    2]", /line 2, column 5/],
    ["a line break in a string", '["a\n    b"]', /line 1, column 2/],
    ["an empty file", " \n", /it is empty/],
    ["endless nesting", "[".repeat(100_000), /nested over 1000 levels/],
  ]
) {
  Deno.test(`${fault} is named, with its place`, () => {
    assert.throws(() => parseJson(text, "a.json"), message);
  });
}

Deno.test("an error never quotes a value", () => {
  assert.throws(() => parseJson('{"EXA_API_KEY": hunter2}', "a.json"), (error) => {
    return /line 1, column 17/.test(error.message) && !error.message.includes("hunter2");
  });
});
