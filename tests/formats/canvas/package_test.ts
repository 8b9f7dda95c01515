import assert from "node:assert/strict";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { listCanvasDirectory, readCanvasDirectory } from "../../../src/formats/canvas/directory.ts";
import { readCanvasFile } from "../../../src/formats/canvas/file.ts";
import { namesSectionFile, referenceResolver } from "../../../src/formats/canvas/paths.ts";
import { exampleCanvas } from "../../support/canvas.ts";
import { Sandbox } from "../../support/sandbox.ts";

const FILES = Object.fromEntries(exampleCanvas().files());
const PATHS = Object.keys(FILES).sort();
const CARD = exampleCanvas().sectionJson("temp-section-A-1");
const BATCH = JSON.stringify({ ...JSON.parse(CARD), id: undefined, source: "batch" });

const pathsOf = ({ files }) => files.map(({ path }) => path);

function under(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text]));
}

function readZipOf(files) {
  const members = Object.entries(files).map(([path, text]) => [path, strToU8(text)]);
  return readCanvasFile(zipSync(Object.fromEntries(members)), "export.zip");
}

function directoryOf(box, files, name = "package") {
  for (const [path, text] of Object.entries(files)) box.write(join(name, path), text);
  return box.path(name);
}

Deno.test("a folder and a ZIP give the same files, whatever else lies about", async () => {
  await using box = new Sandbox();
  const files = {
    ...FILES,
    "AGENTS.md": 'Cards have "format": "bookmark-canvas-section".',
    "package.json": "{ broken",
    "Permanent/._A-PermanentBookmarks.json": "\0\x05",
    "Permanent/bookmark-canvas.style-data.json": "{}",
    "Temporary/notes.md": "# Notes",
    "Temporary/photo.png": "PNG",
    "Temporary/recipe.json": '{"flour": 500}',
  };
  const read = [
    readCanvasDirectory(directoryOf(box, files)),
    ...["", "root/", "Notes/Permanent/root/", "Temporary/"].map((wrapper) =>
      readZipOf(under(wrapper, files))
    ),
  ];
  for (const canvas of read) {
    const texts = canvas.files.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)]);
    assert.deepEqual(Object.fromEntries(texts), FILES);
    assert.equal(canvas.warnings.filter((line) => /recipe\.json.* ignored/.test(line)).length, 1);
  }
});

Deno.test("Chinese and older folder names, and cards kept in .md files", async () => {
  await using box = new Sandbox();
  const files = {
    "永久书签/A.json": CARD,
    "Permanent Sections/A.md": CARD,
    "Temporary Sections/Special/search-result/x.md": `<!--bc:1:abc-->\n${CARD}`,
    "临时栏目/普通临时栏目/x.json": `\ufeff${CARD}`,
  };
  assert.deepEqual(
    pathsOf(readCanvasDirectory(directoryOf(box, files))),
    Object.keys(files).sort(),
  );
  assert.deepEqual(pathsOf(readZipOf(under("a/b/", files))), Object.keys(files).sort());
});

Deno.test("a lone card is placed in a section folder, bare or zipped", () => {
  const bare = readCanvasFile(strToU8(CARD), "/downloads/A-1 Bread (1).txt");
  assert.deepEqual([bare.kind, bare.singleCard], ["section", true]);
  assert.deepEqual(pathsOf(bare), ["Temporary/General Chain/A-1 Bread (1).json"]);

  const zipped = readZipOf({ "out/B.json": exampleCanvas().sectionJson("permanent-section") });
  assert.deepEqual([zipped.kind, zipped.singleCard], ["zip", true]);
  assert.deepEqual(pathsOf(zipped), ["Permanent/A-PermanentBookmarks.json"]);
});

Deno.test("a card is known by its format wherever that key stands", () => {
  const { format, ...rest } = JSON.parse(CARD);
  const padded = (length) => JSON.stringify({ padding: "x".repeat(length), format, ...rest });
  // A large file is searched in windows of 64 KiB, and the name may straddle two.
  for (let length = 65_480; length < 65_540; length++) {
    assert.equal(
      readCanvasFile(strToU8(padded(length)), "card.json")?.kind,
      "section",
      `${length}`,
    );
  }
});

Deno.test("files of other formats are left to their readers", () => {
  const mention = JSON.stringify({ roots: { format: "bookmark-canvas-section" } });
  for (const text of [BATCH, "[]", "", "<!DOCTYPE NETSCAPE-Bookmark-file-1>", mention]) {
    assert.equal(readCanvasFile(strToU8(text), "file"), undefined);
  }
  assert.equal(readZipOf({ "part_000000.csv": "url", "Temporary/x.md": "# x" }), undefined);
  assert.equal(readZipOf({ "bookmarks.json": BATCH }), undefined);
});

Deno.test("ambiguous and half-written packages are refused", async () => {
  await using box = new Sandbox();
  const faults = [
    [{ "second.canvas": "{}" }, /several layouts \(.*second\.canvas/],
    [{ "loose.json": CARD }, /loose\.json.* is a card outside/],
    [{ "Temporary/cut.json": CARD.slice(0, 12) }, /cut\.json.* is not valid JSON/],
    [{ "Temporary/empty.json": "" }, /empty\.json.* it is empty/],
  ];
  for (const [at, [extra, cause]] of faults.entries()) {
    const files = { ...FILES, ...extra };
    assert.throws(() => readCanvasDirectory(directoryOf(box, files, `case-${at}`)), cause);
    assert.throws(() => readZipOf(under("root/", files)), cause);
  }
  const two = { ...under("one/", FILES), "two/Temporary/x.json": CARD };
  assert.throws(() => readZipOf(two), /several packages \(one\/, two\/\)/);
  assert.throws(() => readZipOf({ "a.json": CARD, "b.json": CARD }), /is a card outside/);
});

Deno.test("a missing or empty folder is refused, and one level too high is pointed out", async () => {
  await using box = new Sandbox();
  assert.throws(() => readCanvasDirectory(box.path("gone")), /gone does not exist/);
  assert.throws(
    () => readCanvasDirectory(box.path("home")),
    /holds no Bookmark.*no notes or exports/,
  );
  box.write("home/chrome/Default/Preferences", "{}");
  assert.throws(() => readCanvasDirectory(box.path("home/chrome")), /Did you mean .*Default\?/);
  assert.deepEqual(listCanvasDirectory(box.path("gone")), []);
  directoryOf(box, FILES);
  assert.throws(() => readCanvasDirectory(box.root), /Did you mean .*package\?/);
});

Deno.test("links among package files are refused, and linked attachments are not", async () => {
  await using box = new Sandbox();
  const card = box.write("elsewhere/card.json", CARD);
  const links = { "Temporary/x.json": card, "Temporary/more": box.path("elsewhere") };
  for (const [name, target] of [...Object.entries(links), ["临时栏目", box.path("elsewhere")]]) {
    const directory = directoryOf(box, FILES);
    Deno.symlinkSync(target, join(directory, name));
    assert.throws(() => readCanvasDirectory(directory), /is a symbolic link/);
    Deno.removeSync(join(directory, name));
  }
  Deno.symlinkSync(card, box.path("package/Temporary/photo.png"));
  Deno.symlinkSync(box.path("elsewhere"), box.path("package/attachments"));
  assert.deepEqual(pathsOf(readCanvasDirectory(box.path("package"))), PATHS);
});

Deno.test("a listing gives sizes and times, and holds the limits", async () => {
  await using box = new Sandbox();
  const directory = directoryOf(box, { "Temporary/x.json": CARD });
  const path = join(directory, "Temporary/x.json");
  Deno.utimeSync(path, 1000, 2000);
  const size = strToU8(CARD).length;
  assert.deepEqual(listCanvasDirectory(directory), [
    { path: "Temporary/x.json", size, modifiedAt: 2_000_000 },
  ]);
  Deno.truncateSync(path, 2 ** 29 + 1);
  assert.throws(() => readCanvasDirectory(directory), /x\.json is over 512 MiB/);
  const deep = directoryOf(box, { [`Temporary/${"a/".repeat(200)}x.json`]: CARD }, "deep");
  assert.throws(() => readCanvasDirectory(deep), /over 200 deep/);
});

Deno.test("references resolve by their longest suffix, on a folder boundary", () => {
  const paths = ["Permanent/A.json", "Temporary/Permanent/A.json", "Temporary/cafe\u0301.json"];
  const resolve = referenceResolver(paths);
  assert.equal(resolve("Permanent/A.json"), paths[0]);
  assert.equal(resolve("Permanent/临时栏目/root/Permanent/A.json"), paths[0]);
  assert.equal(resolve("root/Temporary/Permanent/A.json"), paths[1]);
  assert.equal(resolve("root\\Temporary\\caf\u00e9.json"), paths[2]);
  assert.equal(resolve("root/NotPermanent/A.json"), undefined);
  assert.equal(resolve("A.json"), undefined);
  assert(namesSectionFile("root/Permanent/A.json"));
  assert(!namesSectionFile("root/Temporary/photo.png") && !namesSectionFile("Notes/idea.md"));
});
