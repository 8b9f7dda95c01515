import assert from "node:assert/strict";
import { recordsOf, RELEASES } from "./releases.ts";
import { breaksIn } from "./shapes.ts";
import { takeTour, unvisited } from "./tour/tour.ts";

Deno.test("every tool and command answers as each release did", async ({ step }) => {
  const current = await takeTour();
  assert.notEqual(RELEASES.length, 0);
  for (const release of RELEASES) {
    const { offered, visits } = JSON.parse(Deno.readTextFileSync(recordsOf(release).results));

    await step(`all that ${release} offered is used`, () => {
      assert.deepEqual(unvisited(offered, current), []);
    });

    await step(`no outcome of ${release} has changed, and no field is lost or retyped`, () => {
      const breaks = Object.entries(visits).flatMap(([name, { outcome, fields }]) => {
        const now = current[name];
        if (now?.outcome !== outcome) return [`${name}: was ${outcome}, and is ${now?.outcome}`];
        return breaksIn(now.fields, fields).map((found) => `${name}: ${found}`);
      });
      assert.deepEqual(breaks, []);
    });
  }
});
