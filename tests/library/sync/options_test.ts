import assert from "node:assert/strict";
import { exampleCanvas } from "../../support/canvas.ts";
import { Library, linksHtml } from "../library.ts";

const unnamed = { source_id: undefined };
const termsOf = ({ mode, completeness, state }) => [mode, completeness, state];

Deno.test("a path finds its source again, and equal content never does", async () => {
  await using box = new Library();
  const [one, two] = ["one", "two"].map((name) => box.writeCanvas(name, exampleCanvas()));
  const { source_id } = await box.sync(one, unnamed);
  assert.equal(source_id, "one");
  Deno.symlinkSync(one, box.path("link"), { type: "dir" });
  assert.equal((await box.sync(box.path("link"), unnamed)).source_id, source_id);
  assert.notEqual((await box.sync(two, unnamed)).source_id, source_id);
});

Deno.test("every path stays an alias, and one shared by two sources needs an ID", async () => {
  await using box = new Library();
  const [one, two] = ["1.zip", "2.zip"].map((name) => exampleCanvas().writeZip(box.path(name)));
  await box.sync(one);
  const { snapshot_path } = await box.sync(two);
  assert.deepEqual((await box.status()).source.aliases, [one, two]);
  for (const path of [one, snapshot_path]) {
    assert.equal((await box.sync(path, unnamed)).source_id, "main");
  }
  await box.sync(one, { source_id: "other" });
  await box.refuses(one, unnamed, /several sources \(main, other\).*source_id/);
});

Deno.test("a directory in a Git work tree starts live, and any other input as a snapshot", async () => {
  await using box = new Library();
  box.write("clone/.git/HEAD", "ref: refs/heads/main");
  box.write("linked/.git", "gitdir: ../clone/.git");
  const modes = [];
  for (const name of ["clone/deep/canvas", "linked", "plain"]) {
    modes.push(termsOf(await box.sync(exampleCanvas().writeDirectory(box.path(name)), unnamed)));
  }
  modes.push(termsOf(await box.sync(box.write("clone/links.html", linksHtml("a")), unnamed)));
  assert.deepEqual(modes, [
    ["live", "partial", "current"],
    ["live", "partial", "current"],
    ["snapshot", "partial", "snapshot"],
    ["snapshot", "complete", "snapshot"],
  ]);
});

Deno.test("a source keeps its terms, and what cannot be live says so", async () => {
  await using box = new Library();
  const directory = box.writeCanvas("c", exampleCanvas());
  await box.sync(directory, { mode: "live", completeness: "complete" });
  const again = await box.sync(directory);
  assert.deepEqual(termsOf(again), ["live", "complete", "current"]);

  const zip = exampleCanvas().writeZip(box.path("c.zip"));
  const card = box.write("card.json", exampleCanvas().sectionJson("temp-section-A-1"));
  await box.refuses(zip, {}, /"main" is live.*a ZIP.*mode: snapshot/);
  await box.refuses(card, { source_id: "new", mode: "live" }, /a single card.*mode: snapshot/);
  await box.refuses(again.snapshot_path, { mode: "live" }, /one of our snapshots/);
  assert.deepEqual(termsOf(await box.sync(again.snapshot_path)), [
    "snapshot",
    "complete",
    "snapshot",
  ]);
});

Deno.test("a source ID is never used as a path", async () => {
  await using box = new Library();
  const { snapshot_path } = await box.sync(box.write("l.html", linksHtml("a")), {
    source_id: "../../书签 'x'",
  });
  assert.match(snapshot_path, /index\.sqlite3\.sources.[0-9a-f]{64}.v-[0-9a-f]{64}.package$/);
});
