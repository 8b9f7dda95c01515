import assert from "node:assert/strict";
import { join } from "node:path";
import { Library } from "../library.ts";

function links(count) {
  return Array.from({ length: count }, (_, at) => ({
    date_added: "13350000000000000",
    guid: `link-${at}`,
    name: `Link ${at}`,
    type: "url",
    url: `https://links.example/${at}`,
  }));
}

function folder(name, children) {
  return { children, guid: name, name, type: "folder" };
}

/** Syncs the roots in runs into "main", and holds the outcome to that of reading them whole. */
async function assertSameAsWhole(box, roots) {
  const outcome = async (source_id, content) => {
    const path = box.write(`${source_id}/links.json`, JSON.stringify(content, null, 3));
    try {
      const { counts, skipped, warnings } = await box.sync(path, { source_id });
      return { counts, skipped, warnings, content: box.content(source_id) };
    } catch (error) {
      return { error: error.message.replace(path, "FILE") };
    }
  };
  const whole = await outcome("whole", { version: 1, roots });
  assert.deepEqual(await outcome("main", { roots }), whole);
  return whole;
}

Deno.test("a date in one run follows the order of day and month that another shows", async () => {
  await using box = new Library();
  const children = links(1500), roots = { other: folder("Other", children) };
  children[0] = folder("Inner", [{ ...children[0], date_added: "3/4/2024" }]);
  for (const [date, warnings] of [["25/4/2024", 0], ["4/25/2024", 0], ["0", 1]]) {
    children.at(-1).date_added = date;
    assert.equal((await assertSameAsWhole(box, roots)).warnings.length, warnings);
  }
});

Deno.test("a large file without bookmarks names the place of its first bad record", async () => {
  await using box = new Library();
  const children = links(600).map(({ name }) => folder(name, []));
  children[450] = { name: "No URL", type: "url" };
  const { error } = await assertSameAsWhole(box, { other: folder("Other", children) });
  assert.match(error, /roots\.other\.children\[450\]: It has no URL/);
});

Deno.test("a snapshot that cannot be read does not stop the next sync", async () => {
  await using box = new Library();
  const children = links(600), roots = { other: folder("Other", children) };
  await assertSameAsWhole(box, roots);
  const [{ snapshot_path }] = (await box.history()).versions;
  Deno.removeSync(join(snapshot_path, "bookmarks.json"));
  Deno.mkdirSync(join(snapshot_path, "bookmarks.json"));
  children.pop();
  assert.equal((await assertSameAsWhole(box, roots)).counts.bookmarks, 599);
});

Deno.test("the hidden, empty mobile folder takes no GUID from a bookmark", async () => {
  await using box = new Library();
  const roots = { workspaces: folder("Work", links(600)) };
  await assertSameAsWhole(box, roots);
  const { counts } = await assertSameAsWhole(box, { ...roots, synced: folder("link-7", []) });
  assert.equal(counts.bookmarks, 600);
});
