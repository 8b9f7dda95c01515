import assert from "node:assert/strict";
import * as real from "node:path";
import * as fc from "fast-check";
import * as ours from "../../src/base/storage/path.ts";

Deno.test("the short cuts give what node:path gives", async () => {
  const path = fc.string({
    unit: fc.constantFrom("/", "/a", "b", ".", "/..", "\\", "\n"),
    maxLength: 5,
  });
  await fc.assert(
    fc.asyncProperty(fc.array(path, { minLength: 1, maxLength: 3 }), (parts) => {
      for (const name of ["join", "resolve", "dirname", "isAbsolute"]) {
        assert.equal(ours[name](...parts), real[name](...parts), name);
      }
      assert.equal(ours.basename(parts[0]), real.basename(parts[0]));
      return Promise.resolve();
    }),
    { seed: 1, numRuns: 2000 },
  );
});
