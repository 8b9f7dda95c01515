import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { sha256 } from "../../../src/base/hash.ts";
import { exists } from "../../../src/base/storage/files.ts";
import { changedEntries } from "../../../src/research/checks/freshness.ts";
import { openTask } from "../../../src/research/task/locate.ts";
import { bookmark, CanvasBuilder, folder } from "../../support/canvas.ts";
import { filesUnder } from "../../support/files.ts";
import { KITES, manyUrls, TIDES, workbench } from "../workbench.ts";

const BREAD = "https://bread.example/";
const idOf = (url) => `u-${sha256(url).slice(0, 32)}`;
const urlsOf = async (task) =>
  (await task.items("inventory")).map((each) => each.original_url).sort();

function canvas({ kiteTitle = "Kites", more = [] } = {}) {
  const kites = bookmark(kiteTitle, KITES, { id: "k", note: "my note", tags: ["wind"] });
  return new CanvasBuilder()
    .main([folder("Outdoors", [kites], { id: "f" }), bookmark("Bread", BREAD), ...more])
    .copy("B", { at: [5010, 5010, 100, 100] })
    .card("A-1", [bookmark("Tides", TIDES), bookmark("Again", KITES)], {
      at: [9010, 9010, 100, 100],
    })
    .group("g1", "Copies", [5000, 5000, 500, 500])
    .group("g2", "Sea", [9000, 9000, 500, 500])
    .edge("temp-section-A-1", "permanent-section-copy-B", { label: "see" });
}

async function withCanvas() {
  const bench = await workbench();
  await bench.sync(canvas().writeZip(bench.box.path("in/canvas.zip")), "c");
  return bench;
}

Deno.test("a URL list gives one entry per exact URL, ordered by ID, with its kind", async () => {
  await using bench = await workbench();
  const kinds = {
    [KITES]: "web",
    [`${KITES}#top`]: "web",
    "http://192.168.1.1/": "private",
    "https://a.example/?token=1": "sensitive",
    "file:///notes.txt": "local",
    "javascript:void(0)": "unsupported",
  };
  const task = await bench.start({ urls: [...Object.keys(kinds), KITES] });
  const { items, scope_total } = await task.call("inventory");

  assert.equal(scope_total, 6);
  assert.deepEqual(items.map(({ id }) => id), Object.keys(kinds).map(idOf).sort());
  assert.deepEqual(
    Object.fromEntries(items.map((each) => [each.original_url, each.url_kind])),
    kinds,
  );
  const [kites] = (await task.call("inventory", { inventory_ids: [idOf(KITES)] })).items;
  assert.deepEqual(kites.instances.map((each) => each.input_index), [0, 6]);
  assert.equal(items.find(({ id }) => id === idOf(`${KITES}#top`)).retrieval_url, KITES);
  const file = Deno.readTextFileSync(task.started.artifacts.inventory);
  assert.deepEqual(JSON.parse(file).entries, items);
  assert(file.includes(`\n    ${JSON.stringify(items[0])},\n`), "one entry a line");
  assert.equal(task.started.source_scope.total_instances, 7);
  assert.equal(task.started.source_freshness.state, "not_applicable");
  assert.equal(Deno.statSync(task.directory).mode & 0o077, 0);
  assert(exists(task.started.work_directory));
});

Deno.test("a copy card adds an appearance to a bookmark, and no instance", async () => {
  await using bench = await withCanvas();
  const task = await bench.start({ source_ids: ["c"] });
  const [{ instances }] = (await task.call("inventory", { inventory_ids: [idOf(KITES)] })).items;

  assert.equal(instances.length, 2);
  const { title, folder_path, note, tags, appearances } = instances.find((each) =>
    each.item_id === "k"
  );
  assert.deepEqual([title, folder_path, note, tags], ["Kites", ["Outdoors"], "my note", ["wind"]]);
  assert.deepEqual(
    appearances.map(({ is_copy, groups, edges }) => [is_copy, groups[0]?.label, edges[0]?.label]),
    [[false, undefined, undefined], [true, "Copies", "see"]],
  );
});

Deno.test("each selector gives its subset, and the folder holds nothing of the rest", async () => {
  await using bench = await withCanvas();
  const ref = { source_id: "c", section_id: "B", item_id: "k" };
  const subsets = [
    [{ select: { group_id: "Sea" } }, [KITES, TIDES]],
    [{ select: { folder_id: "f" } }, [KITES]],
    [{ select: { tags: ["wind"] } }, [KITES]],
    [{ select: { site: "tides.example" } }, [TIDES]],
    [{ select: { section: "A-1", targets: ["tides", "bread"] } }, [TIDES]],
    [{ inventory_ids: [idOf(TIDES)] }, [TIDES]],
    [{ bookmark_refs: [ref] }, [KITES]],
  ];
  for (const [selector, urls] of subsets) {
    const task = await bench.start({ source_ids: ["c"], scope_mode: "subset", ...selector });
    assert.deepEqual(await urlsOf(task), urls);
    assert.equal(task.started.source_scope.total_urls, 3);
    for (const file of filesUnder(task.directory)) {
      assert(!Deno.readTextFileSync(file).includes(BREAD));
    }
  }
  assert.deepEqual(await urlsOf(await bench.start({ select: { group_id: "Sea" } })), [
    KITES,
    TIDES,
  ]);

  const focused = await bench.start({ bookmark_refs: [ref] });
  assert.deepEqual(await urlsOf(focused), [BREAD, KITES, TIDES]);
  assert.deepEqual((await focused.items("bookmark_context")).map(({ url }) => url), [KITES]);
});

Deno.test("a folder's name is looked up only in the sources that the task names", async () => {
  await using bench = await workbench();
  const lists = {
    a: `# Sea\n${TIDES}`,
    b: `# Sky\n${KITES}`,
    other: `# Trips\n## Sea\n${BREAD}\n# Secret\n${BREAD}`,
  };
  for (const [id, text] of Object.entries(lists)) {
    await bench.sync(bench.box.write(`${id}.md`, text), id);
  }
  const startIn = (folder_id) => bench.start({ source_ids: ["a", "b"], select: { folder_id } });
  assert.deepEqual(await urlsOf(await startIn("Sea")), [TIDES]);
  await assert.rejects(startIn("Secre"), /no folder .* in the selection\. library_overview/);
});

Deno.test("a request that contradicts itself or names nothing creates no task", async () => {
  await using bench = await withCanvas();
  const subset = { source_ids: ["c"], scope_mode: "subset" };
  const twice = [{ id: "a", question: "?" }, { id: "a", question: "?" }];
  const refusals = [
    [{ urls: [KITES], source_ids: ["c"] }, /not both/],
    [subset, /exactly one of/],
    [{ ...subset, select: {}, inventory_ids: [idOf(KITES)] }, /exactly one of/],
    [{ source_ids: ["c"], inventory_ids: [idOf(KITES)] }, /needs scope_mode "subset"/],
    [{ ...subset, inventory_ids: ["u-0"] }, /u-0, which is no URL/],
    [{ ...subset, select: { targets: ["zebra"] } }, /matches no bookmark/],
    [{ source_ids: ["d"] }, /no source "d"/],
    [{ bookmark_refs: [{ source_id: "c", section_id: "A", item_id: "f" }] }, /bookmark_refs\[0\]/],
    [{ questions: twice }, /must not repeat an id/],
    [{ urls: manyUrls(10_001) }, /at most 10000/],
    [{ output_directory: "here" }, /must be absolute/],
    [{ output_directory: bench.box.path("home/.ssh") }, /hidden folder.*--directory/],
    [{ output_directory: bench.box.path("in/canvas.zip/tasks") }, /cannot be written/],
    [{ output_directory: canvas().writeDirectory(bench.box.path("dir")) }, /canvas package/],
  ];
  for (const [args, pattern] of refusals) await assert.rejects(bench.start(args), pattern);
  assert.deepEqual((await bench.call("research_status", {})).tasks, []);
  assert(!exists(join(bench.box.data, "research")));
});

Deno.test("the default budget follows the inventory, and a small one trims nothing", async () => {
  await using bench = await workbench();
  const planFor = async (args) => (await bench.start(args)).started.initial_fetch_plan;
  assert.equal((await planFor({})).configured_limit, 12);
  assert.equal((await planFor({ urls: manyUrls(207) })).configured_limit, 38);
  assert.equal((await planFor({ urls: manyUrls(9), providers: ["jina"] })).configured_limit, 21);
  assert.equal((await planFor({ budget: { max_fetch_calls: 500 } })).budget_source, "explicit");
  assert.deepEqual(await planFor({ urls: manyUrls(1000) }), {
    selected_urls: 1000,
    max_urls_per_call: 8,
    minimum_required: 125,
    configured_limit: 80,
    default_limit: 80,
    budget_source: "scope_default",
    call_shortfall: 45,
    urls_beyond_capacity: 360,
  });
});

Deno.test("saved pages and direct reads make no shortfall", async () => {
  await using bench = await workbench();
  const urls = manyUrls(20);
  async function shortfall(args) {
    const { started } = await bench.start({ urls, budget: { max_fetch_calls: 1 }, ...args });
    const plan = started.initial_fetch_plan;
    return [plan.minimum_required, plan.call_shortfall, plan.urls_beyond_capacity];
  }
  const save = (some) => bench.save(Object.fromEntries(some.map((url) => [url, `Of ${url}`])));
  assert.deepEqual(await shortfall(), [3, 2, 12]);
  save(urls.slice(0, 10));
  assert.deepEqual(await shortfall(), [2, 1, 2]);
  await bench.configure({ direct: { enabled: true } });
  assert.deepEqual(await shortfall(), [0, 0, 0]);
  assert.deepEqual(await shortfall({ providers: ["exa"] }), [2, 1, 2]);
  save(urls.slice(10));
  assert.deepEqual(await shortfall({ providers: ["exa"] }), [0, 0, 0]);
});

Deno.test("the language comes from the argument, then the setting, then the brief", async () => {
  await using bench = await workbench();
  const languageOf = async (args) => (await bench.start(args)).started.language;
  assert.equal(await languageOf({ brief: "比较 PostgreSQL 和 Elasticsearch" }), "zh");
  assert.equal(await languageOf({ brief: "What do my pages say about 咖啡?" }), "en");
  await bench.configure({ research: { response_language: "zh" } });
  assert.equal(await languageOf({}), "zh");
  assert.equal(await languageOf({ language: "en" }), "en");
});

Deno.test("beside_input puts a task next to its source, or says why it could not", async () => {
  await using bench = await withCanvas();
  const { box } = bench;
  await bench.configure({ output: { mode: "beside_input" } });
  const outputFor = async (args) => (await bench.start(args)).started.output;
  const reasonFor = async (name, prepare = () => {}) => {
    const path = canvas().writeZip(box.path(name, "c.zip"));
    await bench.sync(path, name);
    prepare(path);
    const output = await outputFor({ source_ids: [name] });
    assert.deepEqual([output.placement, dirname(output.path)], [
      "central",
      join(box.data, "research"),
    ]);
    return output.fallback_reason;
  };

  const beside = await bench.start({ source_ids: ["c"] });
  assert.equal(dirname(beside.directory), box.path("in/canvas.bookmark-research"));
  assert.equal((await beside.call("status")).status, "active");
  assert.equal(await reasonFor("gone", Deno.removeSync), "input_unavailable");
  assert.equal(
    await reasonFor("git", () => box.write("git/.git/HEAD", "")),
    "inside_git_repository",
  );
  const makePlugin = () => box.write("plugin/.claude-plugin/plugin.json", {});
  assert.equal(await reasonFor("plugin", makePlugin), "inside_plugin_directory");
  assert.equal(
    await reasonFor("taken", () => box.write("taken/c.bookmark-research", "")),
    "not_writable",
  );
  const makeProfile = () => ["Preferences", "History"].map((name) => box.write(`me/${name}`, ""));
  assert.equal(await reasonFor("me", makeProfile), "inside_browser_profile");
  const makePackage = () => canvas().writeDirectory(box.path("package"));
  assert.equal(await reasonFor("package", makePackage), "inside_canvas_package");
  assert.equal((await outputFor({ urls: [KITES] })).fallback_reason, "no_input_path");
  assert.equal((await outputFor({ source_ids: ["c", "git"] })).fallback_reason, "multiple_sources");
  await assert.rejects(outputFor({ select: { tags: ["wind"] } }), /source_ids.*: c, git, gone, /);
});

Deno.test("a live source is refreshed first, and one that cannot be is refused", async () => {
  await using bench = await workbench();
  const directory = canvas().writeDirectory(bench.box.path("live"));
  await bench.sync(directory, "c", { mode: "live" });
  canvas({ more: [bookmark("New", "https://new.example/")] }).writeDirectory(directory);
  assert.equal((await bench.start({ source_ids: ["c"] })).started.counts.inventory, 4);
  Deno.removeSync(directory, { recursive: true });
  await assert.rejects(
    bench.start({ source_ids: ["c"] }),
    /is unavailable, so a task would freeze/,
  );
});

Deno.test("the input stays frozen, and a change is traced to the entries that it touches", async () => {
  await using bench = await withCanvas();
  const task = await bench.start({ source_ids: ["c"] });
  const resync = (edits) =>
    bench.sync(canvas(edits).writeZip(bench.box.path("in/canvas.zip")), "c");
  const freshness = async () => (await task.call("status")).source_freshness;
  const changed = () => {
    using opened = openTask(bench.context, task.id);
    return changedEntries(bench.context, opened, [KITES, TIDES, BREAD].map(idOf));
  };

  assert.deepEqual(await freshness(), { state: "unchanged", requires_review: false });
  await resync({ more: [bookmark("New", "https://new.example/")] });
  assert.deepEqual(await freshness(), { state: "changed", requires_review: true });
  assert.deepEqual(changed(), []);
  await resync({ kiteTitle: "Renamed" });
  assert.deepEqual(changed(), [idOf(KITES)]);
  await bench.call("remove_source", { source_id: "c" });
  assert.equal((await freshness()).state, "unknown");
  assert.equal(changed().length, 3);
  assert.deepEqual(await urlsOf(task), [BREAD, KITES, TIDES]);
});
