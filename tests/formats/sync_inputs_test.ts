import assert from "node:assert/strict";
import { join } from "node:path";
import { build, buildBinary } from "plist";
import { filesUnder } from "../support/files.ts";
import { SAMPLES, sampleTest } from "../support/program.ts";
import { Sandbox } from "../support/sandbox.ts";
import { BREAD, csv, HISTORY_URL, HTML, KNOTS, RAINDROP, ROWS, TIDES, zip } from "./fixtures.ts";
import { CLIP, LINKWARDEN, OMNIVORE, WALLABAG } from "./service_fixtures.ts";
import { indexedRows } from "./support.ts";

const OWN_TABLE = `Where,Resource,Short\n${BREAD.url},A rye loaf,Rye\n`;
const titles = async (box, id) => (await indexedRows(box, id)).map(({ title }) => title);

Deno.test("a folder gives its shortcuts, clips and notes, names the rest, and can be followed", async () => {
  await using box = new Sandbox();
  box.write("notes/Boats/Knots.url", `[InternetShortcut]\r\nURL=${KNOTS.url}\r\n`);
  box.write("notes/Boats/Binary.webloc", buildBinary({ URL: "https://binary.example/" }));
  box.write("notes/Boats/Text.webloc", build({ URL: "https://text.example/" }));
  box.write("notes/Clippings/Tides.md", CLIP);
  box.write("notes/Kitchen.md", `# Rye\n[Loaf](${BREAD.url})`);
  box.write("notes/photo.png", "");
  box.write("notes/.obsidian/workspace.json", [{ url: HISTORY_URL, title: "Hidden" }]);
  const { skipped } = await box.json(["sync", "notes", "--mode", "live"]);
  assert.deepEqual(skipped.records.map(({ position }) => position), ["photo.png"]);
  assert.deepEqual(
    (await indexedRows(box, "notes")).map(({ folder, title }) => [...folder, title]),
    [
      ["Boats", "Binary"],
      ["Boats", "Knots"],
      ["Boats", "Text"],
      ["Clippings", TIDES.title],
      ["Kitchen", "Rye", "Loaf"],
    ],
  );
  box.write("notes/New.md", "[Later](https://later.example/)");
  assert((await titles(box, "notes")).includes("Later"));
});

Deno.test("notes beside a drawing on a canvas are read as notes, in a folder and in a ZIP", async () => {
  await using box = new Sandbox();
  const files = {
    "Board.canvas": { nodes: [], edges: [] },
    "Tides.md": CLIP,
    "Kitchen.md": `[Loaf](${BREAD.url})`,
  };
  for (const [name, content] of Object.entries(files)) box.write(`notes/${name}`, content);
  for (const path of ["notes", box.write("notes.zip", zip(files))]) {
    const { counts, skipped } = await box.json(["sync", path]);
    assert.equal(counts.bookmarks, 2);
    assert.deepEqual(skipped.records.map(({ position }) => position), ["Board.canvas"]);
  }
});

Deno.test("--column settles a guess, and later syncs remember it", async () => {
  await using box = new Sandbox();
  const path = box.write("own.csv", OWN_TABLE);
  assert.deepEqual((await box.json(["sync", path])).ignored_columns, ["Short"]);
  assert.match((await box.terminal(["sync", path])).text, /Columns ignored: Short/);
  const settled = await box.json([
    "sync",
    path,
    "--column",
    "title=short",
    "--column",
    "url=Where",
  ]);
  assert.deepEqual([settled.warnings, settled.ignored_columns], [[], ["Resource"]]);
  box.write("own.csv", `${OWN_TABLE}${KNOTS.url},Sailors' knots,Knots\n`);
  await box.json(["sync"]);
  assert.deepEqual(await titles(box, "own"), ["Rye", "Knots"]);
  assert.match(
    await box.error(["sync", path, "--column", "title=Name"]),
    /no column "Name".*Where, Resource, Short/,
  );
  assert.match(await box.error(["sync", path, "--column", "Short"]), /FIELD=NAME/);
});

Deno.test("several paths are a source each, or one source under an ID", async () => {
  await using box = new Sandbox();
  const paths = [box.write("a.html", HTML), box.write("b.txt", "https://b.example/")];
  const { code, stdout } = await box.run(["sync", paths[0], "missing.csv", paths[1]]);
  const outcomes = JSON.parse(stdout).sources.map((one) => one.result?.source_id ?? one.status);
  assert.deepEqual([code, outcomes], [1, ["a", "failed", "b"]]);
  assert.equal((await box.json(["sync", ...paths, "--source-id", "both"])).counts.bookmarks, 4);
  assert.match(await box.error(["sync", "both"]), /came from \(a\.html, b\.txt\).*again/);
  assert.equal((await box.run(["sync"])).code, 0);
});

Deno.test("standard input may be an export, a table or a list", async () => {
  await using box = new Sandbox();
  const piped = async (input) => {
    await box.json(["sync", "-", "--source-id", "piped"], { input });
    return await indexedRows(box, "piped");
  };
  assert.deepEqual(await piped(HTML), ROWS);
  assert.deepEqual(await piped(csv(RAINDROP)), ROWS);
  const loaf = [{ title: "A rye loaf", url: BREAD.url, folder: [] }];
  assert.deepEqual(await piped(OWN_TABLE), loaf);
  assert.deepEqual(await piped(`Links, mostly bread\nA rye loaf: ${BREAD.url}\n`), loaf);
  assert.deepEqual(await piped(`| Name | URL |\n|-|-|\n| A rye loaf | ${BREAD.url} |\n`), loaf);
  assert.deepEqual(await piped(`A rye loaf,${BREAD.url},food\n`), loaf);
  assert.equal((await piped("https://maps.example/@1,2\n"))[0].url, "https://maps.example/@1,2");
  assert.match(await box.error(["sync", "-"]), /empty/);
  assert.match(await box.error(["sync", "-", "--mode", "live"], { input: HTML }), /live/);
});

Deno.test("the pages that come with an export are stored once, as supplied", async () => {
  const exports = {
    "a.json": WALLABAG,
    "b.json": LINKWARDEN,
    "c.zip": zip(OMNIVORE),
    "d.md": CLIP,
  };
  for (const [name, content] of Object.entries(exports)) {
    await using box = new Sandbox();
    const { supplied_pages } = await box.json(["sync", box.write(name, content)]);
    assert.deepEqual(supplied_pages, { saved: 1, unchanged: 0 }, name);
    const again = await box.json(["sync"]);
    assert.deepEqual(again.sources[0].result.supplied_pages, { saved: 0, unchanged: 1 }, name);
    const found = JSON.stringify(await box.json(["passages", "ebb moonrise"]));
    for (const part of [TIDES.url, "The ebb turns an hour after", "supplied_by_user"]) {
      assert(found.includes(part), `${name} lacks ${part}: ${found}`);
    }
    assert.doesNotMatch(found, /<p>/);
  }
});

Deno.test("an agent's sync stores pages too, but reads no notes in a hidden folder", async () => {
  await using box = new Sandbox();
  const client = await box.mcp();
  const package_path = box.write("wallabag.json", WALLABAG);
  assert.equal((await client.call("sync_package", { package_path })).supplied_pages.saved, 1);
  const hidden = box.write("home/.private/notes/links.json", [{ url: BREAD.url, title: "a" }]);
  for (const path of [hidden, join(hidden, "..")]) {
    assert.match(await client.error("sync_package", { package_path: path }), /hidden folder/);
  }
});

Deno.test("nothing of a refused file is stored", async () => {
  await using box = new Sandbox();
  await box.json(["sync", box.write("a.html", HTML)]);
  const logins = [{ url: HISTORY_URL, password: "hunter2", html: "<p>hunter2</p>" }];
  assert.match(await box.error(["sync", box.write("b.json", logins)]), /logins/);
  assert.match(await box.error(["sync", "-", "--column", "url=url"], { input: logins }), /logins/);
  for (const path of filesUnder(box.data)) {
    assert.doesNotMatch(Deno.readTextFileSync(path), /hunter2|visited\.example/, path);
  }
});

sampleTest("every reported input gives exactly its bookmarks", async () => {
  const folder = join(SAMPLES, "reported");
  const cases = Object.entries(JSON.parse(Deno.readTextFileSync(join(folder, "expected.json"))))
    .filter(([, { bookmarks }]) => bookmarks);
  assert(cases.length > 0);
  await using box = new Sandbox();
  for (const [name, { bookmarks, browser }] of cases) {
    const input = browser ? ["--browser", browser] : [join(folder, name)];
    const env = browser ? { HOME: join(folder, name) } : {};
    await box.json(["sync", ...input, "--source-id", name], { env });
    const rows = await indexedRows(box, name);
    assert.deepEqual(
      rows.map(({ url }) => url).sort(),
      bookmarks.map(({ url }) => url).sort(),
      name,
    );
    for (const expected of bookmarks) {
      const { folder, added, ...row } = rows.find(({ url }) => url === expected.url);
      const found = { ...row, folder_path: folder, added_at: added?.replace(".000", "") };
      assert.deepEqual(found, { ...found, ...expected }, name);
    }
  }
});
