import assert from "node:assert/strict";
import { flattenTree } from "../../../src/library/sync/rows.ts";

Deno.test("repeats are numbered, however many other bookmarks lie between them", () => {
  const links = Array.from({ length: 5000 }, (_, at) => ({
    title: "",
    url: `https://links.example/${at}`,
  }));
  const ids = flattenTree([...links, ...links, ...links]).itemIds;
  const firsts = ids.slice(0, links.length);
  assert(firsts.every((id) => /^[0-9a-v]{8}$/.test(id)));
  assert.deepEqual(ids, ["", "-2", "-3"].flatMap((suffix) => firsts.map((id) => id + suffix)));
});
