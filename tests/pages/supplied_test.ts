import assert from "node:assert/strict";
import { linksOf } from "../../src/pages/store/links.ts";
import { saveSupplied } from "../../src/pages/supplied.ts";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("a supplied text is marked, saved once, and says nothing of its link", async () => {
  await using box = new Sandbox();
  const context = box.context();
  const clip = {
    url: "https://members.example/rye",
    title: "Rye",
    text: "Rye needs a sour dough.",
  };
  assert.deepEqual(saveSupplied(context, [clip, clip]), { saved: 1, unchanged: 1 });
  assert.deepEqual(saveSupplied(context, [clip]), { saved: 0, unchanged: 1 });
  const { pages } = await box.json(["passages", "rye"]);
  assert.deepEqual(pages.map(({ url, caveats }) => [url, caveats]), [
    [clip.url, ["supplied_by_user"]],
  ]);
  assert.deepEqual(linksOf(context, [clip.url]), [undefined]);
});
