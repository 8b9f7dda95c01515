import assert from "node:assert/strict";
import { exists } from "../../src/base/storage/files.ts";
import { sourceFolder } from "../../src/library/snapshots/store.ts";
import { linksHtml, writeChromeProfile } from "../library/library.ts";
import { Sandbox } from "../support/sandbox.ts";

const sync = async (box, ...args) => (await box.json(["sync", ...args])).source_id;
const names = async (box) => (await box.json(["status"])).sources.map((one) => one.source_id);
const indexOf = (box) => box.path("data/index.sqlite3");

Deno.test("a new source is named after its browser or file, and never takes another's name", async () => {
  await using box = new Sandbox();
  const file = (name) => box.write(name, linksHtml("a"));
  assert.equal(await sync(box, file("Chrome.html")), "chrome");
  writeChromeProfile(box, "a");
  assert.equal(await sync(box, "--browser", "chrome"), "chrome-2");
  assert.equal(await sync(box, file("My 书签 (old).html")), "my-书签-old");
  assert.equal(await sync(box, file("---.html")), "bookmarks");

  await box.json(["remove", "chrome"]);
  assert.equal(await sync(box, file("other/chrome.html")), "chrome-3");
  assert.equal(await sync(box, "Chrome.html"), "chrome");
});

Deno.test("syncing one path under a second name warns, once", async () => {
  await using box = new Sandbox();
  await sync(box, box.write("pocket.html", linksHtml("a")));
  const again = async () => (await box.json(["sync", "pocket.html", "--source-id", "b"])).warnings;
  assert.match((await again())[0], /also the source "pocket".*twice/);
  assert.deepEqual(await again(), []);
});

Deno.test("status says which file has changed, and bare sync brings every source up to date", async () => {
  await using box = new Sandbox();
  for (const name of ["broken", "edited", "gone", "same"]) {
    await sync(box, box.write(`${name}.html`, linksHtml(name)));
  }
  box.write("edited.html", linksHtml("edited", "new"));
  Deno.removeSync(box.path("gone.html"));
  Deno.chmodSync(box.path("same.html"), 0o600);
  const { text } = await box.terminal(["status"]);
  assert.match(text, /^edited +changed [^]*since the last sync: edited\. /m);

  box.write("broken.html", new Uint8Array([0, 1, 2]));
  const synced = await box.terminal(["sync"]);
  assert.equal(synced.code, 1);
  assert.match(synced.text, /broken +failed\nedited +1 added\ngone +kept.*\nsame +up to date/);
  assert.equal((await box.json(["search"])).total, 5);
  assert.equal((await box.json(["status", "edited"])).source.input_changed, false);

  box.write("same.html", linksHtml("same", "more"));
  assert.equal((await box.json(["sync", "same"])).items_inserted, 1);
  assert.match(await box.error(["sync", "--source-id", "sam"]), /Did you mean "same"/);
});

Deno.test("a renamed source keeps its history, and survives a rebuild of the index", async () => {
  await using box = new Sandbox();
  const { snapshot_path: first } = await box.json(["sync", box.write("a.html", linksHtml("one"))]);
  await sync(box, box.write("a.html", linksHtml("one", "two")));
  await sync(box, first);
  await box.json(["rename", "a", "work"]);

  const { versions } = await box.json(["history", "work"]);
  assert.equal(versions.length, 2);
  assert((await box.json(["status", "work"])).source.input_exists);
  assert.equal(await sync(box, versions[0].snapshot_path), "work");
  assert.equal(await sync(box, "a.html"), "work");
  assert.equal((await box.json(["doctor"])).status, "ok");

  for (const suffix of ["", "-wal", "-shm"]) Deno.removeSync(indexOf(box) + suffix);
  assert.deepEqual(await names(box), ["work"]);
});

Deno.test("a task follows its source through a rename, even when the old name is used again", async () => {
  await using box = new Sandbox();
  await sync(box, box.write("a.html", linksHtml("one")));
  const { research_id } = await box.json(
    ["research", "start", "--brief", "Rye", "--question", "Why?", "--source", "a"],
  );
  const freshness = async () =>
    (await box.json(["research", "status", research_id])).source_freshness.state;
  await box.json(["rename", "a", "b"]);
  await box.json(["rename", "b", "c"]);
  assert.equal(await sync(box, box.write("other/a.html", linksHtml("unrelated"))), "a");
  assert.equal(await freshness(), "unchanged");
  await sync(box, box.write("a.html", linksHtml("one", "two")));
  assert.equal(await freshness(), "changed");
});

Deno.test("rename refuses a name in use, and finishes when run again after being cut short", async () => {
  await using box = new Sandbox();
  for (const name of ["a", "b", "old"]) await sync(box, box.write(`${name}.html`, linksHtml(name)));
  await box.json(["remove", "old"]);
  assert.match(await box.error(["rename", "a", "b"]), /already a source "b"/);
  assert.match(await box.error(["rename", "a", "old"]), /remove old --purge/);
  assert.match(await box.error(["rename", "a", " "]), /Invalid NAME/);

  const before = Deno.readFileSync(indexOf(box));
  await box.json(["rename", "a", "c"]);
  Deno.writeFileSync(indexOf(box), before);
  assert.deepEqual(await names(box), ["a", "b"]);
  await box.json(["rename", "a", "c"]);
  assert.deepEqual(await names(box), ["b", "c"]);
  assert(!exists(sourceFolder(indexOf(box), "a")));
  assert.equal((await box.json(["doctor"])).status, "ok");
});

Deno.test("a missing index is rebuilt from the snapshots by whatever comes next", async () => {
  await using box = new Sandbox();
  await sync(box, box.write("a.html", linksHtml("otter")));
  box.write("b.html", linksHtml("stoat"));
  const rebuilt = /index was missing, and has been rebuilt from the snapshots of a/;
  for (const command of [["find", "otter"], ["status"], ["sync"], ["sync", "b.html"]]) {
    for (const suffix of ["", "-wal", "-shm"]) {
      if (exists(indexOf(box) + suffix)) Deno.removeSync(indexOf(box) + suffix);
    }
    assert.match((await box.json(command)).warnings[0], rebuilt);
  }
  Deno.removeSync(indexOf(box));
  assert.match((await box.terminal(["find", "otter"])).text, /^warning: The index was[^]*otter/);
});
