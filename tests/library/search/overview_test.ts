import assert from "node:assert/strict";
import { Sandbox } from "../../support/sandbox.ts";
import { libraryOf, titled } from "./support.ts";

const page = (url, year, ...tags) => ({
  title: "A page",
  url,
  addedAt: year && Date.UTC(year, 5),
  tags: tags.map((text) => ({ text })),
});

const ITEMS = [
  {
    title: "Work",
    children: [
      page("https://www.a.test/1", 2020, "web"),
      {
        title: "Deep",
        children: [page("https://a.test/2", 2018, "web", "db"), page("https://b.test/", 2020)],
      },
    ],
  },
  { title: "Empty", children: [] },
  page("https://b.test/"),
  page("javascript:go()"),
];

const listed = (rows) =>
  rows.map((row) => `${row.path ?? row.tag ?? row.site ?? row.year} ${row.bookmarks}`);

Deno.test("the overview counts folders at any depth, tags, sites and years", async () => {
  await using box = new Sandbox();
  await libraryOf(box, ITEMS);
  const { counts, folders, tags, sites, years } = await box.json(["overview"]);
  assert.deepEqual(counts, {
    bookmarks: 5,
    unique_urls: 4,
    folders: 3,
    tags: 2,
    sites: 2,
    undated: 2,
  });
  assert.deepEqual(listed(folders), ["Work 3", "Work,Deep 2", "Empty 0"]);
  assert.deepEqual(listed(tags), ["web 2", "db 1"]);
  assert.deepEqual(listed(sites), ["a.test 2", "b.test 2"]);
  assert.deepEqual(listed(years), ["2018 1", "2020 2"]);

  const inside = await box.json(["overview", "--folder", folders[0].folder_id, "--limit", "1"]);
  assert.equal(inside.counts.bookmarks, 3);
  assert.deepEqual(listed(inside.folders), ["Work,Deep 2"]);
  assert.deepEqual(listed(inside.years), ["2020 2"]);
});

Deno.test("the overview of several sources names them, and draws bars for people", async () => {
  await using box = new Sandbox();
  await libraryOf(box, ITEMS, "first");
  await libraryOf(box, titled("x"), "second");
  assert.deepEqual((await box.json(["overview"])).sources, [
    { source_id: "first", bookmarks: 5 },
    { source_id: "second", bookmarks: 1 },
  ]);
  const { text } = await box.terminal(["overview", "first"]);
  assert.match(text, /^5 bookmarks \(4 distinct\) · 3 folders/);
  assert.match(text, /2 {2}█{8}░{4} {2}Work \/ Deep/);
});
