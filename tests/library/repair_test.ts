import assert from "node:assert/strict";
import { join } from "node:path";
import { exists, removeTree } from "../../src/base/storage/files.ts";
import { Database } from "../../src/base/storage/sqlite.ts";
import { checkHealth } from "../../src/library/health.ts";
import { repairIndex } from "../../src/library/repair.ts";
import { recordPath } from "../../src/library/snapshots/record.ts";
import { indexStatusTool } from "../../src/tools/library/sources.ts";
import { bookmark, CanvasBuilder, exampleCanvas } from "../support/canvas.ts";
import { hashesUnder } from "../support/files.ts";
import { Library, linksHtml } from "./library.ts";

const healthOf = (box) => checkHealth(box.shared).map(({ status }) => status);

/** A canvas with a retained card, a live file, and a source that was removed. */
async function fill(box) {
  const card = new CanvasBuilder().card("C-1", [bookmark("Beans", "https://links.example/")]);
  const sync = (path, id, ...flags) => box.json(["sync", path, "--source-id", id, ...flags]);
  await sync(box.write("card.json", card.sectionJson("temp-section-C-1")), "main");
  await sync(exampleCanvas().writeZip(box.path("c.zip")), "main");
  await sync(box.write("live.html", linksHtml("a")), "live", "--mode", "live");
  await sync(box.path("live.html"), "removed");
  await box.json(["remove", "removed"]);
  Deno.removeSync(box.path("c.zip"));
}

async function describe(box) {
  const { sources } = await box.json(["status"]);
  return sources.map((status) => ({
    ...status,
    source: { ...status.source, checked_at: "", state: "" },
  }));
}

const DAMAGE = {
  "overwritten": (path) => Deno.writeTextFileSync(path, "Not a database. ".repeat(100)),
  "cut short": (path) => Deno.truncateSync(path, 10_000),
  "spoiled in the middle": (path) =>
    Deno.writeFileSync(path, Deno.readFileSync(path).fill(7, 30_000, 50_000)),
  "emptied": (path) => Deno.truncateSync(path),
  "deleted": (path) => Deno.removeSync(path),
};

for (const [name, damage] of Object.entries(DAMAGE)) {
  Deno.test(`an index that was ${name} is reported, and rebuilt from the snapshots`, async () => {
    await using box = new Library();
    await fill(box);
    const before = await describe(box);
    damage(box.database);
    const [index] = checkHealth(box.shared);
    assert.equal(index.status, "problem");
    assert.match(index.detail, /doctor --repair/);

    const { set_aside, restored, problems } = await repairIndex(box.shared);
    assert.deepEqual([restored, problems], [["live", "main"], []]);
    assert.equal(set_aside !== null && exists(set_aside), !["emptied", "deleted"].includes(name));
    assert.deepEqual(healthOf(box), ["ok", "ok"]);
    assert.deepEqual(await describe(box), before);
    box.write("live.html", linksHtml("a", "b"));
    assert.deepEqual(await box.titles({ source_id: "live" }), ["a", "b"]);
  });
}

Deno.test("queries and syncs on a damaged index name the cure", async () => {
  await using box = new Library();
  await fill(box);
  DAMAGE.overwritten(box.database);
  for (const command of [["status"], ["find", "rye"], ["sync", "live.html"]]) {
    assert.match(await box.error(command), /is damaged.*doctor --repair/);
  }
});

Deno.test("repair leaves a healthy or absent index alone", async () => {
  await using box = new Library();
  const nothing = { set_aside: null, restored: [], problems: [] };
  assert.deepEqual([await repairIndex(box.shared), healthOf(box)], [nothing, ["absent", "absent"]]);
  assert(!exists(box.data));
  await fill(box);
  assert.deepEqual(await repairIndex(box.shared), nothing);
});

Deno.test("one altered snapshot does not stop the others from being restored", async () => {
  await using box = new Library();
  await fill(box);
  const { source } = await box.json(["status", "live"]);
  removeTree(join(source.snapshot_path, "bookmarks.json"));
  assert.deepEqual(healthOf(box), ["ok", "problem"]);
  Deno.removeSync(box.database);
  const { restored, problems } = await repairIndex(box.shared);
  assert.deepEqual(restored, ["main"]);
  assert.match(problems[0], /"live" has no sound version.*bookmarks\.json is missing/);
});

Deno.test("a damaged current version gives way to the newest sound one, and says so", async () => {
  await using box = new Library();
  const versions = [];
  for (const title of ["first", "second", "third", "fourth"]) {
    versions.push(await box.sync(box.write("links.html", linksHtml(title))));
  }
  Deno.writeTextFileSync(join(versions[2].snapshot_path, "bookmarks.json"), "{}");
  removeTree(join(versions[3].snapshot_path, ".."));
  Deno.removeSync(box.database);

  const { restored, problems } = await repairIndex(box.shared);
  assert.deepEqual([restored, await box.titles()], [["main"], ["second"]]);
  assert.match(problems.join(), /^"main" was restored as it was at 2030-01-15.*is missing/);
  assert.deepEqual(healthOf(box), ["ok", "ok"]);
  assert.equal((await box.status()).source.input_path, box.path("links.html"));
});

Deno.test("an index from a later release is refused untouched, by repair too", async () => {
  await using box = new Library();
  await fill(box);
  {
    using index = new Database(box.database);
    index.exec("PRAGMA user_version = 99");
  }
  const before = hashesUnder(box.data)["index.sqlite3"];
  await assert.rejects(box.call(indexStatusTool), /format version 99/);
  await assert.rejects(box.sync(box.path("live.html")), /format version 99/);
  await assert.rejects(repairIndex(box.shared), /format version 99/);
  assert.equal(hashesUnder(box.data)["index.sqlite3"], before);
});

Deno.test("processes that sync into a new index at once all succeed", async () => {
  await using box = new Library();
  const names = [..."abcdef"];
  await Promise.all(
    names.map((name) => box.json(["sync", box.write(`${name}.html`, linksHtml(name))])),
  );
  assert.deepEqual((await box.titles({ source_id: undefined })).sort(), names);
});

Deno.test("a damaged source.json is written again from the index", async () => {
  await using box = new Library();
  await fill(box);
  const path = recordPath(box.database, "live");
  // Which versions were automatic is lost with the file, so those are now kept for good.
  const { automatic_versions: _lost, ...before } = JSON.parse(Deno.readTextFileSync(path));
  Deno.truncateSync(path, 40);
  assert.match(checkHealth(box.shared)[1].detail, /source\.json is damaged.*doctor --repair/);
  assert.deepEqual(await repairIndex(box.shared), { set_aside: null, restored: [], problems: [] });
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(path)), before);
});

Deno.test("without index or source.json, a source comes back from its newest version", async () => {
  await using box = new Library();
  const sync = (title) =>
    box.json([
      "sync",
      box.write("a.html", linksHtml(title)),
      "--source-id",
      "main",
      "--mode",
      "live",
    ]);
  await sync("first");
  await sync("second");
  Deno.writeTextFileSync(recordPath(box.database, "main"), "{}");
  Deno.removeSync(box.database);
  box.write("a.html", linksHtml("third"));

  const { restored, problems } = await repairIndex(box.shared);
  assert.deepEqual([restored, await box.titles()], [["main"], ["second"]]);
  assert.match(problems.join(), /^"main" was restored from its newest version.*--mode live/);
  assert.deepEqual(healthOf(box), ["ok", "ok"]);
  assert.equal((await box.json(["sync", "a.html"])).source_id, "main");
});

Deno.test("a source.json from a later release is not taken for a damaged one", async () => {
  await using box = new Library();
  await fill(box);
  const path = recordPath(box.database, "live"), later = '{"format_version":99}';
  Deno.writeTextFileSync(path, later);
  assert.match((await repairIndex(box.shared)).problems.join(), /format version 99/);
  assert.equal(Deno.readTextFileSync(path), later);
});

Deno.test("a server that has searched does not take another process's syncs for damage", async () => {
  await using box = new Library();
  for (const title of ["otter", "stoat", "marten"]) {
    await box.json(["sync", box.write("a.html", linksHtml(title)), "--source-id", "main"]);
    assert.deepEqual(healthOf(box), ["ok", "ok"]);
    assert.equal((await box.search({ query: title })).total, 1);
  }
});
