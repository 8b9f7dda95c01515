import assert from "node:assert/strict";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { bookmarksOf, inventCorpus } from "../../../bench/corpus.ts";
import { Database } from "../../../src/base/storage/sqlite.ts";
import { bookmarksWithUrl } from "../../../src/library/search/bookmarks.ts";
import { readIndex } from "../../../src/library/sources/store.ts";
import { Random } from "../../support/random.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { libraryOf, titled } from "./support.ts";

Deno.test("after any history of syncs, every query gives what a fresh index gives", async () => {
  await using box = new Sandbox();
  await using fresh = new Sandbox();
  const random = new Random(5);
  const pool = [...bookmarksOf(inventCorpus(200)), ...titled(...Array(30).fill("An equal otter"))];
  let items, synced;
  for (let sync = 0; sync < 8; sync++) {
    items = pool.filter(() => random.chance(0.6))
      .map((item) => random.chance(0.1) ? { ...item, title: random.pick(pool).title } : item);
    synced = await libraryOf(box, items);
    // The server has now read a list of words that the next sync outdates.
    await synced.search({ query: "tter" });
  }
  const { search } = await libraryOf(fresh, items);
  const found = (
    { total, corrections, results },
  ) => [total, corrections, results.map((r) => r.url)];
  for (const query of ["otter", ...pool.slice(0, 60).map(({ title }) => title.slice(1, 14))]) {
    assert.deepEqual(found(await synced.search({ query })), found(await search({ query })), query);
  }
});

Deno.test("equal scores go by place in the source, not by which came first", async () => {
  await using box = new Sandbox();
  const equals = titled("Otter c", "Otter a", "Otter b");
  await libraryOf(box, equals.slice(2));
  const { titles } = await libraryOf(box, equals);
  assert.deepEqual(await titles("otter"), ["Otter c", "Otter a", "Otter b"]);
});

for (const format of [1, 2]) {
  Deno.test(`an index of format ${format} is migrated by a search, and a purge then leaves no trace`, async () => {
    await using box = new Sandbox();
    const frozen = join(import.meta.dirname, `../../compatibility/data-${format}.zip`);
    for (const [path, bytes] of Object.entries(unzipSync(Deno.readFileSync(frozen)))) {
      box.write(path, bytes);
    }
    const path = box.path("data/index.sqlite3");
    const isInFiles = () =>
      [path, `${path}-wal`].some((file) => /油灯|lamps/i.test(Deno.readTextFileSync(file)));
    assert(isInFiles());

    // Several processes make the first use at once.
    const searches = ["油灯", "light", "lamps"].map((word) => box.json(["find", word]));
    const urls = new Set((await Promise.all(searches)).map(({ results }) => results[0].url));
    assert.equal(urls.size, 1);
    using index = new Database(path, { readOnly: true });
    assert.equal(index.formatVersion, 3);
    const filed = readIndex(box.context(), (index) => bookmarksWithUrl(index, `${[...urls]}#top`));
    assert.deepEqual(filed.map(({ source_id }) => source_id), ["lamps"]);

    await box.json(["remove", "lamps", "--purge"]);
    assert(!isInFiles());
  });
}
