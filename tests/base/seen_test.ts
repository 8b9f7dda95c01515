import assert from "node:assert/strict";
import { Seen } from "../../src/base/seen.ts";

Deno.test("a text is new once, before the first repeat and after it", () => {
  const seen = new Seen();
  assert.deepEqual([..."abacbcd"].map((text) => +seen.add(text)), [1, 1, 0, 1, 0, 0, 1]);
});
