import assert from "node:assert/strict";
import { Database } from "../../../src/base/storage/sqlite.ts";
import { savePages, urlOf } from "../../pages/support.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { writeTinyModel } from "./tiny_model.ts";

const TITLES = [
  "Dog care",
  "Hound handbook",
  "Sourdough primer",
  "Sourdough feeding",
  "Canoe guide",
  "Comet",
  "Storm",
];
const STORE = "data/stores/vectors.sqlite3";

function write(box, titles) {
  const links = titles.map((title, at) => `<DT><A HREF="${urlOf(at)}">${title}</A>`);
  return box.write("marks.html", `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>${links.join("\n")}</DL>`);
}

const sync = (box, titles) => box.json(["sync", write(box, titles), "--source-id", "marks"]);
const listed = ({ results }) =>
  results.map(({ title, match }) => match ? `${title} (${match})` : title);

function countVectors(box) {
  using store = new Database(box.path(STORE));
  const count = store.value("SELECT count(*) FROM vectors");
  assert(store.formatVersion > 0);
  return count;
}

async function embedded(box, titles = TITLES) {
  await sync(box, titles);
  return await box.json(["embed", "--model", writeTinyModel(box)]);
}

Deno.test("after `embed`, an agent finds by meaning, in either language", async ({ step }) => {
  await using box = new Sandbox();
  savePages(box, { 6: "Boat ship canoe boat ship", 5: "Planet star drizzle" });
  const { bookmarks, pages, embedded: count } = await embedded(box);
  assert.deepEqual([bookmarks, pages, count], [7, 2, 9]);
  const server = await box.mcp();
  const search = (args) => server.call("search_bookmarks", args);

  await step("a query that shares no word with the title", async () => {
    for (const query of ["puppy keeping", "养狗"]) {
      const { results: [best] } = await search({ query });
      assert.deepEqual([best.title, best.match, best.similarity], ["Dog care", "meaning", 1]);
    }
    assert.deepEqual(listed(await search({ query: "puppy keeping", in: "words" })), []);
  });

  await step("full matches, near spellings and phrases go by words", async () => {
    assert.deepEqual(listed(await search({ query: "dog" })), ["Dog care"]);
    assert.deepEqual(listed(await search({ query: "handbok" })), ["Hound handbook"]);
    assert.deepEqual(listed(await search({ query: '"puppy keeping"' })), []);
    assert.equal((await search({ targets: ["puppy"] })).total, 0);
  });

  await step("`in: meaning` asks for it alone, with filters and paging", async () => {
    const both = ["Hound handbook (meaning)", "Dog care (meaning)"];
    assert.deepEqual(listed(await search({ query: "dog", in: "meaning" })), both);
    const second = await search({ query: "dog", in: "meaning", offset: 1 });
    assert.deepEqual([second.total, listed(second)], [2, both.slice(1)]);
    assert.deepEqual(listed(await search({ query: "dog -care", in: "meaning" })), both.slice(0, 1));
    assert.equal((await search({ query: "puppy", site: "elsewhere.example" })).total, 0);
  });

  await step("a bookmark also means what its saved page opens with", async () => {
    assert(listed(await search({ query: "船" })).includes("Storm (meaning)"));
  });

  await step("`search_passages` adds pages, and counts by words alone", async () => {
    const found = await server.call("search_passages", { queries: ["船"] });
    assert.equal(found.total, 0);
    assert.deepEqual(
      found.pages.map(({ url, match, passages }) => [url, match, passages[0].text]),
      [[urlOf(6), "meaning", "Boat ship canoe boat ship"]],
    );
    const byWords = await server.call("search_passages", { queries: ["canoe"] });
    assert.deepEqual([byWords.total, byWords.pages.map(({ match }) => match)], [1, [undefined]]);
    assert.deepEqual(
      (await server.call("search_passages", { queries: ["船"], in: "words" })).pages,
      [],
    );
  });

  await step("`like` lists the nearest, without the page itself", async () => {
    const { results } = await search({ like: urlOf(0) });
    assert.deepEqual(results.map(({ title }) => title).sort(), [
      "Hound handbook",
      "Sourdough feeding",
    ]);
    assert.match(
      await server.error("search_bookmarks", { like: urlOf(99) }),
      /No bookmark or saved/,
    );
    assert.match(
      await server.error("search_bookmarks", { like: urlOf(0), query: "a" }),
      /combined/,
    );
  });

  await step("what the agent syncs is embedded by its next search", async () => {
    await server.call("sync_package", { package_path: write(box, [...TITLES, "Rain guide"]) });
    const found = await search({ query: "drizzle handbook", in: "meaning" });
    assert.equal(listed(found)[0], "Rain guide (meaning)");
  });

  await step("a running server notices `embed --off`", async () => {
    await box.json(["embed", "--off"]);
    const found = await search({ query: "puppy keeping" });
    assert.deepEqual([found.total, found.warnings], [0, undefined]);
    assert.match(await server.error("search_bookmarks", { like: urlOf(0) }), /not set up/);
  });
});

Deno.test("meaning leads when words lack most of a query, and not for one long wrong word", async () => {
  await using box = new Sandbox();
  await embedded(box, ["Dog ship", "Hound canoe storm", "Puppy boat rain", "Hound boat storm"]);
  const first = async (query) => (await box.json(["find", query])).results[0].title;
  assert.equal(await first("dog ship drizzle"), "Dog ship");
  assert.notEqual(await first("狗 ship drizzle"), "Dog ship");
});

Deno.test("nonsense finds nothing, though titles that the model cannot read lie near it", async () => {
  await using box = new Sandbox();
  await embedded(box, ["Zyx wvu dog", "Comet"]);
  assert.deepEqual(listed(await box.json(["find", "qqqq", "jjjj"])), []);
});

Deno.test("topics take in every bookmark, and are named by their titles' words", async () => {
  await using box = new Sandbox();
  const titles = [
    "Dog",
    "Dog hound",
    "Puppy dog",
    "Dog",
    "Dog puppy",
    "Bread",
    "Bread loaf",
    "Bread",
  ];
  await embedded(box, titles);
  const { topics } = await box.json(["overview", "--topics"]);
  assert.deepEqual(topics.map(({ name, bookmarks }) => [name, bookmarks]), [["dog, puppy", 5], [
    "bread",
    3,
  ]]);
  assert.deepEqual(topics[1].examples.map(({ title }) => title).sort(), ["Bread", "Bread loaf"]);
  assert.match(
    (await box.terminal(["overview", "--topics"])).text,
    /bread · 3 bookmarks\n {2}Bread/,
  );

  await sync(box, Array(20).fill("Dog"));
  const alike = await box.json(["overview", "--topics"]);
  assert.deepEqual(alike.topics.map(({ name, bookmarks }) => [name, bookmarks]), [["dog", 20]]);
});

Deno.test("the vectors follow `sync`, `save` and `remove`, and `embed` goes on where it was", async () => {
  await using box = new Sandbox();
  await embedded(box);
  await sync(box, [...TITLES, "Rain guide"]);
  assert.equal(countVectors(box), 8);
  const clipping = `---\nsource: ${urlOf(0)}\n---\n${"A puppy needs feeding. ".repeat(30)}`;
  await box.json(["save", "--from", box.write("page.md", clipping)]);
  assert.equal(countVectors(box), 9);

  const store = new Database(box.path(STORE));
  store.run("DELETE FROM vectors WHERE id > 6");
  store[Symbol.dispose]();
  assert.equal((await box.json(["embed"])).embedded, 3);

  await box.json(["remove", "marks"]);
  assert.equal(countVectors(box), 1);
});

Deno.test("a missing or damaged model leaves word search working, with one line", async () => {
  await using box = new Sandbox();
  await embedded(box);
  const assertWordsOnly = async (cause) => {
    const found = await box.json(["find", "dog", "keeping"]);
    assert.deepEqual([listed(found), found.warnings.length], [["Dog care"], 1]);
    assert.match(
      found.warnings[0],
      /^Finding by meaning is off until `bookmark-research embed`.*$/,
    );
    assert.match(found.warnings[0], cause);
  };

  box.write("model/model.safetensors", "cut");
  await assertWordsOnly(/missing or has changed/);
  assert.match((await box.terminal(["find", "puppy"])).text, /Finding by meaning is off/);
  // A full match does not so much as look at the model.
  assert.equal((await box.json(["find", "dog"])).warnings, undefined);
  assert.match(await box.error(["embed"]), /cannot be run: model.safetensors is cut/);
  Deno.removeSync(box.path("model"), { recursive: true });
  await assertWordsOnly(/missing or has changed/);
  const { stores } = JSON.parse((await box.run(["doctor"])).stdout);
  assert.match(stores.find(({ store }) => store === "vectors").detail, /missing or has changed/);
  assert.match(await box.error(["similar", urlOf(0)]), /is off until/);
  const { code, stderr } = await box.run(["sync"]);
  assert.deepEqual([code, /^warning: Finding by meaning is off/.test(stderr)], [0, true]);

  writeTinyModel(box);
  assert.equal((await box.json(["embed"])).embedded, 0);
  box.write(STORE, "no database at all, but long enough to be taken for one".repeat(9));
  await assertWordsOnly(/not a database/);
  assert.equal((await box.json(["embed", "--model", box.path("model")])).embedded, 7);
});

Deno.test("a folder that is no model is refused, and the last model stays", async () => {
  await using box = new Sandbox();
  await embedded(box);
  assert.match(
    await box.error(["embed", "--model", "home"]),
    /has no config.json and no tokenizer/,
  );
  const other = writeTinyModel(box, "other", { model_type: "gpt2" });
  assert.match(await box.error(["embed", "--model", other]), /not a BERT model's.*model_type/s);
  box.write("other/1_Pooling/config.json", { pooling_mode_mean_tokens: false });
  assert.match(await box.error(["embed", "--model", other]), /mean of the tokens/);
  assert.match((await box.terminal(["find", "puppy"])).text, /Dog care\n.*\n *near in meaning/);
});
