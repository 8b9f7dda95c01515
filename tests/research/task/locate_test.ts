import assert from "node:assert/strict";
import { join } from "node:path";
import { exists } from "../../../src/base/storage/files.ts";
import { Database } from "../../../src/base/storage/sqlite.ts";
import { loadText, newestPages, savedUrls } from "../../../src/pages/index/lookup.ts";
import { withAllTexts } from "../../../src/research/evidence_index.ts";
import { checkHealth } from "../../../src/research/health.ts";
import { openTask } from "../../../src/research/task/locate.ts";
import { holdTasks } from "../../../src/research/task/task.ts";
import { KITE_TEXT, workbench } from "../workbench.ts";

const statusOf = async (bench) =>
  Object.fromEntries(
    (await bench.call("research_status", {})).tasks.map((
      each,
    ) => [each.research_id, each.location_status]),
  );

Deno.test("listing and looking up tasks creates nothing", async () => {
  await using bench = await workbench();
  assert.deepEqual(await bench.call("research_status", {}), {
    tasks: [],
    total: 0,
    next_offset: null,
  });
  await assert.rejects(
    bench.call("research_status", { research_id: "r-1" }),
    /no research task "r-1"/,
  );
  await assert.rejects(bench.call("research_status", { research_id: "../x" }), /research_id must/);
  assert.equal(checkHealth(bench.context)[0].status, "absent");
  assert(!exists(bench.box.data));
});

Deno.test("a task is found after the settings change, and the registry forgets none", async () => {
  await using bench = await workbench();
  const { box } = bench;
  await bench.configure({ output: { directory: box.path("first") } });
  const early = await bench.start();
  await bench.configure({ output: { directory: box.path("second") } });
  const moved = await bench.start({ output_directory: box.path("chosen") });
  assert.equal(moved.started.output.placement, "explicit");
  assert.equal((await early.call("status")).directory, box.path("first", early.id));

  Deno.renameSync(box.path("chosen"), box.path("elsewhere"));
  assert.deepEqual(await statusOf(bench), { [early.id]: "ok", [moved.id]: "missing" });
  await assert.rejects(moved.call("status"), /no longer at .*chosen.*--directory/);
  const pinned = await box.json(["research", "--directory", "elsewhere", "status"]);
  assert.deepEqual(pinned.tasks.map((each) => each.research_id), [moved.id]);

  Deno.symlinkSync(box.path("elsewhere"), box.path("chosen"));
  assert.equal((await statusOf(bench))[moved.id], "invalid");
  await assert.rejects(moved.call("status"), /not trusted/);
});

Deno.test("processes that start tasks at once all get into the registry", async () => {
  await using bench = await workbench();
  const input = { brief: "b", questions: [{ id: "q", question: "?" }] };
  const start = (name) =>
    bench.box.json(["research", "start", "--directory", name, "--input", "-"], { input });
  const started = await Promise.all(["a", "b", "c", "d"].map(start));
  assert.deepEqual(
    await statusOf(bench),
    Object.fromEntries(started.map((each) => [each.research_id, "ok"])),
  );
});

Deno.test("a damaged or newer state is named and left untouched, and hides no other task", async () => {
  await using bench = await workbench();
  const [damaged, emptied, newer, sound] = await Promise.all([1, 2, 3, 4].map(() => bench.start()));
  const stateOf = (task) => join(task.directory, "state.sqlite3");
  Deno.writeTextFileSync(stateOf(damaged), "not a database, but long enough to be read as one");
  Deno.writeTextFileSync(stateOf(emptied), "");
  {
    using database = new Database(stateOf(newer));
    database.exec("PRAGMA user_version = 99");
  }
  await damaged.refuses(() => damaged.call("status"), /state\.sqlite3 is damaged/);
  await emptied.refuses(() => emptied.supply(), /state\.sqlite3 is damaged/);
  await newer.refuses(() => newer.supply(), /format version 99/);
  assert.equal((await statusOf(bench))[sound.id], "ok");
  assert.equal(checkHealth(bench.context).filter(({ status }) => status === "problem").length, 3);
  assert.equal(await withAllTexts(bench.context, (_index, { faults }) => faults.length), 3);
});

Deno.test("with a damaged registry central tasks still open, and no new one is half made", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  bench.box.write("data/research-locations.json", '{"tasks": {');
  assert.equal((await task.call("status")).status, "active");
  await assert.rejects(bench.start(), /research-locations\.json is not valid JSON/);
  assert.deepEqual(
    [...Deno.readDirSync(join(bench.box.data, "research"))].map(({ name }) => name),
    [task.id],
  );
});

Deno.test("the index of saved pages takes in a task's new source", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  const indexed = () =>
    withAllTexts(bench.context, (index) =>
      newestPages(index, savedUrls(index))
        .map(({ text_id, caveats }) => [loadText(index, text_id).body, caveats]));
  assert.deepEqual(await indexed(), []);
  await task.supply();
  assert.deepEqual(await indexed(), [[KITE_TEXT, ["supplied_by_agent"]]]);
});

Deno.test("held tasks take no write from another connection until they are let go", async () => {
  await using bench = await workbench();
  using first = openTask(bench.context, (await bench.start()).id);
  using second = openTask(bench.context, (await bench.start()).id);
  const tryWriting = (task) => {
    using other = new Database(task.path("state.sqlite3"), { busyMs: 0 });
    other.write(() => {});
  };
  holdTasks([second, first], () => {
    for (const task of [first, second]) assert.throws(() => tryWriting(task), /locked/);
  });
  [first, second].forEach(tryWriting);
});
