import assert from "node:assert/strict";
import { breaksIn, shapeOf } from "./shapes.ts";

const recorded = shapeOf({ total: 2, next: null, rows: [{ title: "A" }, { title: "B", n: 1 }] });
const breaks = (result) => breaksIn(shapeOf(result), recorded);

Deno.test("a field that is added or filled in is no break", () => {
  assert.deepEqual(breaks({ total: 1, next: 5, more: true, rows: [{ title: "", n: 0 }] }), []);
});

Deno.test("a field that is lost or retyped is a break, at any depth", () => {
  assert.deepEqual(breaks({ total: "2", rows: [{ title: "A" }, { title: null }] }), [
    "$.next is lost",
    "$.rows[].n is lost",
    "$.rows[].title was string, and is null|string",
    "$.total was number, and is string",
  ]);
});
