import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { bookmarksOf, inventCorpus } from "../../../bench/corpus.ts";
import { bookmarkHtml } from "../../../bench/corpus/files.ts";
import { assignPositions } from "../../../src/library/sync/items/positions.ts";
import { CanvasBuilder } from "../../support/canvas.ts";
import { Random } from "../../support/random.ts";
import { Library } from "../library.ts";

const WORDS = ["rye", "oat", "tide", "咖啡", "C++", "Café"];
const SEEDS = [1, 2, 3, 4, 5, 6];
const SYNCS = 12;

/** Edits trees as a person would. Few words and URLs make repeats common. */
class Editor {
  #made = 0;

  constructor(random) {
    this.random = random;
  }

  edit(trees) {
    const { random } = this;
    const word = () => random.pick(WORDS);
    const put = (item) => {
      const list = random.pick(trees.flatMap(listsOf));
      list.splice(random.integer(0, list.length), 0, item);
    };
    const list = random.pick(trees.flatMap(listsOf));
    const at = random.integer(0, list.length - 1), item = list[at] ?? {};
    const url = () => `https://links.example/${random.integer(1, 15)}`;
    const add = () => put({ id: `i${++this.#made}`, title: word(), url: url() });
    random.pick([
      ...Array(5).fill(add),
      () => put({ id: `i${++this.#made}`, title: word(), children: [] }),
      () => list.splice(at, 1),
      () => list.splice(at, 1).forEach(put),
      () => list.reverse(),
      () => item.title = word(),
      () => item.url &&= url(),
      () => item.note = random.pick([undefined, word()]),
      () =>
        item.tags = random.pick([undefined, [{
          text: word(),
          color: random.pick(["red", "blue"]),
        }]]),
      () => item.addedAt = random.integer(1, 9) * 1e11,
    ])();
  }
}

function withIds(items, prefix) {
  return items.map((item, at) => ({
    ...item,
    id: `${prefix}-${at}`,
    children: item.children && withIds(item.children, `${prefix}-${at}`),
  }));
}

function listsOf(list) {
  return [list, ...list.flatMap(({ children }) => children ? listsOf(children) : [])];
}

/** Holds the source "main" to a first import of the same input, and to the trees behind it. */
async function assertEqualsFreshImport(box, path, trees, source_id) {
  await box.sync(path, { source_id });
  assert.deepEqual(box.content(), box.content(source_id));
  const urls = trees.flatMap((tree) => [...bookmarksOf(tree)].map(({ url }) => url));
  assert.deepEqual((await box.search()).results.map(({ url }) => url), urls);
  assert.equal((await box.status()).counts.unique_urls, new Set(urls).size);
  for (const args of [{ targets: WORDS }, ...WORDS.map((query) => ({ query }))]) {
    const hits = async (source_id) => {
      const result = await box.search({ ...args, source_id });
      return (result.targets ?? [result]).map(({ results }) =>
        results.map((row) => row.item_id).sort()
      );
    };
    assert.deepEqual(await hits("main"), await hits(source_id));
  }
}

for (const seed of SEEDS) {
  Deno.test(`after any edits and syncs a canvas equals a fresh import (seed ${seed})`, async () => {
    await using box = new Library();
    const random = new Random(seed), editor = new Editor(random);
    const main = [], cards = new Map();
    for (let round = 0; round < SYNCS; round++) {
      const label = `A-${random.integer(1, 4)}`;
      if (!cards.delete(label)) cards.set(label, []);
      const labels = [...cards.keys()].sort();
      const trees = [main, ...labels.map((label) => cards.get(label))];
      for (let edits = random.integer(1, 15); edits > 0; edits--) editor.edit(trees);

      const canvas = new CanvasBuilder({ language: random.pick(["en", "en", "zh"]) }).main(main);
      if (random.chance(0.5)) canvas.copy("B");
      for (const label of labels) {
        canvas.card(label, cards.get(label), { title: random.pick(["x", "y"]) });
      }
      if (round > 0 && labels.length > 0 && random.chance(0.4)) {
        await box.sync(
          box.write("card.json", canvas.sectionJson(`temp-section-${random.pick(labels)}`)),
        );
      }
      const path = random.chance(0.5)
        ? box.writeCanvas("c", canvas)
        : canvas.writeZip(box.path("c.zip"));
      if (random.chance(0.3)) await box.sync(path, { completeness: "partial" });
      await box.sync(path, { completeness: "complete" });
      await assertEqualsFreshImport(box, path, trees, `fresh-${round}`);
    }
  });

  Deno.test(`after any edits and syncs a file equals a fresh import (seed ${seed})`, async () => {
    await using box = new Library();
    const random = new Random(seed), editor = new Editor(random);
    const tree = [];
    for (let round = 0; round < SYNCS; round++) {
      for (let edits = random.integer(1, 15); edits > 0; edits--) editor.edit([tree]);
      const whole = [...tree, { title: "Never empty", url: "https://links.example/" }];
      const path = box.write("links.html", bookmarkHtml(whole));
      await box.sync(path);
      await assertEqualsFreshImport(box, path, [whole], `fresh-${round}`);
    }
  });
}

for (const seed of SEEDS.slice(0, 3)) {
  Deno.test(`so does a Chromium profile (seed ${seed})`, async () => {
    await using box = new Library();
    const random = new Random(seed), editor = new Editor(random);
    const tree = withIds(inventCorpus(100, { seed }), "link");
    const node = ({ id, title, url, children }) => ({
      guid: id,
      name: title,
      url,
      children: children?.map(node),
      type: children ? "folder" : "url",
    });
    const IRREGULARITIES = [
      () => ({ ...random.pick([...bookmarksOf(tree)]) }),
      () => ({ id: "no-url", title: "Skipped" }),
      () => ({ title: "No ID", url: "https://links.example/" }),
    ];
    for (let round = 0; round < SYNCS; round++) {
      for (let edits = random.integer(1, 4); edits > 0; edits--) editor.edit([tree]);
      const extra = round % 4 === 2 ? [IRREGULARITIES[round >> 2]()] : [];
      const roots = { other: node({ id: "root", title: "Other", children: [...extra, ...tree] }) };
      const path = dirname(box.write("profile/Bookmarks", JSON.stringify({ roots }, null, 3)));
      const synced = await box.sync(path), source_id = `fresh-${round}`;
      const fresh = await box.sync(path, { source_id });
      assert.deepEqual([synced.counts, synced.skipped.count], [fresh.counts, fresh.skipped.count]);
      assert.deepEqual(box.content(), box.content(source_id));
      if (round === 5) Deno.writeTextFileSync(join(synced.snapshot_path, "bookmarks.json"), "{}");
    }
  });
}

Deno.test("positions ascend, whatever they were", () => {
  const previous = fc.array(fc.oneof(fc.constant(0), fc.nat(40), fc.nat(1e6)), { size: "medium" });
  fc.assert(
    fc.property(
      previous,
      (values) =>
        assignPositions(values).every((position, at, all) =>
          Number.isInteger(position) && position > (all[at - 1] ?? 0)
        ),
    ),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("adding at one spot again and again moves few rows each time", () => {
  let positions = assignPositions(Array(5000).fill(0)), moved = 0;
  for (let added = 0; added < 500; added++) {
    const previous = positions.toSpliced(100 + added, 0, 0);
    positions = assignPositions(previous);
    moved += positions.filter((position, at) => position !== previous[at]).length;
  }
  assert(moved / 500 < 10, `${moved} rows moved`);
});
