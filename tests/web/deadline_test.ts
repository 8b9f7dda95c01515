import assert from "node:assert/strict";
import { manyUrls, workbench } from "../research/workbench.ts";
import { article } from "../support/standins/mod.ts";
import { until } from "../support/until.ts";
import { BEES, FERNS, KEYS, KITES, pluck, setUp } from "./support.ts";

/** A call whose deadline the test sets off. */
function timed() {
  const clock = new AbortController();
  return { options: { deadline: clock.signal }, expire: () => clock.abort() };
}

Deno.test("the official client gets the good page of a batch with a hanging URL", async () => {
  await using lab = await setUp();
  lab.web.setPage(KITES, { text: article("kites") });
  for (const standIn of lab.web.all) standIn.hangsOn = [BEES];
  const server = await lab.box.mcp();
  const result = await server.call("fetch_web", { urls: [BEES, KITES] });
  assert.deepEqual(pluck(result.pages, "text"), [null, article("kites")]);
  assert.equal(Deno.readTextFileSync(result.pages[1].body_path), article("kites"));
  assert.deepEqual(result.unresolved_urls, [BEES]);
  assert.match(result.out_of_time, /unresolved_urls/);
});

Deno.test("a page is saved as it arrives, while another still hangs", async () => {
  await using bench = await workbench();
  bench.web.jina.hangsOn = [BEES];
  const { options, expire } = timed();
  const reading = bench.call("fetch_web", { urls: [BEES, KITES], provider: "jina" }, options);
  await until(async () => (await bench.call("search_archive", { query: "kites" })).total === 1);
  expire();
  const { status, attempts: [attempt] } = await reading;
  assert.deepEqual([status, attempt.status, attempt.error_kind], ["partial", "partial", "timeout"]);
  assert.match(attempt.error, /ran out of time/, "it was still under way when the page was found");
});

Deno.test("a batch that one URL holds up is read page by page, unless it may have been billed", async () => {
  for (const [keys, text, sent] of [[{}, article(KITES), 3], [KEYS, null, 1]]) {
    await using bench = await workbench(keys);
    await bench.configure({ timeout_seconds: 2 });
    bench.web.exa.hangsOn = [BEES];
    const request = { urls: [BEES, KITES], provider: "exa" };
    const { pages, attempts } = await bench.call("fetch_web", request);
    assert.deepEqual(pluck(pages, "text"), [null, text]);
    assert.deepEqual([pluck(attempts, "urls"), bench.web.exa.calls.length], [[request.urls], sent]);
    const { unresolved_urls, usage } = await (await bench.start()).fetch(request);
    assert.deepEqual([unresolved_urls.includes(KITES), usage.fetch_calls], [!text, sent]);
  }
});

Deno.test("saving through a provider goes on after a batch that one URL holds up", async () => {
  await using bench = await workbench(KEYS);
  await bench.configure({ timeout_seconds: 2, fetch: { providers: ["exa"] } });
  const urls = manyUrls(10);
  bench.web.exa.hangsOn = [urls[0]];
  await bench.sync(bench.box.write("list.txt", urls.join("\n")), "list");
  const { saved, remaining, notes } = await bench.call("save_pages", {
    via: "providers",
    limit: 10,
  });
  assert.deepEqual([saved, remaining], [2, 8]);
  assert.match(notes[0], /No whole reply came in time/);
});

Deno.test("a search answers with what it has, and is charged only for what it sent", async () => {
  await using bench = await workbench(KEYS);
  bench.web.setAnyHits(() => [{ url: KITES }]);
  bench.web.exa.hangsOn = ["two"];
  const task = await bench.start();
  const { options, expire } = timed();
  const queries = ["one", "two", "three", "four"].map((query) => ({ question_id: "q1", query }));
  const search = task.call("search", { operation_id: "s", queries, providers: ["exa"] }, options);
  await until(() => bench.web.exa.calls.length === 2);
  expire();
  const { status, usage, result } = await search;
  assert.deepEqual([status, usage.search_calls, bench.web.exa.calls.length], ["partial", 2, 2]);
  assert.deepEqual(pluck(result.batches, "error_kind"), [undefined, "timeout"]);
  assert.deepEqual(pluck(result.remaining_attempts, "query"), ["three", "four"]);
  assert.deepEqual(pluck(result.unresolved_queries, "query"), ["two", "three", "four"]);
  assert.match(result.out_of_time, /unresolved_queries/);
});

Deno.test("calls that wait behind a slow one end at their own deadline, at no cost", async () => {
  await using bench = await workbench();
  bench.web.exa.hangsOn = [FERNS];
  const task = await bench.start();
  const [slow, waiting] = [timed(), timed()];
  const ahead = bench.call("fetch_web", { urls: [FERNS], provider: "exa" }, slow.options);
  await until(() => bench.web.exa.calls.length === 1);
  const calls = Promise.all([
    task.fetch({ next: 8 }, waiting.options),
    bench.call("search_providers", { probe: true, providers: ["exa"] }, waiting.options),
    bench.call(
      "research_readiness",
      { providers: ["exa"], refresh: true, test_retrieval: true },
      waiting.options,
    ),
  ]);
  setTimeout(waiting.expire, 200);
  const [read, probe, readiness] = await calls;
  assert.deepEqual([read.usage.fetch_calls, read.sources, read.remaining_entries], [0, [], 2]);
  assert.equal(read.unresolved_urls.length, 2);
  assert.equal(probe.providers[0].error_kind, "not_sent");
  assert.deepEqual(readiness.checks[0].operations, { search: "failed", fetch: "failed" });
  assert.equal(bench.web.all.flatMap(({ calls }) => calls).length, 1);
  slow.expire();
  await ahead;
  assert.equal((await task.fetch({ next: 8 })).status, "ok");
});
