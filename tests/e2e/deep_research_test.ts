import assert from "node:assert/strict";
import { overMcp, QUESTION, ScriptedAgent } from "../support/agent.ts";
import { bookmark, CanvasBuilder, folder } from "../support/canvas.ts";
import { Sandbox } from "../support/sandbox.ts";
import { article, startStandIns } from "../support/standins/mod.ts";

const URLS = Array.from({ length: 207 }, (_, at) => `https://site-${at}.example/page`);
const longPage = (url) => ({
  title: "A page",
  text: `${article(url)}\n\n${"长文。".repeat(3000)}`,
});

/** A client on a synced package of 207 URLs. It counts its calls, and checks each result's size. */
async function connectToPackage(box) {
  const bookmarks = URLS.map((url, at) =>
    bookmark(`SECRET title ${at}`, url, { note: "SECRET note", tags: ["SECRET-tag"] })
  );
  const canvas = new CanvasBuilder().main([folder("SECRET folder", bookmarks)]).copy("B");
  const send = overMcp(await box.mcp());
  const calls = [];
  const call = async (tool, args) => {
    calls.push(tool);
    const result = await send(tool, args);
    assert(new Blob([JSON.stringify(result)]).size <= 28_000, `${tool} gave too much`);
    return result;
  };
  await call("sync_package", { package_path: canvas.writeZip(box.path("a.zip")), source_id: "a" });
  const request = { brief: "Read them all.", questions: [QUESTION], source_ids: ["a"] };
  return { call, calls, task: await call("research_start", request) };
}

Deno.test("207 URLs reach a completed report in 60 calls and the default budget", async () => {
  await using web = await startStandIns();
  await using box = new Sandbox(web.keyedEnv);
  web.setAnyPage(longPage);
  const { call, calls, task } = await connectToPackage(box);
  assert.equal(task.budget.max_fetch_calls, 38);

  const agent = new ScriptedAgent(call, task.research_id);
  await agent.readAll();
  const { status, coverage, artifacts } = await agent.finish("completed");

  assert.equal(status, "completed");
  assert.deepEqual(coverage.metrics.substantive_review, { count: 207, total: 207, rate: 1 });
  assert(calls.length <= 60, `${calls.length} calls`);
  assert.equal(web.all.flatMap((provider) => provider.calls).length, 26);
  assert.doesNotMatch(JSON.stringify(web.all.map((provider) => provider.requests)), /SECRET/);
  for (const file of [artifacts.report, artifacts.report_html, artifacts.sources]) {
    const content = Deno.readTextFileSync(file);
    assert(URLS.every((url) => content.includes(url)), `${file} lacks a URL`);
    assert.doesNotMatch(content, /SECRET note/);
  }
  const verified = await box.json(["research", "verify", task.research_id]);
  assert.deepEqual(verified.checked, { sources: 207, quotes: 207, quotes_from_supplied_text: 0 });
});

Deno.test("with a dead link in every batch all URLs are tried, and resuming ends the job", async () => {
  await using web = await startStandIns();
  await using box = new Sandbox(web.keyedEnv);
  web.setAnyPage(longPage);
  const { call, task: { research_id } } = await connectToPackage(box);
  const inOrder = await box.json(["research", "status", research_id])
    .then(({ artifacts }) => JSON.parse(Deno.readTextFileSync(artifacts.inventory)).entries);
  const dead = inOrder.filter((_, at) => at % 8 === 3).map((entry) => entry.original_url);
  assert.equal(dead.length, 26);
  for (const url of dead) web.setPage(url, { status: 404 });

  const agent = new ScriptedAgent(call, research_id);
  await agent.readAll();
  assert.deepEqual(web.exa.calls.flatMap((each) => each.arguments.urls).sort(), URLS.toSorted());
  assert.equal(web.all.flatMap((provider) => provider.calls).length, 38);
  await assert.rejects(agent.finish("completed"), /26 inventory entries are neither reviewed/);
  const { artifacts } = await agent.finish("incomplete");
  const { items } = JSON.parse(Deno.readTextFileSync(artifacts.coverage));
  const left = items.filter(({ disposition }) => disposition !== "reviewed");
  assert.deepEqual(left.map((row) => row.original_url), dead);

  for (const url of dead) web.setPage(url, longPage(url));
  const later = new ScriptedAgent(overMcp(await box.mcp()), research_id, "later");
  const record = (input) =>
    box.json(["research", "record", research_id, "--input", "-"], { input });
  await record({ kind: "resume", text: "The sites are back." });
  await assert.rejects(later.readAll({ retry: true }), /budget has 0 left/);
  await record({ kind: "budget", budget: { max_fetch_calls: 42 }, text: "For the dead links" });
  await later.readAll({ retry: true });
  const finished = await later.finish("completed");
  assert.equal(finished.coverage.metrics.substantive_review.count, 207);
  assert.match(Deno.readTextFileSync(finished.artifacts.report), /For the dead links/);
});

Deno.test("four processes share one task, lose no record and fetch no URL twice", async () => {
  await using web = await startStandIns();
  await using box = new Sandbox(web.keyedEnv);
  web.setAnyPage((url) => ({ text: article(url) }));
  const input = { brief: "Read them all.", questions: [QUESTION], urls: URLS };
  const { research_id } = await box.json(["research", "start", "--input", "-"], { input });
  const agents = await Promise.all(
    ["a", "b", "c", "d"].map(async (name) =>
      new ScriptedAgent(overMcp(await box.mcp()), research_id, name)
    ),
  );

  await Promise.all(agents.map((agent) => agent.readAll()));

  assert.deepEqual(web.exa.calls.flatMap((each) => each.arguments.urls).sort(), URLS.toSorted());
  assert(agents.every(({ quotes }) => quotes.size > 0));
  const { artifacts } = await agents[0].finish("completed");
  const { claims, usage } = JSON.parse(Deno.readTextFileSync(artifacts.sources));
  assert.equal(usage.fetch_calls, 26);
  assert.deepEqual(
    new Map(claims.map(({ id, citations }) => [id, citations[0].quote])),
    new Map(agents.flatMap(({ quotes }) => [...quotes])),
  );
});
