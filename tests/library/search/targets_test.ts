import assert from "node:assert/strict";
import { inventCorpus } from "../../../bench/corpus.ts";
import { jsonBytes } from "../../../src/base/results/paging.ts";
import { fold } from "../../../src/base/text/fold.ts";
import { bookmarksWithUrl, selectBookmarks } from "../../../src/library/search/bookmarks.ts";
import { readIndex } from "../../../src/library/sources/store.ts";
import { SAMPLES, sampleTest } from "../../support/program.ts";
import { Random } from "../../support/random.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { libraryOf, titled } from "./support.ts";

const AWKWARD = [
  ...titled("100% of a_b", "c++x abc++ C# page#top", "Straße ǅ ﬁne İ", "𠮷野家 🦀🦀 👩‍💻", "a*b?[c]"),
  { title: "Long", url: `data:text/plain,${"x".repeat(3000)}needle,末尾` },
  { title: "Encoded", url: "https://h.test/%E7%8C%AB%20food" },
];

/** Each bookmark with the texts that a target is sought in. */
function fieldsIn(items, path = []) {
  return items.flatMap(({ title, url, note = "", tags = [], children }) =>
    children
      ? fieldsIn(children, [...path, title])
      : [{ url, fields: [title, url, note, path.join(" / "), ...tags.map(({ text }) => text)] }]
  );
}

Deno.test("targets give exactly what a naive folded substring scan gives", async () => {
  await using box = new Sandbox();
  const items = [...inventCorpus(500, { seed: 7 }), ...AWKWARD];
  const { search } = await libraryOf(box, items);
  const bookmarks = fieldsIn(items).map((row) => ({ ...row, folded: row.fields.map(fold) }));
  const random = new Random(11);
  const drawn = Array.from({ length: 1200 }, () => {
    const { fields } = random.pick(
      random.chance(0.3) ? bookmarks.slice(-AWKWARD.length) : bookmarks,
    );
    // Cut from the fields joined, so that some targets span two of them and must find nothing.
    const characters = [...fields.join(random.pick(["", " ", "\x1f"]))];
    const start = random.integer(0, characters.length - 1);
    const target = characters.slice(start, start + random.integer(1, 12)).join("");
    return random.pick([target, target.toUpperCase(), target.normalize("NFD")]);
  });
  for (
    const target of [...drawn, "needle", "末尾", "猫", "%", "_", "*"].filter((text) => text.trim())
  ) {
    const sought = fold(target);
    const expected = bookmarks.filter(({ folded }) => folded.some((text) => text.includes(sought)));
    const [{ total, results }] = (await search({ targets: [target], limit: 5 })).targets;
    assert.equal(total, expected.length, JSON.stringify(target));
    assert.deepEqual(results.map(({ url }) => url), expected.slice(0, 5).map(({ url }) => url));
  }
});

Deno.test("each target is counted and paged on its own; repeats collapse; the total is the union", async () => {
  await using box = new Sandbox();
  const { search } = await libraryOf(box, titled("red", "red blue", "blue", "reddish"));
  const { total, targets } = await search({
    targets: ["red", "RED", { target: "blue", offset: 1 }, "green"],
    limit: 2,
  });
  assert.equal(total, 4);
  assert.deepEqual(
    targets.map((
      list,
    ) => [list.target, list.total, list.results.map((row) => row.title), list.next_offset]),
    [["red", 3, ["red", "red blue"], 2], ["blue", 2, ["blue"], null], ["green", 0, [], null]],
  );
});

Deno.test("a hundred targets, or one huge bookmark, still fit an agent's page", async () => {
  await using box = new Sandbox();
  const huge = { title: "Huge", url: `data:,${"z".repeat(100_000)}` };
  await libraryOf(box, [...inventCorpus(1000), huge]);
  const { call } = await box.mcp();
  const many = await call("search_bookmarks", {
    targets: Array.from({ length: 100 }, (_, at) => `${at}`),
  });
  assert(jsonBytes(many) <= 28_000);
  for (const { total, results, next_offset } of many.targets) {
    assert.equal(next_offset, results.length < total ? results.length : null);
  }
  const one = await call("search_bookmarks", { query: "huge" });
  assert(jsonBytes(one) <= 28_000);
  assert.equal(one.results[0].clipped, true);
  assert.equal((await box.json(["find", "huge"])).results[0].url, huge.url);
});

Deno.test("other areas get all of a selection, and the bookmarks of one page", async () => {
  await using box = new Sandbox();
  const urls = [
    "https://Example.com:443/a?b=1#part",
    "https://example.com/a?b=1",
    "https://example.com/A?b=1",
    "https://bücher.example",
    "javascript:go()",
  ];
  const many = titled(...Array(1500).fill("filler"));
  const { context } = await libraryOf(box, [...urls.map((url) => ({ title: "x", url })), ...many]);
  readIndex(context, (index) => {
    const filedAs = (url) => bookmarksWithUrl(index, url).map((bookmark) => bookmark.url);
    assert.deepEqual(filedAs("https://example.com/a?b=1#other"), urls.slice(0, 2));
    assert.deepEqual(filedAs("https://xn--bcher-kva.example/"), [urls[3]]);
    assert.deepEqual(filedAs("javascript:go()"), [urls[4]]);
    assert.equal(selectBookmarks(index, { targets: ["filler", "fill", "go()"] }).length, 1501);
  });
});

sampleTest("every real canvas export gives its expected query hits and group counts", async () => {
  await using box = new Sandbox();
  const { call } = await box.mcp();
  const { samples } = JSON.parse(Deno.readTextFileSync(`${SAMPLES}/canvas/expected.json`));
  const withQueries = Object.entries(samples)
    .filter(([name, { queries }]) => queries && /\.zip$|^card-.*\.json$/.test(name));
  assert(withQueries.length >= 10);
  for (const [source_id, { queries, groups = [] }] of withQueries) {
    await call("sync_package", { package_path: `${SAMPLES}/canvas/${source_id}`, source_id });
    for (const { q, hits } of queries) {
      const { total } = await call("search_bookmarks", { source_id, targets: [q] });
      assert.equal(total, hits, `${source_id}: ${q}`);
    }
    for (const { id, bookmarks } of groups) {
      const { total } = await call("search_bookmarks", { source_id, group_id: id });
      assert.equal(total, bookmarks, `${source_id}: ${id}`);
    }
  }
});

Deno.test("each target and their union also count distinct URLs", async () => {
  await using box = new Sandbox();
  const filed = [["red", "a"], ["red", "a"], ["red", "A"], ["blue", "a"], ["blue", "b"]];
  const { search } = await libraryOf(
    box,
    filed.map(([title, path]) => ({ title, url: `https://h.test/${path}` })),
  );
  const result = await search({ targets: ["red", "blue", "green"], limit: 1 });
  assert.deepEqual(
    [result, ...result.targets].map(({ total, unique_urls }) => [total, unique_urls]),
    [[5, 3], [3, 2], [2, 2], [0, 0]],
  );
});
