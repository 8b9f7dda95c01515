import assert from "node:assert/strict";
import { zipSync } from "fflate";
import { exists } from "../../../src/base/storage/files.ts";
import { callTool } from "../../../src/tools/definition/tool.ts";
import { syncPackageTool } from "../../../src/tools/library/sources.ts";
import {
  bookmark,
  CanvasBuilder,
  exampleCanvas,
  folder,
  manyBookmarks,
} from "../../support/canvas.ts";
import { hashesUnder } from "../../support/files.ts";
import { Library, linksHtml } from "../library.ts";

const link = (name, options) => bookmark(name, `https://links.example/${name}`, options);
const BREAD = exampleCanvas().pathOf("temp-section-A-1");
const COPY = exampleCanvas().pathOf("permanent-section-copy-B");

/** Each spoils the package in `c`, or gives another path. A good change comes with every one. */
const SPOILED = {
  "a truncated card": [/A-1 Bread\.json.*half written/, (box) => {
    box.write(`c/${BREAD}`, Deno.readTextFileSync(box.path("c", BREAD)).slice(0, 200));
  }],
  "a repeated item ID": [/A-9.*repeats the item ID "x"/, (box) => {
    const card = new CanvasBuilder().card("A-9", [link("a", { id: "x" }), link("b", { id: "x" })]);
    box.write(`c/${card.pathOf("temp-section-A-9")}`, card.sectionJson("temp-section-A-9"));
  }],
  "two files of one section": [/Bread\.json and .*twin\.json both hold/, (box) => {
    Deno.copyFileSync(box.path("c", BREAD), box.path("c/Temporary/twin.json"));
  }],
  "a file that now holds another section": [/held the section "temp-section-A-1"/, (box) => {
    box.write(`c/${BREAD}`, new CanvasBuilder().card("A-9", []).sectionJson("temp-section-A-9"));
  }],
  "a copy of itself": [/cycle: Permanent\/B-/, (box) => {
    box.write(`c/${COPY}`, {
      ...JSON.parse(Deno.readTextFileSync(box.path("c", COPY))),
      inheritFrom: COPY,
    });
  }],
  "a second layout": [/several layouts/, (box) => void box.write("c/other.canvas", {})],
  "an empty directory": [/holds no Bookmark Canvas package/, (box) => {
    Deno.mkdirSync(box.path("empty"));
    return box.path("empty");
  }],
  "a vanished directory": [/gone does not exist/, (box) => box.path("gone")],
  "a broken ZIP": [/cut\.zip/, (box) => box.write("cut.zip", exampleCanvas().zip().slice(0, 900))],
  "a path that escapes the ZIP": [
    /\.\.\/a\.canvas/,
    (box) => box.write("escape.zip", zipSync({ "../a.canvas": new Uint8Array(2) })),
  ],
  "a file over the limit": [/huge\.zip.*512 MiB/, (box) => {
    Deno.truncateSync(box.write("huge.zip", "PK"), 513 * 2 ** 20);
    return box.path("huge.zip");
  }],
  "a huge folder name over many items": [
    /wide\.zip is over the limit.*folder paths/,
    (box) =>
      new CanvasBuilder().main([folder("x".repeat(1e6), manyBookmarks(300))]).writeZip(
        box.path("wide.zip"),
      ),
  ],
  "a file of no known format": [/notes\.doc.*HTML/, (box) => box.write("notes.doc", "Dear diary")],
  "the index, under another name": [/is the index itself/, (box) => {
    Deno.linkSync(box.database, box.path("places.sqlite"));
    return box.path("places.sqlite");
  }],
  "a bookmark file, into a canvas": [
    /is a canvas.*source_id of its own/,
    (box) => box.write("links.html", linksHtml("a")),
  ],
};

for (const [name, [message, spoil]] of Object.entries(SPOILED)) {
  Deno.test(`${name} is refused, and nothing changes`, async () => {
    await using box = new Library();
    const canvas = exampleCanvas();
    await box.sync(box.writeCanvas("c", canvas));
    const main = new CanvasBuilder().main([link("new")]).sectionJson("permanent-section");
    box.write(`c/${canvas.pathOf("permanent-section")}`, main);
    await box.refuses(spoil(box) ?? box.path("c"), {}, message);
  });
}

Deno.test("a path that cannot be read creates nothing, and the CLI shows no stack trace", async () => {
  await using box = new Library();
  assert.match(await box.error(["sync", "missing.zip"]), /missing\.zip does not exist/);
  assert.equal((await box.run(["sync"])).code, 2);
  assert.match(await box.error(["remove", "nothing"]), /no source "nothing"/);
  assert.match(await box.error(["history", "nothing", "--keep", "1"]), /no source "nothing"/);
  assert(!exists(box.data));
  await assert.rejects(box.sync("x", { browser: "chrome" }), /either package_path.*or browser/);
});

Deno.test("the index may not lie inside a package", async () => {
  await using box = new Library();
  for (const canvas of [exampleCanvas(), new CanvasBuilder().text("t", "Only text")]) {
    const directory = box.writeCanvas("c", canvas);
    const before = hashesUnder(directory);
    assert.match(await box.error(["sync", directory, "--db", "c/store/index.db"]), /lies inside/);
    assert.deepEqual(hashesUnder(directory), before);
  }
});

Deno.test("a snapshot that cannot be written rolls the index back", async () => {
  await using box = new Library();
  const { snapshot_path } = await box.sync(box.write("links.html", linksHtml("a")));
  const record = `${snapshot_path}/../../source.json`;
  Deno.removeSync(record);
  Deno.mkdirSync(record);
  await assert.rejects(box.sync(box.write("links.html", linksHtml("b"))));
  assert.deepEqual(await box.titles(), ["a"]);
  assert.equal((await box.history()).total, 1);
});

Deno.test("a cancelled sync changes nothing", async () => {
  await using box = new Library();
  await box.sync(box.write("links.html", linksHtml("a")));
  const args = { package_path: box.write("links.html", linksHtml("b")) };
  await assert.rejects(
    callTool(syncPackageTool, args, { ...box.shared, signal: AbortSignal.abort() }),
  );
  assert.deepEqual(await box.titles(), ["a"]);
});
