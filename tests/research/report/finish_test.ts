import assert from "node:assert/strict";
import { join } from "node:path";
import { exists } from "../../../src/base/storage/files.ts";
import { Database } from "../../../src/base/storage/sqlite.ts";
import { filesUnder, hashesUnder } from "../../support/files.ts";
import { KITE_TEXT, KITES, manyUrls, TIDES, workbench } from "../workbench.ts";

async function readyTask(bench) {
  const task = await bench.start({ urls: [KITES] });
  const reviewed = await task.review();
  await task.answer(reviewed.claim);
  return { task, ...reviewed };
}

Deno.test("coverage divides by the whole inventory, and each filter lists its entries", async () => {
  await using bench = await workbench();
  const urls = manyUrls(7);
  const [reviewed, lapsed, excluded, blocked, accepted, failed, missing] = urls;
  const task = await bench.start({ urls });
  const entries = await task.items("inventory");
  const settle = (url, fields) => {
    const inventory_id = entries.find((entry) => entry.original_url === url).id;
    return task.record({ kind: "inventory_review", inventory_id, text: "Why.", ...fields });
  };
  await task.review(reviewed);
  await task.judge((await task.review(lapsed)).source, "uncertain");
  await settle(excluded, { disposition: "excluded", reason_code: "non_content" });
  await settle(blocked, { disposition: "blocked" });
  await task.judge(await task.supply(accepted), "accepted");
  bench.web.setPage(failed, { status: 404 });
  await task.fetch({ urls: [failed] });

  const { metrics, difference_counts } = await task.call("coverage");
  assert.deepEqual(Object.values(metrics).map(({ count, total }) => [count, total]), [
    [6, 7],
    [2, 7],
    [1, 7],
    [0, 1],
  ]);
  const expected = {
    all: urls,
    missing: [missing],
    unread: [lapsed, blocked, failed, missing],
    unreviewed: [lapsed, blocked, accepted, failed, missing],
    blocked: [lapsed, blocked],
    excluded: [excluded],
    reviewed: [reviewed],
  };
  for (const [filter, listed] of Object.entries(expected)) {
    const { items } = await task.call("coverage", { filter });
    assert.deepEqual(items.map((row) => row.original_url).sort(), listed);
    assert.equal(difference_counts[filter], listed.length);
  }
});

Deno.test("completing is refused with every blocker named, and nothing written", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  const source = await task.supply();
  const claim_ids = [(await task.claim(source)).id, (await task.claim(source, "wind")).id];
  await task.record({ kind: "conflict", claim_ids, text: "?" });
  const run = { kind: "external_run", id: "w", provider: "host", run_id: "1", text: "Sent." };
  await task.record({ ...run, status: "unknown_outcome" });

  const refusal = await task.refuses(() => task.finish(), /cannot finish as completed/);
  const named = [
    /2 inventory entries/,
    /No inventory entry is reviewed/,
    /\(q1\)/,
    /\(x1\)/,
    /\(w\)/,
  ];
  for (const blocker of named) assert.match(refusal, blocker);
});

Deno.test("blocked is not enough to complete, and neither is excluding everything", async () => {
  await using bench = await workbench();
  const { task, entry: { kind, inventory_id } } = await readyTask(bench);
  await task.record({ kind, inventory_id, disposition: "blocked", text: "Down." });
  await task.refuses(() => task.finish(), /1 inventory entry is neither/);
  await task.record({
    kind,
    inventory_id,
    disposition: "excluded",
    reason_code: "private",
    text: "Mine.",
  });
  await task.refuses(() => task.finish(), /No inventory entry is reviewed/);
});

Deno.test("a task of questions only completes, with no rate for its empty inventory", async () => {
  await using bench = await workbench();
  const task = await bench.start({});
  await task.answer(await task.claim(await task.supply()));
  const { coverage } = await task.finish();
  assert.deepEqual(coverage.metrics.usable_text, { count: 0, total: 0, rate: null });
});

Deno.test("no status passes a claim on a rejected source, changed text or a changed inventory", async () => {
  await using bench = await workbench();
  const { task, source, claim } = await readyTask(bench);
  for (const file of [source.body_file, "inventory.json"]) {
    const path = join(task.directory, file);
    const content = Deno.readTextFileSync(path);
    Deno.writeTextFileSync(path, `${content} `);
    await task.refuses(() => task.finish("cancelled"), /no longer matches its hash/);
    Deno.writeTextFileSync(path, content);
  }
  await task.judge(source, "rejected");
  await task.refuses(() => task.finish("incomplete"), /Claim c1 cites the rejected source s1/);
  await task.record({ kind: "retraction", claim_id: claim.id, text: "Its source fell." });
  assert.equal((await task.finish("incomplete")).status, "incomplete");
});

Deno.test("changed text is unusable at once, and saving it again mends it", async () => {
  await using bench = await workbench();
  const { task, source } = await readyTask(bench);
  Deno.writeTextFileSync(join(task.directory, source.body_file), KITE_TEXT.toUpperCase());
  const { metrics, items: [row] } = await task.call("coverage");
  assert.deepEqual(Object.values(metrics).map(({ count }) => count), [1, 0, 0, 0]);
  assert.equal(row.disposition, "blocked");
  await task.refuses(() => task.call("source", { source_id: source.id }), /no longer matches/);
  await task.refuses(() => task.judge(source, "accepted"), /no longer matches/);
  await task.supply();
  assert((await task.call("coverage")).completion_ready);
});

Deno.test("a completed task is final: it replays, and takes no change", async () => {
  await using bench = await workbench();
  const { task, entry } = await readyTask(bench);
  await task.refuses(() => task.record({ kind: "resume", text: "Again." }), /is active/);
  const finished = await task.finish();
  for (const path of Object.values(finished.artifacts)) assert(exists(path), path);
  const saved = JSON.parse(Deno.readTextFileSync(finished.artifacts.sources));
  assert.deepEqual([saved.status, saved.sources[0].url, saved.claims.length], [
    "completed",
    KITES,
    1,
  ]);

  assert.deepEqual(await task.finish(), { ...finished, replayed: true });
  assert.equal((await task.call("record", { entry })).replayed, true);
  const changes = [
    () => task.finish("cancelled"),
    () => task.supply(TIDES),
    () => task.fetch({ next: 1 }),
    () => task.record({ kind: "gap", question_id: "q1", text: "?" }),
    () => task.record({ kind: "resume", text: "Again." }),
  ];
  for (const change of changes) await task.refuses(change, /is completed and takes no changes/);
});

Deno.test("resuming keeps the earlier reports, and carries on budget and operation IDs", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  await task.fetch({ operation_id: "first", next: 1 });
  const { artifacts } = await task.finish("incomplete");
  const report = Deno.readTextFileSync(artifacts.report);
  await task.refuses(() => task.supply(), /"kind": "resume"/);

  const { files } = await task.record({ kind: "resume", text: "More time." });
  assert.deepEqual(Object.keys(files).sort(), ["report", "report_html", "sources", "state"]);
  assert.equal(Deno.readTextFileSync(join(task.directory, files.report)), report);
  const replay = await task.fetch({ operation_id: "first", next: 1 });
  assert.deepEqual([replay.replayed, replay.usage.fetch_calls], [true, 1]);
  await task.finish("cancelled");
  assert(Deno.readTextFileSync(artifacts.report).includes(files.report));
});

Deno.test("finishing again keeps the earlier limitations, each once", async () => {
  await using bench = await workbench();
  const { task } = await readyTask(bench);
  const finish = (status, limitations) =>
    task.call("finish", { status, summary: "So.", limitations });
  await finish("incomplete", ["No wind data.", "One source."]);
  await task.record({ kind: "resume", text: "More time." });
  const { artifacts } = await finish("completed", ["One source."]);
  const { limitations } = JSON.parse(Deno.readTextFileSync(artifacts.sources));
  assert.deepEqual(limitations, ["One source.", "No wind data."]);
  for (const report of [artifacts.report, artifacts.report_html]) {
    assert.match(Deno.readTextFileSync(report), /One source.*an earlier report.*No wind data/s);
  }
});

Deno.test("a read-only copy verifies where the program knows no task, and stays as it is", async () => {
  await using bench = await workbench();
  await using other = await workbench();
  const { task } = await readyTask(bench);
  await task.finish();
  for (const file of filesUnder(task.directory)) {
    const copy = other.box.write(
      join("copy", file.slice(task.directory.length)),
      Deno.readFileSync(file),
    );
    Deno.chmodSync(copy, 0o444);
  }
  Deno.removeSync(task.directory, { recursive: true });
  const copy = other.box.path("copy");
  const before = hashesUnder(copy);
  Deno.chmodSync(copy, 0o555);
  const verified = await other.box.json(["research", "verify", "copy"]).finally(() =>
    Deno.chmodSync(copy, 0o700)
  );

  assert.deepEqual(verified.checked, { sources: 1, quotes: 1, quotes_from_supplied_text: 1 });
  assert.deepEqual(hashesUnder(copy), before);
  assert.match(await other.box.error(["research", "verify", "home"]), /not a task folder/);
});

Deno.test("verifying finds a quote that was edited in the state, and an uncited text that is gone", async () => {
  await using bench = await workbench();
  const { task } = await readyTask(bench);
  const uncited = await task.supply(TIDES, "Tides turn.");
  Deno.removeSync(join(task.directory, uncited.body_file));
  {
    using state = new Database(join(task.directory, "state.sqlite3"));
    state.exec("UPDATE claims SET body = replace(body, 'kites fly', 'kites sink')");
  }
  const { status, problems } = await task.call("verify");
  assert.equal(status, "failed");
  assert.deepEqual(problems.map((each) => [each.claim_id, each.source_id]), [["c1", "s1"], [
    undefined,
    "s2",
  ]]);
});

Deno.test("a run's artifact that now leads to a database, or in a circle, fails unread", async () => {
  await using bench = await workbench();
  const { task } = await readyTask(bench);
  const artifact_path = join(task.directory, "work/out.md");
  Deno.writeTextFileSync(artifact_path, "A report");
  const run = { kind: "external_run", id: "w", provider: "host", run_id: "1", text: "Done." };
  await task.record({ ...run, status: "completed", artifact_path });
  assert.equal((await task.call("verify")).status, "ok");

  // The content is the same, so only the guard can tell.
  for (const target of [bench.box.write("other.sqlite3", "A report"), artifact_path]) {
    Deno.removeSync(artifact_path);
    Deno.symlinkSync(target, artifact_path);
    const { problems } = await task.call("verify");
    assert.deepEqual(problems.map(({ file }) => file), ["work/out.md"]);
    await assert.rejects(task.finish(), /out\.md is gone or no longer matches/);
  }
});

Deno.test("an agent verifies a task in a hidden folder by its ID, and not by its path", async () => {
  await using bench = await workbench();
  await bench.configure({ output: { directory: bench.box.path("home/.tasks") } });
  const task = await bench.start();
  assert.equal((await task.call("verify")).status, "ok");
  await assert.rejects(
    bench.call("research_verify", { directory: task.directory }),
    /hidden folder.*research verify/,
  );
});
