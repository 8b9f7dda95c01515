import assert from "node:assert/strict";
import { join } from "node:path";
import { exists } from "../../src/base/storage/files.ts";
import { bookmark, CanvasBuilder, folder } from "../support/canvas.ts";
import { article } from "../support/standins/mod.ts";
import { until } from "../support/until.ts";
import { KITES, manyUrls, TIDES, workbench } from "./workbench.ts";

const sent = (web) => web.all.flatMap((provider) => provider.calls).length;
const search = (task, more = {}) =>
  task.call("search", {
    operation_id: "s",
    queries: [{ question_id: "q1", query: "kites" }],
    ...more,
  });

Deno.test("every attempt at a URL is a source, and only the best carries text", async () => {
  await using bench = await workbench();
  await bench.configure({ archive: { enabled: false } });
  bench.web.exa.fail({ status: 503 });
  bench.web.parallel.setPage(KITES, { title: "Just a moment...", text: "Checking" });
  const task = await bench.start();
  const result = await task.fetch({ urls: [KITES], preview_characters: 20 });

  assert.deepEqual(
    result.sources.map((each) => [each.id, each.provider, each.extraction_status, each.text]),
    [
      ["s1", "exa", "request_failed", undefined],
      ["s2", "parallel", "access_challenge", undefined],
      ["s3", "jina", "extracted", article(KITES).slice(0, 20)],
    ],
  );
  assert.deepEqual([result.status, result.usage.fetch_calls, result.remaining_entries], [
    "ok",
    3,
    1,
  ]);
  const best = result.sources[2];
  assert.equal(best.origin, "fetched");
  for (const file of [best.body_file, best.manifest_file, best.response_file]) {
    assert(exists(join(task.directory, file)));
  }
  const rest = await task.call("source", { source_id: "s3", offset: best.next_offset });
  assert.equal(best.text + rest.text, article(KITES));
  await task.refuses(
    () => task.call("source", { source_id: "s1" }),
    /no saved text \(request_failed\)/,
  );
  await task.refuses(() => task.judge({ id: "s2" }, "accepted"), /no saved text/);
});

Deno.test("an operation replays, also a failed one, and its ID takes no other arguments", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  bench.web.setPage(TIDES, { status: 404 });
  const requests = [{ operation_id: "a", urls: [KITES] }, { operation_id: "A", urls: [TIDES] }];
  for (const request of requests) {
    const first = await task.fetch(request);
    const count = sent(bench.web);
    assert.deepEqual(await task.fetch(request), { ...first, replayed: true });
    assert.equal(sent(bench.web), count);
  }
  assert.deepEqual((await task.items("operations")).map(({ status }) => status), ["ok", "error"]);
  await task.refuses(() => task.fetch({ operation_id: "a", urls: [TIDES] }), /other arguments/);
  await task.refuses(() => search(task, { operation_id: "a" }), /used for a fetch/);
});

Deno.test("bad input and an exhausted budget send and charge nothing", async () => {
  await using bench = await workbench();
  const task = await bench.start({
    urls: [KITES, TIDES],
    budget: { max_fetch_calls: 1, max_search_calls: 1 },
  });
  await task.refuses(() => task.fetch({}), /exactly one of urls and next/);
  await task.refuses(() => task.fetch({ urls: [KITES], retry: true }), /retry goes with next/);
  await task.refuses(() => task.fetch({ urls: ["ftp://a.example/"] }), /urls\[0\]/);
  await task.refuses(() => task.fetch({ next: 1, question_id: "q9" }), /no question "q9"/);
  await task.refuses(
    () => task.fetch({ next: 2, provider: "jina" }),
    /needs 2 fetch calls.*"max_fetch_calls": 2/,
  );
  await task.refuses(() => search(task), /needs 2 search calls, and the budget has 1 left/);
  await task.refuses(
    () => search(task, { queries: [{ question_id: "q9", query: "a" }] }),
    /no question/,
  );
  bench.box.write("home/.config/bookmark-research/credentials.json", "{");
  await task.refuses(() => task.fetch({ next: 1 }), /credentials\.json/);
  assert.equal(bench.web.all.flatMap((provider) => provider.requests).length, 0);
});

Deno.test("a spent budget proposes one raise that covers the rest, and none past the largest", async () => {
  await using bench = await workbench();
  const budget = { max_fetch_calls: 1, max_rounds: 40 };
  const task = await bench.start({ urls: manyUrls(33), budget });
  await task.fetch({ next: 8 });
  await task.refuses(() => task.fetch({ next: 8 }), /"max_fetch_calls": 5\}/);

  // A query that is withheld costs a round and nothing else.
  const queries = [{ question_id: "q1", query: "http://nas.lan/" }];
  for (let round = 0; round < 40; round++) {
    await search(task, { operation_id: `${round}`, queries });
  }
  await task.refuses(() => search(task), /max_rounds cannot pass 40/);
});

Deno.test("next gives no private or sensitive URL, and lists those when the rest are done", async () => {
  await using bench = await workbench();
  const others = [
    "http://nas.lan/",
    "https://a.example/?token=1",
    "file:///a",
    "https://later.example/",
  ];
  const urls = [KITES, `${KITES}#part`, ...others];
  const canvas = new CanvasBuilder().main([
    folder("MINE", urls.map((url) => bookmark("MINE", url, { note: "MINE" }))),
  ]);
  await bench.sync(canvas.writeZip(bench.box.path("c.zip")), "c");
  const task = await bench.start({ source_ids: ["c"] });
  await bench.configure({ privacy: { never_send: ["later.example"] } });

  const { sources: [source, ...more] } = await task.fetch({ next: 8 });
  assert.deepEqual([source.inventory_ids.length, source.bookmark_refs.length, more], [2, 2, []]);
  const none = await task.fetch({ next: 8 });
  assert.deepEqual([none.status, none.sources, none.remaining_entries, none.usage.fetch_calls], [
    "ok",
    [],
    0,
    1,
  ]);
  assert.deepEqual(
    none.undecided_entries.map((entry) => entry.original_url).sort(),
    others.toSorted(),
  );

  const withheld = await task.fetch({ urls: [others[0], others[3]] });
  assert.deepEqual(withheld.sources.map((each) => each.extraction_status), [
    "withheld",
    "withheld",
  ]);
  assert.equal(withheld.usage.fetch_calls, 1);
  assert.equal(withheld.undecided_total, 4);
  const [inventory_id] = withheld.sources[0].inventory_ids;
  await task.record({
    kind: "inventory_review",
    inventory_id,
    disposition: "blocked",
    text: "No.",
  });
  assert.equal((await task.fetch({ next: 8 })).undecided_total, 3);
  assert.doesNotMatch(
    JSON.stringify(bench.web.all.map(({ requests }) => requests)),
    /MINE|nas\.lan|token=1|later/,
  );
  assert.equal((await task.fetch({ urls: [others[1]] })).status, "ok");
});

Deno.test("retry takes the entries without text, least recently tried first", async () => {
  await using bench = await workbench();
  const [a, b, c, excluded, fine] = manyUrls(5);
  const task = await bench.start({ urls: manyUrls(5), providers: ["exa"] });
  for (const url of [a, b, c, excluded]) bench.web.setPage(url, { status: 404 });
  const { sources } = await task.fetch({ urls: [excluded, c, a, fine, b] });
  const inventory_id = sources[0].inventory_ids[0];
  await task.record({
    kind: "inventory_review",
    inventory_id,
    disposition: "excluded",
    reason_code: "non_content",
    text: "No.",
  });
  const retried = async (next) =>
    (await task.fetch({ next, retry: true })).sources.map(({ url }) => url);

  assert.deepEqual(await retried(2), [c, a]);
  assert.deepEqual(await retried(8), [b, c, a]);
  await task.judge(sources[3], "rejected");
  assert.deepEqual(await retried(1), [fine]);
});

Deno.test("fallbacks never spend what the untried entries need", async () => {
  await using bench = await workbench();
  const task = await bench.start({ urls: manyUrls(24), budget: { max_fetch_calls: 4 } });
  bench.web.setAnyPage(() => ({ status: 404 }));
  const refused = [];
  for (let batch = 0; batch < 3; batch++) {
    refused.push((await task.fetch({ next: 8 })).remaining_providers);
  }
  assert.deepEqual(refused, [["jina"], ["parallel", "jina"], ["parallel", "jina"]]);
  assert.equal((await task.call("coverage")).metrics.accounted_for.count, 24);
  assert.equal(sent(bench.web), 4);
});

Deno.test("the provider lists are frozen at the start", async () => {
  await using bench = await workbench();
  const task = await bench.start({ urls: [KITES], providers: ["parallel"] });
  await bench.configure({ search: { providers: ["tavily"] }, fetch: { provider: "jina" } });
  bench.web.setPage(KITES, { status: 404 });
  await task.fetch({ next: 1 });
  await search(task);
  assert.deepEqual([bench.web.parallel.calls.length, sent(bench.web)], [2, 2]);
});

Deno.test("a search pays per provider and query, admits the fallbacks that fit, and replays", async () => {
  await using bench = await workbench();
  const task = await bench.start({ budget: { max_search_calls: 7 } });
  bench.web.setHits("kites", [{ url: KITES, title: "Kites", snippet: "They fly." }]);
  bench.web.parallel.fail({ status: 500 });
  const queries = ["kites", " kites ", "nothing", "still nothing"].map((query) => ({
    question_id: "q1",
    query,
  }));
  const first = await search(task, { queries });

  assert.equal(first.status, "partial");
  assert.deepEqual(first.usage, { search_calls: 7, fetch_calls: 0, rounds: 1 });
  assert.deepEqual(first.result.targets.map(({ target, results }) => [target, results[0].url]), [[
    "q1",
    KITES,
  ]]);
  assert.deepEqual(first.result.remaining_attempts, [{
    provider: "tavily",
    target: "q1",
    query: "still nothing",
  }]);
  assert.deepEqual(await search(task, { queries }), { ...first, replayed: true });
  assert.equal(sent(bench.web), 7);
  assert.deepEqual(await task.items("sources"), []);
});

Deno.test("a query that holds a private URL goes nowhere, and costs no search", async () => {
  await using bench = await workbench();
  const queries = [{ question_id: "q1", query: "what is http://nas.lan/admin" }];
  const { status, usage } = await search(await bench.start(), { queries });
  assert.deepEqual([status, usage.search_calls, sent(bench.web)], ["error", 0, 0]);
});

Deno.test("a storage failure keeps the reply in the outcome, and repeats no request", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  Deno.writeTextFileSync(join(task.directory, "evidence"), "in the way");
  const result = await task.fetch({ urls: [KITES] });
  assert.deepEqual([result.status, result.error_kind, result.sources[0].sha256], [
    "error",
    "archive_error",
    null,
  ]);
  assert.match(Deno.readTextFileSync(result.outcome_file), /This page is about/);
  assert.equal(sent(bench.web), 1);
});

Deno.test("a cancelled fetch keeps what had arrived, and leaves nothing pending", async () => {
  await using bench = await workbench();
  const task = await bench.start({ urls: [KITES, TIDES], providers: ["exa", "parallel"] });
  bench.web.exa.setPage(TIDES, { status: 404 });
  const release = bench.web.parallel.hold();
  const cancel = new AbortController();
  const fetching = task.fetch({ operation_id: "a", next: 8 }, { signal: cancel.signal });
  await until(() => bench.web.parallel.calls.length > 0);
  cancel.abort();
  await assert.rejects(fetching);
  release();

  const replay = await task.fetch({ operation_id: "a", next: 8 });
  assert.deepEqual([replay.status, replay.replayed, replay.usage.fetch_calls], ["error", true, 2]);
  assert.equal(replay.sources.find(({ url }) => url === KITES).text, article(KITES));
});

Deno.test("an operation whose process dies is told from a running one, and never sent again", async () => {
  await using bench = await workbench();
  const task = await bench.start({ urls: [KITES] });
  const release = bench.web.exa.hold();
  const flags = ["--operation-id", "a", "--question-id", "q1", "--next", "8"];
  const child = bench.box.spawn(["research", "fetch", task.id, ...flags], { stdin: "null" });
  await until(() => bench.web.exa.calls.length > 0);
  const interruption = { kind: "interruption", operation_id: "a", text: "It was killed." };
  const again = () => task.fetch({ operation_id: "a", next: 8 });

  assert.equal((await task.items("operations"))[0].running, true);
  assert.match((await again()).next_action, /still running/);
  assert.deepEqual((await task.fetch({ next: 8 })).sources, []);
  await task.refuses(() => task.record(interruption), /still running/);
  child.kill("SIGKILL");
  await child.output();
  release();

  assert.equal((await task.items("operations"))[0].running, false);
  assert.match((await again()).next_action, /"kind": "interruption"/);
  await task.refuses(() => task.finish(), /1 operation is pending/);
  await task.record(interruption);
  assert.equal((await again()).status, "unknown_outcome");
  assert.equal(sent(bench.web), 1);
  const anew = await task.fetch({ next: 8 });
  assert.deepEqual([anew.sources[0].url, anew.usage.fetch_calls], [KITES, 2]);
});

Deno.test("a fetch in flight keeps no other process from reading or recording", async () => {
  await using bench = await workbench();
  const task = await bench.start({ urls: manyUrls(20) });
  const release = bench.web.exa.hold();
  const fetching = task.fetch({ next: 1 });
  await until(() => bench.web.exa.calls.length > 0);
  const input = { kind: "gap", question_id: "q1", text: "Meanwhile." };
  await bench.box.json(["research", "record", task.id, "--input", "-"], { input }).finally(release);
  assert.equal((await fetching).remaining_entries, 19);
});

Deno.test("an outcome that was saved but not applied is applied by the next load", async () => {
  await using bench = await workbench();
  const task = await bench.start({ urls: [KITES] });
  const state = join(task.directory, "state.sqlite3");
  const release = bench.web.exa.hold();
  const fetching = task.fetch({ operation_id: "a", next: 1 });
  await until(() => bench.web.exa.calls.length > 0);
  const whilePending = Deno.readFileSync(state);
  release();
  const first = await fetching;
  Deno.writeFileSync(state, whilePending);

  assert.deepEqual(await task.fetch({ operation_id: "a", next: 1 }), { ...first, replayed: true });
  assert.equal(sent(bench.web), 1);
});

Deno.test("a reader in a cooldown costs nothing, and yields only to one that the plan can afford", async () => {
  await using bench = await workbench();
  const frozen = new Date();
  const clock = { now: () => frozen };
  const task = await bench.start({ urls: manyUrls(40), budget: { max_fetch_calls: 9 } });
  bench.web.exa.fail({ status: 429 });
  assert.equal((await task.fetch({ next: 8 }, clock)).usage.fetch_calls, 2);
  const second = await task.fetch({ next: 8 }, clock);
  assert.deepEqual(second.attempts.map(({ provider }) => provider), ["parallel"]);
  assert.deepEqual([second.status, second.usage.fetch_calls], ["ok", 3]);

  bench.web.parallel.fail({ status: 429 });
  assert.equal((await task.fetch({ next: 8 }, clock)).usage.fetch_calls, 4);
  await task.refuses(
    () => task.fetch({ next: 8 }, clock),
    /Nothing was sent or charged. exa: rate_limited for another \d+ s. parallel: rate_limited/,
  );
});

Deno.test("a provider that lacks its key or is in a cooldown costs no search or fetch", async () => {
  await using bench = await workbench();
  const frozen = new Date();
  const task = await bench.start();
  const ask = (operation_id, providers) =>
    task.call("search", {
      operation_id,
      providers,
      queries: [{ question_id: "q1", query: "kites" }],
    }, { now: () => frozen });
  await task.refuses(() => task.fetch({ next: 2, provider: "deepseek" }), /DEEPSEEK_API_KEY/);
  await task.refuses(() => ask("a", ["deepseek"]), /DEEPSEEK_API_KEY/);

  bench.web.exa.fail({ status: 429 });
  await ask("a", ["exa"]);
  const { status, usage, problems } = await ask("b", ["exa", "parallel"]);
  assert.deepEqual([status, usage.search_calls], ["partial", 2]);
  assert.match(problems[0], /^exa: rate_limited/);
});
