import assert from "node:assert/strict";
import { zipSync } from "fflate";
import {
  bookmark,
  CanvasBuilder,
  exampleCanvas,
  folder,
  manyBookmarks,
} from "../../support/canvas.ts";
import { hashesUnder } from "../../support/files.ts";
import { until } from "../../support/until.ts";
import { changesOf, Library } from "../library.ts";

const link = (name, options) => bookmark(name, `https://links.example/${name}`, options);
const GARDEN = "temp-section-B-1";

Deno.test("a folder and a ZIP of one canvas give the same source, and are only read", async () => {
  await using box = new Library();
  const directory = box.writeCanvas("canvas", exampleCanvas());
  const before = hashesUnder(directory);
  const first = await box.sync(directory);
  const zipped = await box.sync(exampleCanvas().writeZip(box.path("a.zip")), { source_id: "zip" });

  assert.deepEqual(first.counts, {
    bookmarks: 8,
    unique_urls: 6,
    folders: 4,
    sections: 5,
    nodes: 9,
    edges: 4,
  });
  assert.deepEqual([first.input_kind, zipped.input_kind], ["directory", "zip"]);
  assert.deepEqual(box.content("zip"), box.content());
  assert.deepEqual(hashesUnder(directory), before);
  assert.deepEqual(hashesUnder(first.snapshot_path), before);

  const again = await box.sync(directory);
  assert.deepEqual([changesOf(again), again.changed_files], [[0, 0, 0], []]);
  assert.deepEqual(again.skipped_files, first.changed_files);
  assert.equal(again.version_id, first.version_id);
});

Deno.test("a supplied card replaces its section, and only what differs is counted", async () => {
  await using box = new Library();
  const canvas = (items) => new CanvasBuilder().main([link("main")]).card("A-1", items);
  await box.sync(box.writeCanvas("c", canvas([link("a"), link("b"), link("c")])));
  const next = canvas([link("new"), link("a"), link("c", { note: "Read" })]);
  const result = await box.sync(box.writeCanvas("c", next));
  assert.deepEqual(changesOf(result), [1, 1, 1]);
  assert.deepEqual(result.changed_files, [next.pathOf("temp-section-A-1")]);
  assert.deepEqual(await box.titles(), ["main", "new", "a", "c"]);
});

for (const [when, restMs] of [["at once", 0], ["seconds later", 1100]]) {
  Deno.test(`an edit that keeps a file's size and time is seen, made ${when}`, async () => {
    await using box = new Library();
    const canvas = new CanvasBuilder().main([link("old")]);
    // Deno gives the time of a change of status in whole seconds, so start early in one.
    await until(() => Date.now() % 1000 < 300);
    const path = `${box.writeCanvas("c", canvas)}/${canvas.pathOf("permanent-section")}`;
    const { mtime, ctime } = Deno.statSync(path);
    await until(() => Date.now() > ctime.getTime() + restMs);
    await box.sync(box.path("c"));
    Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace('"old"', '"new"'));
    Deno.utimeSync(path, mtime, mtime);
    await box.sync(box.path("c"));
    assert.deepEqual(await box.titles(), ["new"]);
  });
}

Deno.test("a live file is followed though every copy of it bears the same date", async () => {
  await using box = new Library();
  const unpack = (name) => {
    const path = box.write("links.md", `[${name}](https://links.example/)`);
    Deno.utimeSync(path, 1e9, 1e9);
    return path;
  };
  await until(() => Date.now() % 1000 < 300);
  await box.sync(unpack("old"), { mode: "live" });
  unpack("new");
  assert.deepEqual(await box.titles(), ["new"]);
});

Deno.test("inserting or moving one bookmark leaves the other rows as they are", async () => {
  await using box = new Library();
  const items = manyBookmarks(500);
  const sync = () => box.sync(box.writeCanvas("c", new CanvasBuilder().main(items)));
  const rows = () => box.rows("SELECT * FROM items").map((row) => JSON.stringify(row));
  await sync();
  const before = new Set(rows());
  items[0].children.unshift(link("first"));
  items[1].children.push(items[1].children.shift());
  await sync();
  assert.equal(rows().filter((row) => !before.has(row)).length, 2);
});

Deno.test("a renamed folder takes its bookmarks along in search", async () => {
  await using box = new Library();
  const canvas = (name) =>
    new CanvasBuilder().main([folder(name, [folder("In", [link("a")])], { id: "f" })]);
  await box.sync(box.writeCanvas("c", canvas("Orchard")));
  await box.sync(box.writeCanvas("c", canvas("Vineyard")));
  assert.deepEqual(await box.titles({ query: "orchard" }), []);
  const { results } = await box.search({ query: "vineyard" });
  assert.deepEqual(results.map((row) => row.folder_path), [["Vineyard", "In"]]);
});

Deno.test("an absent card is retained under partial and removed under complete", async () => {
  await using box = new Library();
  const both = new CanvasBuilder().main([link("a")]).card("A-1", [link("b")]);
  const path = both.pathOf("temp-section-A-1");
  await box.sync(box.writeCanvas("c", both));
  box.writeCanvas("c", new CanvasBuilder().main([link("a")]));

  const partial = await box.sync(box.path("c"));
  assert.deepEqual([partial.retained_missing_files, partial.removed_files], [[path], []]);
  assert.match(partial.warnings.join(), /lacks 1 node of the earlier layout: temp-section-A-1/);
  assert(path in hashesUnder(partial.snapshot_path));
  assert.deepEqual((await box.status()).source.retained_missing_files, [path]);

  const complete = await box.sync(box.path("c"), { completeness: "complete" });
  assert.deepEqual([complete.retained_missing_files, complete.removed_files], [[], [path]]);
  assert.deepEqual(await box.titles(), ["a"]);
});

Deno.test("an export in another language updates the same sections", async () => {
  await using box = new Library();
  await box.sync(box.writeCanvas("en", exampleCanvas()));
  const result = await box.sync(
    box.writeCanvas("zh", exampleCanvas({ language: "zh", root: "画布" })),
  );
  assert.deepEqual([changesOf(result), result.retained_missing_files, result.warnings], [
    [0, 0, 0],
    [],
    [],
  ]);
  await box.sync(box.path("zh"), { source_id: "fresh" });
  assert.deepEqual(box.content(), box.content("fresh"));
});

Deno.test("a single card updates the file known for its ID, whatever its download name", async () => {
  await using box = new Library();
  const canvas = exampleCanvas();
  await box.sync(box.writeCanvas("c", canvas), { completeness: "complete" });
  const json = new CanvasBuilder().card("B-1", [link("beans")]).sectionJson(GARDEN);
  const bare = box.write("download (3).json", json);
  const zipped = box.write("card.zip", zipSync({ "x.json": new TextEncoder().encode(json) }));

  const result = await box.sync(bare);
  assert.deepEqual([result.input_kind, result.completeness], ["section", "partial"]);
  assert.deepEqual(result.changed_files, [canvas.pathOf(GARDEN)]);
  assert.deepEqual([result.counts.sections, result.counts.nodes, result.warnings], [5, 9, []]);
  for (const path of [bare, zipped]) {
    await box.refuses(path, { completeness: "complete" }, /single card/);
  }
});

Deno.test("two cards downloaded under one name are both kept", async () => {
  await using box = new Library();
  for (const label of ["A-1", "A-2"]) {
    const card = new CanvasBuilder().card(label, [link(label)]);
    await box.sync(box.write("card.json", card.sectionJson(`temp-section-${label}`)));
  }
  assert.deepEqual(await box.titles(), ["A-1", "A-2"]);
});

Deno.test("a group's layout does not replace the whole one, except under complete", async () => {
  await using box = new Library();
  await box.sync(box.writeCanvas("c", exampleCanvas()));
  const group = new CanvasBuilder({ root: "group" }).card("B-1", [link("beans")]).writeZip(
    box.path("g.zip"),
  );
  const partial = await box.sync(group);
  assert.equal(partial.counts.nodes, 9);
  assert.match(partial.warnings[0], /group\.canvas lacks the main card.*earlier layout stays/);
  assert.equal((await box.sync(group, { completeness: "complete" })).counts.nodes, 1);
});

Deno.test("a retained layout and copy stay bound to a renamed section, also once recovered", async () => {
  await using box = new Library();
  await box.sync(box.writeCanvas("c", exampleCanvas()));
  const renamed = new CanvasBuilder({ language: "zh" }).main([link("a")]);
  box.writeCanvas("later", renamed);
  Deno.removeSync(box.path("later/bookmark-canvas.canvas"));
  const { warnings, snapshot_path } = await box.sync(box.path("later"));

  assert.equal(warnings.filter((warning) => /stays bound to 永久栏目/.test(warning)).length, 2);
  assert.deepEqual(await box.titles({ section: "B" }), ["a"]);
  await box.sync(snapshot_path, { source_id: "recovered", completeness: "complete" });
  assert.deepEqual(box.content("recovered"), box.content());
});

Deno.test("a pointer at an absent section warns or fails, and a later sync resolves it", async () => {
  await using box = new Library();
  const canvas = exampleCanvas();
  const headless = box.writeCanvas("c", canvas, { without: ["permanent-section"] });
  await box.refuses(headless, { completeness: "complete" }, /points at .*A-Permanent.*absent/);

  const { warnings, counts, snapshot_path } = await box.sync(headless);
  assert.deepEqual([warnings.length, counts.bookmarks], [2, 4]);
  assert.deepEqual(await box.titles({ section: "B" }), []);
  await box.sync(snapshot_path, { source_id: "recovered", completeness: "complete" });
  assert.deepEqual(box.content("recovered"), box.content());

  const resolved = await box.sync(box.write("main.json", canvas.sectionJson("permanent-section")));
  assert.deepEqual(resolved.warnings, []);
  assert.equal((await box.titles({ section: "B" })).length, 4);
});

Deno.test("one item ID may occur in two sections", async () => {
  await using box = new Library();
  const item = link("a", { id: "same" });
  const canvas = new CanvasBuilder().card("A-1", [item]).card("A-2", [item]);
  const { counts } = await box.sync(box.writeCanvas("c", canvas));
  assert.deepEqual([counts.bookmarks, counts.unique_urls], [2, 1]);
});

Deno.test("a result about hundreds of cards still fits an agent's page", async () => {
  await using box = new Library();
  const canvas = new CanvasBuilder();
  for (let at = 0; at < 300; at++) {
    canvas.card(`A-${at}`, [], { title: "A long title ".repeat(10), at: null });
  }
  const server = await box.mcp();
  const synced = await server.call("sync_package", {
    package_path: canvas.writeZip(box.path("c.zip")),
  });
  assert.equal(synced.changed_files.length + synced.omitted.changed_files, 301);
  for (const result of [synced, await server.call("index_status")]) {
    assert(JSON.stringify(result).length < 28_000);
  }
});
