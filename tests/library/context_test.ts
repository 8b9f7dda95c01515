import assert from "node:assert/strict";
import { callTool } from "../../src/tools/definition/tool.ts";
import { getContextTool } from "../../src/tools/library/context.ts";
import { searchBookmarksTool } from "../../src/tools/library/queries.ts";
import { syncPackageTool } from "../../src/tools/library/sources.ts";
import { bookmark, CanvasBuilder, exampleCanvas, folder } from "../support/canvas.ts";
import { Sandbox } from "../support/sandbox.ts";

const RYE = bookmark("Rye", "https://bread.example/rye", { id: "rye", tags: ["bread"] });

const ids = (nodes) => nodes.map(({ node_id }) => node_id);
const labels = ({ sections }) => sections.map(({ label }) => label);
const pairs = ({ memberships }) => memberships.map((one) => `${one.group_id} ${one.node_id}`);

/** Syncs a canvas, and gives `get_context` and the number of bookmarks that a search finds. */
async function synced(box, canvas, source_id = "canvas") {
  const context = box.context();
  const package_path = canvas.writeZip(box.path(`${source_id}.zip`));
  const { counts, warnings } = await callTool(
    syncPackageTool,
    { package_path, source_id },
    context,
  );
  return {
    counts,
    warnings,
    contextOf: (args) => callTool(getContextTool, { source_id, ...args }, context),
    total: async (args) =>
      (await callTool(searchBookmarksTool, { source_id, ...args }, context)).total,
  };
}

Deno.test("the whole canvas reads the same in either language, under any vault path", async () => {
  await using box = new Sandbox();
  const forms = [{}, { language: "zh", root: "书签画布" }, { vaultPrefix: "Permanent/临时栏目/" }];
  for (const [at, form] of forms.entries()) {
    const { counts, warnings, contextOf } = await synced(box, exampleCanvas(form), `form-${at}`);
    const expected = { bookmarks: 8, unique_urls: 6, folders: 4, sections: 5, nodes: 9, edges: 4 };
    assert.deepEqual([counts, warnings], [expected, []]);
    const canvas = await contextOf();
    assert.deepEqual(
      canvas.sections.map((card) => [card.label, card.is_anchor, card.bookmark_count]),
      [["A", false, 4], ["B", true, 4], ["A-1", false, 2], ["A-1-1", false, 1], ["B-1", false, 1]],
    );
    assert.deepEqual(pairs(canvas).sort(), [
      "group-baking group-starters",
      "group-baking md-node-1",
      "group-baking temp-section-A-1",
      "group-baking temp-section-A-1-1",
      "group-home permanent-section-copy-B",
      "group-home temp-section-B-1",
      "group-starters md-node-1",
      "group-starters temp-section-A-1-1",
    ]);
    const directions = canvas.edges.map(({ direction }) => direction);
    assert.deepEqual(directions, ["forward", "forward", "none", "both"]);
    assert.deepEqual([canvas.related_nodes, canvas.items], [[], undefined]);
  }
});

Deno.test("a card comes with its groups, its arrows and their far ends", async () => {
  await using box = new Sandbox();
  const { contextOf } = await synced(box, exampleCanvas());
  const card = await contextOf({ section: "A-1-1" });
  assert.deepEqual(ids(card.nodes), ["temp-section-A-1-1"]);
  assert.deepEqual(ids(card.groups), ["group-baking", "group-starters"]);
  assert.deepEqual(card.edges.map(({ label }) => label), ["narrows to", null]);
  assert.deepEqual(
    card.related_nodes.map(({ label, text }) => label ?? text),
    ["A-1", "Feed it **daily**."],
  );
  for (const section of ["temp-section-A-1-1", "Temporary/General Chain/A-1-1 Starter.json"]) {
    assert.deepEqual(await contextOf({ section }), card);
  }
});

Deno.test("a group comes with its members, and with the group around it as related", async () => {
  await using box = new Sandbox();
  const { contextOf } = await synced(box, exampleCanvas());
  const group = await contextOf({ group_id: "Starters" });
  assert.deepEqual(labels(group), ["A-1-1"]);
  assert.deepEqual(ids(group.groups), ["group-starters"]);
  assert.deepEqual(ids(group.nodes), ["temp-section-A-1-1", "md-node-1"]);
  assert.deepEqual(ids(group.related_nodes), ["temp-section-A-1", "group-baking"]);
  assert.deepEqual(await contextOf({ group_id: "group-starters" }), group);
});

Deno.test("a copy reaches the main tree once, yet its group does not hold the main card", async () => {
  await using box = new Sandbox();
  const { contextOf, total } = await synced(box, exampleCanvas().copy("C", { at: [0, 900, 9, 9] }));
  assert.equal(await total({ section: "B" }), 4);
  assert.equal(await total({ group_id: "Home" }), 5);
  assert.equal(await total({ group_id: "Home", section: "B" }), 4);
  assert.equal(await total({ group_id: "Home", section: "A" }), 0);
  assert.deepEqual(labels(await contextOf({ group_id: "Home", section: "A" })), []);
});

Deno.test("flush with the border is inside, a pixel over is not, and twins hold neither", async () => {
  await using box = new Sandbox();
  const canvas = new CanvasBuilder()
    .group("one", "Twin", [0, 0, 100, 100]).group("two", "Twin", [0, 0, 100, 100])
    .group("overlap", "Overlap", [50, 50, 100, 100])
    .text("flush", "a", [0, 0, 100, 100]).text("shared", "b", [50, 50, 50, 50])
    .text("left", "c", [-1, 0, 9, 9]).text("top", "d", [0, -1, 9, 9])
    .text("right", "e", [0, 0, 101, 9]).text("bottom", "f", [0, 0, 9, 101]);
  const { contextOf } = await synced(box, canvas);
  assert.deepEqual(
    pairs(await contextOf()),
    ["one flush", "two flush", "one shared", "two shared", "overlap shared"],
  );
  await assert.rejects(contextOf({ group_id: "Twin" }), /2 groups .* the ID of one: one, two/);
});

Deno.test("an item comes with its ancestors and every card that shows it", async () => {
  await using box = new Sandbox();
  const canvas = new CanvasBuilder()
    .main([folder("Bar", [folder("CI/CD", [RYE], { id: "inner", note: "Old" })], { id: "bar" })])
    .copy("B").card("A-1", []);
  const { contextOf } = await synced(box, canvas);
  const { items, ...around } = await contextOf({ item_id: "rye", section: "B" });
  assert.deepEqual(JSON.parse(JSON.stringify(items)), [{
    section_id: "permanent-section",
    section_label: "A",
    item_id: "rye",
    parent_id: "inner",
    title: "Rye",
    url: "https://bread.example/rye",
    folder_path: ["Bar", "CI/CD"],
    tags: ["bread"],
    item_type: "bookmark",
    ancestors: [{ item_id: "bar", title: "Bar" }, { item_id: "inner", title: "CI/CD" }],
  }]);
  assert.deepEqual(labels(around), ["A", "B"]);
  const [inner] = (await contextOf({ item_id: "inner" })).items;
  assert.deepEqual([inner.item_type, inner.note, inner.ancestors.length], ["folder", "Old", 1]);
  await assert.rejects(
    contextOf({ item_id: "rye", section: "A-1" }),
    /outside the selected section or group\. It is in the section permanent-section/,
  );
  await assert.rejects(contextOf({ item_id: "oat" }), /no item "oat" in canvas/);
});

Deno.test("a card imported again repeats its label and item IDs, and both are kept", async () => {
  await using box = new Sandbox();
  const canvas = new CanvasBuilder().card("A-1", [RYE]).card("A-1", [RYE], { id: "imported - 1" });
  const { counts, contextOf } = await synced(box, canvas);
  assert.deepEqual([counts.bookmarks, counts.unique_urls], [2, 1]);
  assert.deepEqual(labels(await contextOf({ section: "A-1" })), ["A-1", "A-1"]);
  assert.equal((await contextOf({ item_id: "rye" })).items.length, 2);
  assert.equal((await contextOf({ item_id: "rye", section: "imported - 1" })).items.length, 1);
});

Deno.test("a card may have no node, and a copy no main card", async () => {
  await using box = new Sandbox();
  const offCanvas = await synced(box, new CanvasBuilder().main([RYE], { at: null }).copy("B"));
  const canvas = await offCanvas.contextOf();
  assert.deepEqual([labels(canvas), ids(canvas.nodes)], [["A", "B"], ["permanent-section-copy-B"]]);
  assert.equal(await offCanvas.total({ section: "B" }), 1);

  const orphan = await synced(box, new CanvasBuilder().copy("B"), "orphan");
  const [copy] = (await orphan.contextOf()).sections;
  assert.deepEqual([copy.canonical_id, copy.bookmark_count], [null, 0]);
  assert.equal(await orphan.total({ section: "B" }), 0);
});

Deno.test("an unknown section or group is refused, naming those that there are", async () => {
  await using box = new Sandbox();
  const { contextOf, total } = await synced(box, exampleCanvas());
  await assert.rejects(contextOf({ section: "Z" }), /sections are: A, B, A-1, A-1-1, B-1\./);
  await assert.rejects(contextOf({ group_id: "baking" }), /Did you mean "Baking"\?/);
  await synced(box, new CanvasBuilder().main([RYE]), "plain");
  assert.equal(await total({ source_id: undefined, group_id: "Baking" }), 3);
  await assert.rejects(total({ source_id: undefined, group_id: "Nowhere" }), /in any source/);
  await assert.rejects(contextOf({ source_id: undefined }), /several sources/);
});

Deno.test("an agent reads a large canvas in pages that add up to the whole", async () => {
  await using box = new Sandbox();
  const canvas = new CanvasBuilder().group("all", "All", [0, -6000, 1e6, 2000]);
  for (let at = 0; at < 200; at++) canvas.card(`A-${at}`, [], { description: "说明".repeat(50) });
  await synced(box, canvas);
  const server = await box.mcp();
  const pages = [];
  for (let offset = 0; offset !== null; offset = pages.at(-1).next_offset) {
    pages.push(await server.call("get_context", { offset }));
    assert(Buffer.byteLength(JSON.stringify(pages.at(-1))) <= 28_000);
  }
  assert(pages.length > 2);
  const whole = await box.json(["context"]);
  for (const list of ["sections", "groups", "nodes", "memberships"]) {
    assert.deepEqual(pages.flatMap((page) => page[list]), whole[list]);
  }
});

Deno.test("a live canvas is refreshed first, unless told not to", async () => {
  await using box = new Sandbox();
  const directory = exampleCanvas().writeDirectory(box.path("live"));
  await box.json(["sync", directory, "--mode", "live"]);
  exampleCanvas().group("new", "New", [0, 0, 700, 700]).writeDirectory(directory);
  assert.equal((await box.json(["context", "--no-refresh"])).groups.length, 3);
  assert.deepEqual(labels(await box.json(["context", "--group", "New"])), ["A"]);
});

Deno.test("a terminal gets the canvas as an outline", async () => {
  await using box = new Sandbox();
  await synced(box, exampleCanvas());
  const { text } = await box.terminal(["context", "--group", "Baking"]);
  assert.deepEqual(text.split("\n").slice(0, 5), [
    "Baking  group-baking",
    "  A-1  Bread  2 bookmarks",
    "  Starters  group-starters",
    "    A-1-1  Starter  1 bookmark",
    "    “Feed it **daily**.”",
  ]);
  assert.match(text, /A-1 Bread +→ +A-1-1 Starter +narrows to/);
});

Deno.test("a node for a file that is no card is named by its path", async () => {
  await using box = new Sandbox();
  const note = { id: "n", type: "file", file: "Notes/Rye.md", x: 0, y: 0, width: 9, height: 9 };
  box.write("c/notes.canvas", { nodes: [note], edges: [] });
  await box.json(["sync", box.path("c")]);
  assert.equal((await box.json(["context"])).nodes[0].label, "Notes/Rye.md");
});
