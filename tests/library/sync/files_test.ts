import assert from "node:assert/strict";
import { join } from "node:path";
import { Rows } from "../../../src/library/sync/items/rows.ts";
import { listBrowsersTool } from "../../../src/tools/library/sources.ts";
import { changesOf, Library, linksHtml, writeChromeProfile } from "../library.ts";

Deno.test("a bookmark file is one whole section, whose repeats are all kept", async () => {
  await using box = new Library();
  const path = box.write("links.html", linksHtml("a", "b", "a"));
  const { format, input_kind, counts } = await box.sync(path);
  assert.deepEqual([format, input_kind, counts.sections], ["netscape-html", "file", 1]);
  assert.deepEqual([counts.bookmarks, counts.unique_urls], [3, 2]);
  await box.refuses(path, { completeness: "partial" }, /whole of its source/);
  assert.deepEqual(changesOf(await box.sync(box.write("links.html", linksHtml("c", "a", "a")))), [
    1,
    0,
    1,
  ]);
});

Deno.test("derived IDs never change, since tasks and snapshots refer to them", () => {
  const page = { title: "Rye", url: "https://bread.example/rye" };
  const tree = [page, {
    title: "面包",
    children: [page, { ...page, title: "Again" }, { ...page, id: "own" }],
  }];
  assert.deepEqual(new Rows(tree).itemIds, [
    "sgfekfj5",
    "fqrknd89",
    "nvharjch",
    "nvharjch-2",
    "own",
  ]);
});

Deno.test("skipped records are all counted, and the first fifty named", async () => {
  await using box = new Library();
  const csv = `title,url\nGood,https://links.example/\n${"No link,\n".repeat(60)}`;
  const { counts, skipped } = await box.sync(box.write("links.csv", csv));
  assert.deepEqual([counts.bookmarks, skipped.count, skipped.records.length], [1, 60, 50]);
  assert.match(skipped.records[0].position, /3/);
});

Deno.test("a file's snapshot holds only its bookmarks, and syncs back as a folder or a file", async () => {
  await using box = new Library();
  const html = linksHtml("a", "b").replace(
    "<A ",
    '<A ICON="data:secret" TAGS="x" ADD_DATE="1700000000" ',
  );
  const first = await box.sync(box.write("links.html", html));
  const list = Deno.readTextFileSync(join(first.snapshot_path, "bookmarks.json"));
  assert.doesNotMatch(list, /secret/);
  assert.equal(
    (await box.sync(box.write("links.html", html.replace("secret", "other")))).version_id,
    first.version_id,
  );

  for (
    const [source_id, path] of [["folder", first.snapshot_path], [
      "file",
      box.write("copy.json", list),
    ]]
  ) {
    assert.equal((await box.sync(path, { source_id })).format, "netscape-html");
    assert.deepEqual(box.content(source_id), box.content());
  }
  const reordered = Object.fromEntries(Object.entries(JSON.parse(list)).reverse());
  assert.deepEqual(changesOf(await box.sync(box.write("sorted.json", reordered))), [0, 0, 0]);
  await box.refuses(
    box.write("new.json", list.replace('"format_version":1', '"format_version":2')),
    {},
    /version 2/,
  );
  await box.refuses(
    box.write("bad.json", list.replace('"title":"a"', '"title":1')),
    {},
    /items\[0\]\.title/,
  );
});

Deno.test("a browser is live: a new bookmark is found with no further step", async () => {
  await using box = new Library();
  const profile = writeChromeProfile(box, "a");
  const { mode, input_kind } = await box.sync(undefined, { browser: "chrome" });
  assert.deepEqual([mode, input_kind], ["live", "browser"]);
  const { profiles } = await box.call(listBrowsersTool);
  assert.deepEqual(profiles.map(({ id, path, source_id }) => [id, path, source_id]), [[
    "chrome:Default",
    profile,
    "main",
  ]]);

  writeChromeProfile(box, "a", "b");
  assert.deepEqual(await box.titles(), ["a", "b"]);
  writeChromeProfile(box, "a", "b");
  assert.equal((await box.search()).source.state, "current");
  assert.equal((await box.history()).total, 2, "a visit made a version");
  assert.equal((await box.sync(profile, { source_id: undefined })).source_id, "main");
});

Deno.test("a profile without bookmarks is followed until it has one", async () => {
  await using box = new Library();
  Deno.removeSync(join(writeChromeProfile(box), "Bookmarks"));
  assert.equal((await box.sync(undefined, { browser: "chrome" })).counts.bookmarks, 0);
  assert.equal((await box.search()).source.state, "current");
  writeChromeProfile(box, "a");
  assert.deepEqual(await box.titles(), ["a"]);
});
