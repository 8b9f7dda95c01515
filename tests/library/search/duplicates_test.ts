import assert from "node:assert/strict";
import { jsonBytes } from "../../../src/base/results/paging.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { libraryOf } from "./support.ts";

const filed = (urls) => urls.map((url) => ({ title: "A page", url }));

const ALIKE = [
  "https://example.com/a?id=1",
  "https://example.com/a?id=1",
  "http://WWW.Example.com/a/?id=1",
  "https://example.com/a?utm_source=x&id=1&fbclid=y",
];
const UNLIKE = [
  "https://example.com/a?id=1#top",
  "https://example.com/a%3Fid=1",
  "https://example.com/A?id=1",
  "https://example.com/a?id=2",
  "https://example.com/a?id=1#/route",
  "https://example.com/a?id=1#!route",
  "https://example.com:8080/a?id=1",
  "ftp://example.com/a?id=1",
];

Deno.test("similar URLs are grouped, and exact ones only when equal", async () => {
  await using box = new Sandbox();
  await libraryOf(box, filed([...UNLIKE, ...ALIKE]));
  const grouped = async (...flags) =>
    (await box.json(["duplicates", ...flags])).groups
      .map(({ key, bookmarks }) => [key, bookmarks.map(({ url }) => url)]);
  assert.deepEqual(await grouped(), [["example.com/a?id=1", ALIKE]]);
  assert.deepEqual(await grouped("--match", "exact"), [[ALIKE[0], ALIKE.slice(0, 2)]]);
  const { text } = await box.terminal(["duplicates"]);
  assert.match(text, /^ 1 A page ×4\n[^]*1 page filed more than once, with 3 extra bookmarks/);
});

Deno.test("escapes, the order of parameters, and short or mobile hosts make no other page", async () => {
  await using box = new Sandbox();
  const alike = [
    ["https://de.m.birds.example/Möwe?b=2&a=1", "https://de.birds.example/M%c3%b6we?a=1&b=2"],
    ["https://youtu.be/Zz9?si=x", "https://m.youtube.com/watch?v=Zz9"],
  ];
  const unlike = [
    "https://m.test/",
    "https://test/",
    "https://h.test/?a=1&a=2",
    "https://h.test/?a=2&a=1",
  ];
  const anchors = ["https://h.test/%E5#one", "https://h.test/%e5#two"];
  await libraryOf(box, filed([...alike.flat(), ...unlike, ...anchors]));
  const grouped = async (...flags) =>
    (await box.json(["duplicates", ...flags])).groups
      .map(({ bookmarks }) => bookmarks.map(({ url }) => url));
  assert.deepEqual(await grouped(), alike);
  assert.deepEqual(await grouped("--match", "page"), alike.toSpliced(1, 0, anchors));
});

Deno.test("groups span sources, come largest first, and fit an agent's page", async () => {
  await using box = new Sandbox();
  await libraryOf(box, filed(["https://a.test/", ...Array(900).fill("https://z.test/")]), "first");
  await libraryOf(box, filed(["https://a.test/"]), "second");
  const { call } = await box.mcp();
  const first = await call("find_duplicates", { limit: 1 });
  assert(jsonBytes(first) <= 28_000);
  assert.deepEqual([first.total, first.groups[0].count, first.next_offset], [2, 900, 1]);
  const { groups: [{ bookmarks }] } = await call("find_duplicates", { offset: 1 });
  assert.deepEqual(bookmarks.map(({ source_id }) => source_id), ["first", "second"]);
  assert.equal((await call("find_duplicates", { source_id: "second" })).total, 0);
});
