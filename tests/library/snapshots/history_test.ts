import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { exists, removeTree } from "../../../src/base/storage/files.ts";
import { versionIdOf } from "../../../src/library/snapshots/versions.ts";
import {
  indexStatusTool,
  removeSourceTool,
  sourceHistoryTool,
} from "../../../src/tools/library/sources.ts";
import { bookmark, CanvasBuilder, exampleCanvas } from "../../support/canvas.ts";
import { filesUnder } from "../../support/files.ts";
import { Library, linksHtml } from "../library.ts";

const MAIN = exampleCanvas().pathOf("permanent-section");
const DAY_MS = 86_400_000;

function syncCard(box, title) {
  const card = new CanvasBuilder().card("B-1", [bookmark(title, "https://links.example/")]);
  return box.sync(box.write("card.json", card.sectionJson("temp-section-B-1")));
}

Deno.test("versions are listed newest first, share files, and are reused", async () => {
  await using box = new Library();
  const first = await box.sync(box.writeCanvas("c", exampleCanvas()));
  const second = await syncCard(box, "Beans");
  await box.sync(box.path("c"));

  const { versions } = await box.history();
  assert.deepEqual(
    versions.map((
      { version_id, current, input_kind, file_count },
    ) => [version_id, current, input_kind, file_count]),
    [[second.version_id, false, "section", 6], [first.version_id, true, "directory", 6]],
  );
  assert.equal(
    ...versions.map(({ snapshot_path }) => Deno.statSync(join(snapshot_path, MAIN)).ino),
  );
  const page = await box.call(sourceHistoryTool, { source_id: "main", limit: 1 });
  assert.deepEqual([page.total, page.next_offset], [2, 1]);
});

const ALTERATIONS = {
  "an edited file": (root) => Deno.writeTextFileSync(join(root, MAIN), " ", { append: true }),
  "a rotten file of the same date": (root) => {
    Deno.writeTextFileSync(join(root, MAIN), " ", { append: true });
    Deno.utimeSync(join(root, MAIN), 1e9, 1e9);
  },
  "a path that leaves the package and returns": (root) => {
    const path = join(root, "../manifest.json");
    const manifest = JSON.parse(Deno.readTextFileSync(path));
    manifest.files[`../package/${MAIN}`] = manifest.files[MAIN];
    Deno.writeTextFileSync(
      path,
      JSON.stringify({ ...manifest, version_id: versionIdOf(manifest) }),
    );
  },
  "a missing file": (root) => Deno.removeSync(join(root, MAIN)),
  "an added file": (root) => Deno.writeTextFileSync(join(root, "Temporary/new.json"), "{}"),
  "edited bindings": (root) => {
    const path = join(root, "../manifest.json");
    const manifest = JSON.parse(Deno.readTextFileSync(path));
    Deno.writeTextFileSync(
      path,
      JSON.stringify({ ...manifest, bindings: { copies: {}, nodes: {} } }),
    );
  },
  "no manifest": (root) => Deno.removeSync(join(root, "../manifest.json")),
};

for (const [name, alter] of Object.entries(ALTERATIONS)) {
  Deno.test(`a snapshot with ${name} is refused, and syncing the original mends it`, async () => {
    await using box = new Library();
    const { snapshot_path } = await box.sync(box.writeCanvas("c", exampleCanvas()));
    alter(snapshot_path);
    await box.refuses(snapshot_path, { completeness: "complete" }, /altered/);
    await box.sync(box.path("c"));
    assert.equal((await box.sync(snapshot_path, { source_id: "copy" })).counts.bookmarks, 8);
  });
}

Deno.test("a retained file whose only copy is gone is named, not invented", async () => {
  await using box = new Library();
  const { snapshot_path } = await box.sync(box.writeCanvas("c", exampleCanvas()));
  removeTree(dirname(snapshot_path));
  assert.equal((await box.status()).source.snapshot_exists, false);
  await assert.rejects(syncCard(box, "Beans"), /lacks Permanent\/A-.*gone or altered/);
});

Deno.test("history --keep deletes older versions, but never the current one", async () => {
  await using box = new Library();
  const ids = [];
  for (const title of ["a", "b", "c", "d", "a"]) ids.push((await syncCard(box, title)).version_id);
  const { versions, deleted_versions } = await box.json(["history", "main", "--keep", "2"]);
  assert.deepEqual(versions.map(({ version_id }) => version_id), [ids[3], ids[2], ids[0]]);
  assert.deepEqual(deleted_versions, [ids[1]]);
  assert.equal((await box.run(["history", "main", "--keep", "0"])).code, 2);
});

Deno.test("a live file keeps its newest thirty versions and the last of each month", async () => {
  await using box = new Library();
  const ids = [];
  for (let count = 0; count < 38; count++) {
    if (count === 3 || count === 6) box.time += 31 * DAY_MS;
    const path = box.write("links.html", linksHtml(`page${count}`));
    ids.unshift((await box.sync(path, { mode: "live" })).version_id);
    await box.sync(path, { source_id: "fixed" });
  }
  const kept = (await box.history()).versions.map(({ version_id }) => version_id);
  assert.deepEqual(kept, [...ids.slice(0, 30), ids.at(-6), ids.at(-3)]);
  assert.equal((await box.history("fixed")).total, 38);
});

Deno.test("syncing other files into a source never pushes its own versions out", async () => {
  await using box = new Library();
  const own = await box.sync(box.write("pocket.html", linksHtml("precious")));
  for (let count = 0; count < 32; count++) {
    await box.sync(box.write("other.html", linksHtml(`page${count}`)), { mode: "live" });
  }
  const { total, versions } = await box.history();
  assert.deepEqual([total, versions.at(-1).version_id], [31, own.version_id]);
});

Deno.test("a removed source leaves the others alone, and comes back from its snapshot", async () => {
  await using box = new Library();
  await box.sync(box.writeCanvas("c", exampleCanvas()));
  await box.sync(box.write("links.html", linksHtml("rye")), { source_id: "other" });
  const content = box.content();

  const removal = await box.call(removeSourceTool, { source_id: "main" });
  assert.deepEqual([removal.bookmarks_removed, removal.versions_kept], [8, 1]);
  assert.deepEqual((await box.call(indexStatusTool)).sources.map(({ source_id }) => source_id), [
    "other",
  ]);
  assert.deepEqual(await box.titles({ source_id: undefined, query: "rye" }), ["rye"]);
  assert.deepEqual(box.rows("SELECT count(*) AS items FROM items"), [{ items: 1 }]);
  assert.equal((await box.history()).total, 1);

  await box.sync(removal.snapshot_path, { source_id: undefined });
  assert.deepEqual(box.content(), content);
});

Deno.test("remove --purge leaves no trace of the bookmarks, also after an earlier removal", async () => {
  await using box = new Library();
  for (const removedBefore of [false, true]) {
    await box.json([
      "sync",
      box.write("links.html", linksHtml("confidential", "forgotten")),
      "--source-id",
      "x",
    ]);
    const { snapshot_path } = await box.json([
      "sync",
      box.write("links.html", linksHtml("confidential")),
      "--source-id",
      "x",
    ]);
    if (removedBefore) await box.json(["remove", "x"]);
    assert.equal((await box.json(["remove", "x", "--purge"])).snapshot_path, null);
    assert(!exists(dirname(dirname(snapshot_path))));
    for (const file of filesUnder(box.data)) {
      assert(!/confidential|forgotten/.test(Deno.readTextFileSync(file)), file);
    }
  }
});

Deno.test("a card with a backslash in its name can be read from its snapshot", {
  ignore: Deno.build.os === "windows",
}, async () => {
  await using box = new Library();
  box.write("c/Temporary/\\bread.json", exampleCanvas().sectionJson("temp-section-A-1"));
  const { snapshot_path } = await box.sync(box.path("c"));
  assert.equal((await box.sync(snapshot_path, { source_id: "again" })).counts.bookmarks, 2);
});
