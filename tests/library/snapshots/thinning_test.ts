import assert from "node:assert/strict";
import { recordPath } from "../../../src/library/snapshots/record.ts";
import { bookmark, CanvasBuilder } from "../../support/canvas.ts";
import { Library, linksHtml } from "../library.ts";

async function syncLinks(box, mode, ...titles) {
  return (await box.sync(box.write("links.html", linksHtml(...titles)), { mode })).version_id;
}

async function syncEdits(box, count, mode, prefix = mode) {
  const ids = [];
  for (let edit = 0; edit < count; edit++) ids.push(await syncLinks(box, mode, prefix + edit));
  return ids;
}

async function lost(box, ids) {
  const kept = (await box.history()).versions.map(({ version_id }) => version_id);
  return ids.filter((id) => !kept.includes(id));
}

Deno.test("snapshots that were asked for outlast the source's going live", async () => {
  await using box = new Library();
  const asked = await syncEdits(box, 36, "snapshot");
  // One was saved live and asked for later, and another the other way round.
  await syncLinks(box, "live", "both");
  asked.push(await syncLinks(box, "snapshot", "both"));
  await syncLinks(box, "live", "snapshot0");
  const automatic = await syncEdits(box, 32, "live");
  assert.deepEqual(await lost(box, [...asked, ...automatic]), automatic.slice(0, 2));
});

Deno.test("the version from just before a loss is kept, however long ago it was made", async () => {
  await using box = new Library();
  const usual = await syncLinks(box, "live", "precious"), passing = [];
  for (let round = 0; round < 29; round++) {
    passing.push(await syncLinks(box, "live", "precious", `passing${round}`));
    await syncLinks(box, "live", "precious");
  }
  await syncLinks(box, "live", "replaced");
  assert.deepEqual(await lost(box, [usual, ...passing]), [passing[0]]);
});

Deno.test("a live canvas is thinned too, and its retained cards survive that", async () => {
  await using box = new Library();
  const canvas = (title) =>
    new CanvasBuilder().card("A-1", [bookmark(title, "https://a.example/")]);
  await box.sync(box.writeCanvas("c", canvas("First").card("B-1", [])), { mode: "live" });
  for (let edit = 0; edit < 33; edit++) {
    await box.sync(box.writeCanvas("c", canvas(`Edit ${edit}`)));
  }
  const { total, versions } = await box.history();
  assert.equal(total, 30);
  const copy = await box.sync(versions.at(-1).snapshot_path, { source_id: "copy" });
  assert.equal(copy.counts.sections, 2);
});

Deno.test("versions from before the record listed automatic ones are never thinned", async () => {
  await using box = new Library();
  const old = await syncEdits(box, 3, "live", "old");
  const path = recordPath(box.database, "main");
  const { automatic_versions: _, ...released } = JSON.parse(Deno.readTextFileSync(path));
  Deno.writeTextFileSync(path, JSON.stringify(released));
  const automatic = await syncEdits(box, 31, "live");
  assert.deepEqual(await lost(box, [...old, ...automatic]), [automatic[0]]);
});

Deno.test("doctor gives each store's size, and counts a shared file once", async () => {
  await using box = new Library();
  const large = [bookmark("x".repeat(100_000), "https://large.example/")];
  for (const title of ["a", "b", "c"]) {
    const card = [bookmark(title, "https://a.example/")];
    await box.sync(box.writeCanvas("c", new CanvasBuilder().main(large).card("A-1", card)));
  }
  const { stores } = await box.json(["doctor"]);
  const { index, snapshots, wiki } = Object.fromEntries(
    stores.map((row) => [row.store, row.bytes]),
  );
  assert(snapshots > 100_000 && snapshots < 150_000, `${snapshots} bytes`);
  assert(index >= Deno.statSync(box.database).size);
  assert.equal(wiki, undefined);
  assert.match(JSON.stringify(await box.terminal(["doctor"])), /snapshots +ok +1\d\d kB/);
});
