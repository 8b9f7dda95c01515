import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { searchWeb } from "../../src/web/search/search.ts";
import { BEES, FERNS, KEYS, KITES, pluck, PROVIDERS, setUp } from "./support.ts";

const hits = (...urls) => urls.map((url) => ({ url }));
const queriesTo = (standIn) => standIn.calls.map(({ arguments: args }) => args.query ?? args.q);

Deno.test("every provider's hits arrive with title and snippet, and none is no error", async () => {
  await using lab = await setUp({ env: KEYS });
  const hit = {
    url: KITES,
    title: "风筝 kites",
    snippet: "Above.\n\n---\n\nTitle: still this hit",
  };
  lab.web.setHits("kites", [hit, { url: BEES }]);
  for (const provider of PROVIDERS) {
    const { targets } = await lab.search(["kites", "nothing"], { providers: [provider] });
    assert.deepEqual(pluck(targets, "status"), ["ok", "empty"], provider);
    assert.deepEqual(
      targets[0].results.map(({ url, title, snippet }) => ({ url, title, snippet })),
      [hit, { url: BEES, title: null, snippet: "" }],
    );
  }
  assert(!existsSync(lab.box.data));
});

Deno.test("hits are fused by rank for each target, and keep their provenance", async () => {
  await using lab = await setUp();
  const spelled = "HTTPS://Kites.Example:443/guide#top";
  lab.web.exa.setHits("a", [{ url: BEES }, { url: KITES, title: "Second" }, { url: `${KITES}#x` }]);
  lab.web.parallel.setHits("a", [{ url: spelled, title: "First", snippet: "s".repeat(5000) }]);
  lab.web.exa.setHits("b", hits(FERNS, `${KITES}#/route`));
  const { targets, batches } = await lab.search([
    { target: "Work", query: "a" },
    { target: " Work ", query: " a " },
    { target: "Work", query: "b" },
    { target: "Home", query: "a" },
  ], { providers: ["exa", "parallel"], limit_per_target: 3 });

  assert.equal(batches.length, 6);
  assert.deepEqual(pluck(targets, "target"), ["Work", "Home"]);
  assert.deepEqual(pluck(targets[0].results, "url"), [spelled, BEES, FERNS]);
  assert.deepEqual(pluck(targets[1].results, "url"), [spelled, BEES]);
  const retrieved_at = "2026-03-01T12:00:00.000Z";
  assert.deepEqual(targets[0].results[0], {
    url: spelled,
    title: "First",
    snippet: `${"s".repeat(1199)}…`,
    rrf_score: 1 / 61 + 1 / 62,
    sources: [
      { provider: "parallel", query: "a", url: spelled, rank: 1, retrieved_at },
      { provider: "exa", query: "a", url: KITES, rank: 2, retrieved_at },
    ],
  });
});

Deno.test("unusable URLs take no rank, and a reply is cut to the limit", async () => {
  await using lab = await setUp();
  lab.web.setHits(
    "kites",
    hits("javascript:alert(1)", KITES, "https://u:p@a.example/", BEES, FERNS),
  );
  const found = await lab.search(["kites"], { providers: ["parallel"], limit_per_target: 2 });
  assert.deepEqual(found.batches[0].hits, [{ url: KITES, rank: 1 }, { url: BEES, rank: 2 }]);
  assert.deepEqual([found.batches[0].unusable_hits, found.targets[0].status], [2, "partial"]);
});

Deno.test("only unresolved queries go to the fallbacks that can run", async () => {
  await using lab = await setUp();
  const { web } = lab;
  web.exa.fail({ status: 500 });
  web.parallel.setHits("found", hits(KITES));
  web.tavily.setHits("late", hits(BEES));
  const result = await lab.search(["found", "late", "never"]);
  assert.deepEqual([queriesTo(web.tavily), web.jina.requests], [["late", "never"], []]);
  assert.deepEqual(result.routing, {
    primary_providers: ["exa", "parallel"],
    fallback_providers: ["tavily", "jina"],
    fallback_triggered: true,
    skipped_providers: ["jina"],
  });
  assert.deepEqual(result.targets.map(({ results }) => pluck(results, "url")), [
    [KITES],
    [BEES],
    [],
  ]);
  assert.deepEqual(result.unresolved_queries, [{ target: "never", query: "never" }]);
  assert.equal(result.successful_provider_count, 2);

  const named = await lab.search(["late"], { providers: ["exa"] });
  assert.deepEqual([named.targets[0].status, named.routing.fallback_triggered], ["error", false]);
  assert.equal(web.tavily.calls.length, 2);
});

Deno.test("someone who saved only Exa gets only Exa", async () => {
  await using lab = await setUp({ settings: { search: { providers: ["exa"] } } });
  assert.deepEqual(pluck((await lab.search(["nothing"])).batches, "provider"), ["exa"]);
});

Deno.test("a budget sees a whole round before it is sent, and may refuse fallbacks", async () => {
  await using lab = await setUp({ env: KEYS });
  const offers = [];
  const result = await searchWeb(lab.context, {
    pairs: [{ target: "t", query: "one" }, { target: "t", query: "two" }],
    primary: ["exa"],
    fallback: ["exa", "tavily", "jina"],
    limit: 5,
    admit({ role, provider }) {
      assert.deepEqual(lab.web[provider].requests, []);
      return offers.push(`${role} ${provider}`) <= 5;
    },
  });
  assert.deepEqual([...new Set(offers)], ["primary exa", "fallback tavily", "fallback jina"]);
  assert.deepEqual(result.remaining_attempts, [{ provider: "jina", target: "t", query: "two" }]);
  assert.deepEqual(queriesTo(lab.web.jina), ["one"]);
});

Deno.test("a query that holds a private URL goes to no provider", async () => {
  const never_send = ["corp.example", "acme.internal", "10.0.0.9", "bücher.example"];
  await using lab = await setUp({ settings: { privacy: { never_send } } });
  const kept = [
    "what is (http://nas.lan/photos).",
    "看看https://wiki.corp.example。谢谢",
    "site:wiki.corp.example salaries",
    "看看Corp.Example的工资",
    "mail to *.corp.example",
    "site:wiki.acme.internal salaries",
    "ssh 10.0.0.9 refused",
    "shop.bücher.example orders",
    "https://a.example/,http://10.0.0.7/admin",
    "https://meet.example/j/1?pwd=abc",
  ];
  const free = [
    "notcorp.example",
    "settings.local in version 10.2",
    `reviews of ${KITES}.`,
    "curl http://... usage",
  ];
  const targets = [...kept, ...free];
  const result = await lab.search(targets.slice(0, 12), { providers: ["exa"] });
  await lab.search(targets.slice(12), { providers: ["exa"] });
  assert.deepEqual(queriesTo(lab.web.exa), free);
  assert.deepEqual(pluck(result.withheld_queries, "query"), kept);
  assert.match(result.withheld_queries[0].reason, /private/);
});

Deno.test("over MCP, snippets shrink to fit, and a search without a success is an error", async () => {
  await using lab = await setUp();
  const snippet = "风".repeat(1200);
  lab.web.setAnyHits((query) =>
    [1, 2, 3, 4, 5].map((at) => ({ url: `${KITES}/${query}${at}`, snippet }))
  );
  const server = await lab.box.mcp();
  const result = await server.call("search_web", { targets: [..."abcdefgh"] });
  assert.equal(result.targets.flatMap(({ results }) => results).length, 40);
  const bytes = new Blob([JSON.stringify(result)]).size;
  assert(bytes > 24_000 && bytes <= 28_000, `${bytes} bytes`);

  for (const standIn of lab.web.all) standIn.fail({ status: 503 });
  const failed = await server.attempt("search_web", { targets: ["a"] });
  assert.deepEqual([failed.isError, failed.result.batches.length], [true, 3]);
  assert.match(
    await server.error("search_web", { targets: [{ target: "a" }] }),
    /targets\[0\]\.query/,
  );
});

Deno.test("the largest searches fit an agent's page, and say what they left out", async () => {
  await using lab = await setUp();
  const server = await lab.box.mcp();
  const search = async (queryLength, urlLength) => {
    lab.web.setAnyHits(() =>
      Array.from({ length: 20 }, (_, at) => ({
        url: `${KITES}/${at}/`.padEnd(urlLength, "a"),
        title: "风".repeat(100),
        snippet: "筝".repeat(200),
      }))
    );
    const targets = [..."abcdefghijkl"].map((letter) => letter.padEnd(queryLength, "风"));
    const result = await server.call("search_web", { targets, limit_per_target: 20 });
    assert(new Blob([JSON.stringify(result)]).size <= 28_000);
    assert.match(result.note, /Shortened/);
    assert.deepEqual(
      result.targets.map(({ results, omitted_results }) => results.length + omitted_results),
      Array(12).fill(20),
    );
    return result.targets;
  };
  for (const { results } of await search(10, 40)) assert(results[0].url.startsWith(`${KITES}/0/`));
  await search(2000, 40);
  await search(10, 4000);
});

Deno.test("twelve long Chinese queries to every provider leave room for results", async () => {
  await using lab = await setUp({ env: KEYS });
  lab.web.setAnyHits(() => [{ url: KITES, title: "风".repeat(100), snippet: "筝".repeat(200) }]);
  lab.web.tavily.fail({ status: 400 }, { times: 1 });
  const targets = [..."abcdefghijkl"].map((letter) => letter.padEnd(300, "风"));
  const result = await (await lab.box.mcp()).call("search_web", { targets, providers: PROVIDERS });
  assert(new Blob([JSON.stringify(result)]).size <= 28_000);
  assert.deepEqual(result.targets.map(({ results }) => results[0]?.url), Array(12).fill(KITES));
  assert.deepEqual([result.batches[0].provider, result.batches[0].status], ["tavily", "error"]);
  assert.equal(result.batches.length + result.omitted.batches, 60);
});

Deno.test("search-web takes a file, and its flags win", async () => {
  await using lab = await setUp();
  lab.web.setHits("kites", [{ url: KITES, title: "Kite\x1b[2J guide" }, { url: BEES }]);
  const input = { targets: ["kites"], providers: ["exa"], limit_per_target: 5 };
  const flags = ["--provider", "tavily", "--limit", "1"];
  const { batches } = await lab.box.json(["search-web", "--input", "-", ...flags], { input });
  assert.deepEqual([batches[0].provider, batches[0].hits.length], ["tavily", 1]);
  assert.equal((await lab.box.run(["search-web"])).code, 2);
  const { targets } = await lab.box.json(["search-web", "box", "kites", "--target", "bees"]);
  assert.deepEqual(pluck(targets, "target"), ["box kites", "bees"]);
  const { text } = await lab.box.terminal(["search-web", "kites"]);
  assert.match(text, /1 Kite\ufffd\[2J guide {2}exa, parallel\n {3}https:\/\/kites/);
});

Deno.test("merge-results merges what is sound and lists the rest", async () => {
  await using lab = await setUp();
  const batch = (target, provider, more) => ({ target, provider, query: "q", ...more });
  const merged = await lab.box.json(["merge-results", "-"], {
    input: {
      targets: ["absent", "é"],
      batches: [
        batch("é", "host", {
          results: [{ url: BEES, text: "Hives" }, { url: "ftp://x" }, { url: KITES }],
        }),
        batch(" e\u0301", "other", {
          results: [{ url: KITES, rank: 7, title: "Kites", score: 0.3 }],
        }),
        batch("b", "host", { status: "error", error: "down" }),
        batch("c", "host", { results: "none" }),
        batch("d", "host", { results: [] }),
        null,
      ],
    },
  });
  assert.deepEqual(merged.targets.map(({ target, status }) => `${target} ${status}`), [
    "absent missing",
    "é partial",
    "b error",
    "c error",
    "d empty",
  ]);
  assert.deepEqual(
    merged.targets[1].results.map(({ url, snippet, rrf_score }) => [url, snippet, rrf_score]),
    [[KITES, "", 1 / 63 + 1 / 67], [BEES, "Hives", 1 / 61]],
  );
  assert.deepEqual(pluck(merged.errors, "batch"), [2, 3, 5]);
  assert.deepEqual(merged.invalid_results.map(({ batch, result }) => [batch, result]), [[0, 1]]);
  assert.match(await lab.box.error(["merge-results", "-"], { input: {} }), /batches is required/);
});

Deno.test("the list of providers is offline, and a probe calls no tool", async () => {
  await using lab = await setUp({ env: { EXA_API_KEY: KEYS.EXA_API_KEY } });
  const { web, box } = lab;
  const listed = await box.json(["providers"]);
  assert.deepEqual(listed.default_fetch_providers, ["exa", "parallel", "jina"]);
  assert.deepEqual(
    pluck(listed.providers, "auth_mode"),
    ["api_key", "anonymous", "keyless", "anonymous", "api_key"],
  );
  assert.deepEqual(listed.providers[3].operations, {
    search: { credential_required: true, missing: ["JINA_API_KEY"], default_role: "fallback" },
    fetch: { credential_required: false, missing: [], default_role: "fallback" },
  });
  assert.deepEqual(web.all.flatMap(({ requests }) => requests), []);

  web.parallel.fail({ status: 503 }, { on: "any" });
  web.tavily.tools.pop();
  const { providers, successful_provider_count } = await lab.providers({
    probe: true,
    providers: PROVIDERS,
  });
  assert.deepEqual(pluck(providers, "status"), ["ok", "error", "ok", "not_probed", "not_probed"]);
  assert.deepEqual([providers[2].can_search, providers[2].can_fetch], [true, false]);
  assert.equal(successful_provider_count, 2);
  assert.deepEqual([...web.all.flatMap(({ calls }) => calls), ...web.jina.requests], []);
  assert.equal((await box.run(["providers", "--probe", "--provider", "parallel"])).code, 1);
});
