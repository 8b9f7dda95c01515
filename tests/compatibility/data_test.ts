import assert from "node:assert/strict";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { listDirectory } from "../../src/base/storage/files.ts";
import { Sandbox } from "../support/sandbox.ts";
import { pageWrite } from "../support/wiki.ts";

// Each ZIP is a data folder with the index format of its number. None is ever rewritten.
const FROZEN = ["data-1.zip", "data-2.zip"];

for (const name of FROZEN) {
  Deno.test(`${name} opens whole in another place, and can be worked on`, async () => {
    await using box = new Sandbox();
    const files = unzipSync(Deno.readFileSync(join(import.meta.dirname, name)));
    for (const [path, bytes] of Object.entries(files)) box.write(path, bytes);

    const { stores } = await box.json(["doctor"]);
    assert.deepEqual(stores.filter(({ status }) => status !== "ok").map(({ store }) => store), [
      "credentials",
    ]);
    const { call } = await box.mcp("--offline");
    assert.equal((await call("get_settings")).settings.wiki.after_research, "off");

    const { sources } = await call("index_status");
    assert.deepEqual(sources.map(({ source_id, counts }) => [source_id, counts.bookmarks]), [[
      "canvas",
      30,
    ], ["lamps", 1]]);
    assert.deepEqual((await call("search_bookmarks", { query: "油灯" })).results[0].tags, [
      "light",
    ]);
    assert.equal(
      (await call("search_bookmarks", { source_id: "canvas", group_id: "Sourdough" })).total,
      4,
    );
    const { versions: [, first] } = await call("source_history", { source_id: "lamps" });
    await call("sync_package", { package_path: first.snapshot_path, source_id: "lamps" });
    assert.equal(
      (await call("search_bookmarks", { source_id: "lamps" })).results[0].title,
      "Oil lamps",
    );

    const { results: [page], total } = await call("search_archive", {
      query: "about https://lamps.example/",
    });
    assert.equal(total, 1);
    assert.match((await call("read_archive", { sha256: page.sha256 })).text, /^This page is about/);

    const { tasks } = await call("research_status");
    const idOf = Object.fromEntries(tasks.map(({ status, research_id }) => [status, research_id]));
    assert.equal(
      (await call("research_verify", { research_id: idOf.completed })).checked.quotes,
      4,
    );
    await call("research_record", {
      research_id: idOf.incomplete,
      entry: { kind: "resume", text: "Years later." },
    });
    assert.equal(
      (await call("research_source", { research_id: idOf.incomplete, source_id: "s1" })).text,
      "Trim the wick weekly.",
    );
    const [{ name: external_id }] = listDirectory(box.path("data/service-runs"));
    assert.equal((await call("research_service_result", { external_id })).citation_count, 1);

    const earlier = await call("wiki_get", { page_id: "bread", revision: 1 });
    assert.deepEqual([earlier.page.sections[0].text, earlier.validation.status], [
      "First.",
      "current",
    ]);
    await call("wiki_write", { ...pageWrite("bread", idOf.completed), expected_revision: 2 });
    assert.deepEqual((await call("wiki_lint")).issues, []);
  });
}

Deno.test("data-N.zip holds an index of format N", () => {
  const formats = FROZEN.map((name) => {
    const files = unzipSync(Deno.readFileSync(join(import.meta.dirname, name)));
    // SQLite keeps `user_version` at byte 60 of the file.
    return new DataView(files["data/index.sqlite3"].buffer).getUint32(60);
  });
  assert.deepEqual(formats, [1, 2]);
});
