import assert from "node:assert/strict";
import { join } from "node:path";
import { Sandbox } from "../support/sandbox.ts";
import { callerFor } from "../support/call.ts";
import { edit, wikiIn } from "./fixture.ts";

const statusOf = async (wiki, page_id) =>
  (await wiki.call("wiki_get", { page_id })).validation.status;

Deno.test("a page is stale exactly while its evidence does not hold", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("heron");
  await wiki.write("wren", { claims: ["c2"] });
  const review = (verdict, text) =>
    wiki.record({ kind: "source_review", source_id: "s1", verdict, text });

  await review("accepted", "Other words, the same verdict.");
  assert.equal(await statusOf(wiki, "heron"), "current");
  await review("uncertain", "Perhaps an old version.");
  assert.equal(await statusOf(wiki, "heron"), "stale");
  await review("accepted", "It is the current version.");

  const { evidence } = await wiki.call("wiki_get", { page_id: "heron" });
  const { text, manifest } = evidence[0].citations[0].files;
  for (const { path } of [text, manifest]) {
    edit(wiki.path(path), (content) => `${content} `);
    assert.deepEqual(await wiki.codes(), ["invalid_evidence"]);
    edit(wiki.path(path), (content) => content.slice(0, -1));
    assert.equal(await statusOf(wiki, "heron"), "current");
  }

  await wiki.record({ kind: "retraction", claim_id: "c1", text: "Misread." });
  assert.partialDeepStrictEqual(await wiki.call("wiki_lint", {}), {
    status: "error",
    pages_checked: 2,
    total: 1,
    issues: [{
      page_id: "heron",
      severity: "error",
      research_id: wiki.research_id,
      claim_id: "c1",
    }],
    semantic_support: "not_scored",
  });
  assert.equal(await statusOf(wiki, "wren"), "current");
});

Deno.test("a task that is gone makes its pages stale; one that moved does not", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("heron");
  Deno.renameSync(join(box.data, "research"), box.path("tasks"));
  Deno.renameSync(wiki.root, box.path("notes"));
  const flags = ["wiki", "--directory", "notes"];
  const gone = await box.json([...flags, "get", "heron"]);
  assert.deepEqual([gone.validation.status, gone.page.title], ["stale", "About heron"]);
  const moved = await box.json([...flags, "--research-directory", "tasks", "get", "heron"]);
  assert.equal(moved.validation.status, "current");
});

Deno.test("a link warns when its target moves on, and fails when that is lost", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  const target = await wiki.write("wren");
  await wiki.write("heron", { links: [{ page_id: "wren", relation: "its rival" }] });
  await wiki.write("wren", {}, 1);
  assert.partialDeepStrictEqual(await wiki.call("wiki_lint", {}), {
    status: "ok",
    issues: [{ code: "link_has_newer_revision", severity: "warning", linked_page_id: "wren" }],
  });
  assert.equal(await statusOf(wiki, "heron"), "current");

  Deno.removeSync(target.artifacts.markdown_file);
  assert.deepEqual(await wiki.codes("heron"), ["missing_link_artifact"]);
  edit(wiki.path("index.json"), (text) => {
    const { pages: { heron }, ...index } = JSON.parse(text);
    return JSON.stringify({ ...index, pages: { heron } });
  });
  assert.deepEqual(await wiki.codes("heron"), ["missing_link"]);
  assert.equal(await statusOf(wiki, "heron"), "stale");
  assert.equal((await wiki.write("other")).revision, 1);
  assert.match(wiki.read("index.md"), /About other/);
});

Deno.test("lint checks earlier revisions, the chain and the catalog", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  const first = await wiki.write("heron");
  await wiki.write("heron", {}, 1);
  assert.deepEqual(await wiki.codes("nobody"), ["artifact_error"]);

  edit(wiki.path("index.md"), (text) => `${text}More.`);
  assert.deepEqual(await wiki.codes(), ["catalog_stale"]);
  assert.deepEqual(await wiki.codes("heron"), []);
  Deno.removeSync(wiki.path("index.md"));
  assert.deepEqual(await wiki.codes(), ["catalog_missing"]);
  await wiki.write("heron", {}, 2);
  assert.deepEqual(await wiki.codes(), []);

  edit(first.artifacts.record_file, (text) => `${text} `);
  assert.deepEqual(await wiki.codes(), ["artifact_error"]);
  assert.equal(await statusOf(wiki, "heron"), "current");
  edit(wiki.path("index.json"), (text) => text.replace('"revision": 3', '"revision": 4'));
  assert.match((await wiki.call("wiki_lint", {})).issues[0].message, /history is broken/);
});

Deno.test("an agent pages through what lint found, errors first", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("a-target", { claims: ["c2"] });
  const links = [{ page_id: "a-target", relation: "a rival" }];
  for (const id of ["b", "c", "d"]) await wiki.write(id, { links });
  await wiki.write("a-target", { claims: ["c2"] }, 1);
  await wiki.record({ kind: "retraction", claim_id: "c1", text: "Misread." });
  const call = callerFor(box.context({ pageBytes: 600 }));
  const parts = [];
  for (let offset = 0; offset !== null; offset = parts.at(-1).next_offset) {
    parts.push(await call("wiki_lint", { offset }));
  }
  assert.deepEqual(parts.map(({ status, total }) => [status, total]), Array(3).fill(["error", 6]));
  assert.deepEqual(
    parts.flatMap(({ issues }) => issues).map(({ severity, page_id }) => `${severity} ${page_id}`),
    ["error b", "error c", "error d", "warning b", "warning c", "warning d"],
  );
});
