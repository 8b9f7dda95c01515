import assert from "node:assert/strict";
import { callTool } from "../../src/tools/definition/tool.ts";
import { searchWebTool } from "../../src/tools/web.ts";
import manifest from "../../deno.json" with { type: "json" };
import { PROVIDER_FACTS } from "../../src/settings/providers.ts";
import { endpointOf } from "../../src/web/transport/endpoints.ts";
import { STRING, textResult, tool } from "../support/standins/mcp.ts";
import { until } from "../support/until.ts";
import { BEES, KEYS, KITES, pluck, PROVIDERS, setUp } from "./support.ts";

const HANDSHAKE = ["initialize", "initialized", "list"];

/** The kinds of request since the last look. */
const sent = (standIn) => pluck(standIn.requests.splice(0), "kind");

Deno.test("a session and its catalogue are reused for five minutes", async () => {
  await using lab = await setUp();
  const { usage } = await lab.search(["one", "two"], { providers: ["exa"] });
  assert.deepEqual(sent(lab.web.exa), [...HANDSHAKE, "search", "search"]);
  assert.equal(usage.cache_hits, 1);
  lab.wait(299);
  await lab.fetch([KITES], { provider: "exa" });
  assert.deepEqual(sent(lab.web.exa), ["read"]);
  lab.wait(1);
  await lab.ask("exa");
  assert.deepEqual(sent(lab.web.exa), ["list", "search"]);
  lab.box.env.EXA_API_KEY = "a-new-key";
  await lab.ask("exa");
  assert.deepEqual(sent(lab.web.exa), [...HANDSHAKE, "search"]);
  await lab.ask("exa", { timeout_seconds: 20 });
  assert.deepEqual(sent(lab.web.exa), [...HANDSHAKE, "search"]);
});

Deno.test("usage equals what the servers counted, through failures too", async () => {
  await using lab = await setUp({ env: KEYS });
  const { web } = lab;
  const calls = [
    () => lab.search(["one", "two"], { providers: PROVIDERS }),
    () => lab.fetch([KITES, BEES]),
    () => (web.exa.expireSessions(), web.parallel.fail("cut"), lab.search(["one", "two"])),
    () => (web.jina.fail("quota"), lab.search(["one", "two"], { providers: PROVIDERS })),
    () => (lab.wait(300), web.tavily.expireSessions(), lab.fetch([KITES], { provider: "tavily" })),
  ];
  for (const call of calls) {
    const { usage } = await call();
    const kinds = web.all.flatMap(sent);
    const count = (...wanted) => kinds.filter((kind) => wanted.includes(kind)).length;
    assert.deepEqual(
      [usage.http_requests, usage.tool_calls, usage.initialize_requests, usage.list_requests],
      [kinds.length, count("search", "read"), count("initialize"), count("list")],
    );
  }
});

Deno.test("only discovery recovers from an expired session, and only once", async () => {
  await using lab = await setUp();
  const { parallel } = lab.web;
  const search = () => lab.search(["kites"], { providers: ["parallel"] });
  await search();
  sent(parallel);
  parallel.expireSessions();
  assert.equal((await search()).batches[0].error_kind, "session_expired");
  assert.deepEqual(sent(parallel), ["search"]);
  await search();
  assert.deepEqual(sent(parallel), [...HANDSHAKE, "search"]);

  lab.wait(300);
  parallel.expireSessions();
  assert.equal((await search()).usage.session_recoveries, 1);
  assert.deepEqual(sent(parallel), ["list", ...HANDSHAKE, "search"]);

  lab.wait(300);
  parallel.fail({ status: 404 }, { on: "list" });
  assert.equal((await search()).batches[0].error_kind, "session_expired");
  assert.deepEqual(sent(parallel), ["list", ...HANDSHAKE]);
});

Deno.test("a stream is read up to our answer, and a notice in it drops the catalogue", async () => {
  await using lab = await setUp();
  const { exa } = lab.web;
  const event = (message) => `data: ${JSON.stringify({ jsonrpc: "2.0", ...message })}\r\n\r\n`;
  exa.fail(({ body: { id } }) => ({
    headers: { "content-type": "text/event-stream; charset=utf-8" },
    lingers: true,
    body: ": hello\r\n\r\nid: 1\r\ndata:\r\n\r\n" +
      event({ method: "notifications/tools/list_changed" }) +
      event({ id, method: "ping" }) +
      event({ id: "another", result: {} }) +
      event({ id, result: textResult("No search results found.") }),
  }), { times: 1 });
  assert.equal((await lab.ask("exa")).status, "ok");
  sent(exa);
  await lab.ask("exa");
  assert.deepEqual(sent(exa), ["list", "search"]);
});

Deno.test("each provider gets the request that its contract asks for", async () => {
  await using lab = await setUp({ env: KEYS });
  const url = "https://kites.example/a%20b?c=%2F";
  await lab.search(["kites & 风筝"], { providers: PROVIDERS, limit_per_target: 3 });
  for (const provider of PROVIDERS) await lab.fetch([url], { provider, max_characters: 500 });
  const query = "kites & 风筝";
  const { session_id } = lab.web.parallel.calls[0].arguments;
  assert.match(session_id, /^[0-9a-f]{32}$/);
  assert.deepEqual(lab.web.all.map(({ calls }) => pluck(calls, "arguments")), [
    [{ query, objective: query, numResults: 3 }, { urls: [url], maxCharacters: 300_000 }],
    [
      { objective: query, search_queries: [query], session_id },
      { urls: [url], full_content: true, session_id },
    ],
    [{ query, max_results: 3 }, { urls: [url], format: "markdown" }],
    [{ q: query, count: "3" }, { url }],
    [{ query, count: 3, need_content: false }, { url }],
  ]);
  assert.equal(lab.web.jina.calls[0].headers["x-respond-with"], "no-content");
  assert.equal(lab.web.jina.calls[1].headers["x-timeout"], undefined);
  for (const provider of PROVIDERS) {
    const key = KEYS[`${provider.toUpperCase()}_API_KEY`];
    const expected = provider === "exa" ? [key, undefined] : [undefined, `Bearer ${key}`];
    for (const { headers } of lab.web[provider].requests) {
      assert.deepEqual([headers["x-api-key"], headers.authorization], expected);
    }
  }
});

Deno.test("arguments follow the live schema, and none is guessed", async () => {
  await using lab = await setUp();
  const { tavily } = lab.web;
  const attempt = async (searchTool) => {
    tavily.tools = [searchTool];
    const { error_kind } = await lab.ask("tavily", { limit_per_target: 2 });
    return error_kind ?? tavily.calls.at(-1).arguments;
  };
  const query = STRING;
  // Each of these failures drops the catalogue, so the next call sees the new one.
  assert.equal(await attempt(tool("other_search", [], { query })), "tool_unavailable");
  assert.equal(await attempt(tool("tavily_search", ["region"], { query })), "schema_mismatch");
  assert.equal(await attempt(tool("tavily_search", [], { q: STRING })), "schema_mismatch");
  const listed = { query: { type: "array" } };
  assert.equal(await attempt(tool("tavily_search", [], listed)), "schema_mismatch");
  assert.deepEqual(tavily.calls, []);
  assert.deepEqual(await attempt(tool("tavily-search", [], { query })), { query: "kites" });
  lab.wait(300);
  const bounded = { query, max_results: { type: "number", minimum: 5 } };
  assert.deepEqual(await attempt(tool("tavily_search", [], bounded)), {
    query: "kites",
    max_results: 5,
  });
});

Deno.test("discovery follows pages, within bounds", async () => {
  await using lab = await setUp();
  const { parallel } = lab.web;
  const probe = async (on, resultFor) => {
    parallel.recover();
    parallel.fail((request) => parallel.reply(request, { result: resultFor(request) }), { on });
    const [report] = (await lab.providers({ probe: true, providers: ["parallel"] })).providers;
    return report.error_kind ?? report.tools;
  };
  const withoutTools = { protocolVersion: "2025-03-26", capabilities: {} };
  const withoutVersion = { capabilities: { tools: {} } };
  for (const greeting of [withoutTools, withoutVersion]) {
    assert.equal(await probe("initialize", () => greeting), "unsupported_capability");
  }
  const [search, read] = parallel.tools;
  const paged = ({ body }) =>
    body.params.cursor
      ? { tools: [read] }
      : { tools: [search, tool("other", [], {})], nextCursor: "2" };
  assert.deepEqual(await probe("list", paged), ["web_search", "web_fetch"]);
  sent(parallel);
  assert.equal(await probe("list", () => ({ tools: [], nextCursor: "on" })), "response_too_large");
  assert.equal(sent(parallel).length, 8);
  const wordy = { ...search, description: "x".repeat(2 ** 20) };
  for (const tools of [Array(257).fill(search), [wordy]]) {
    assert.equal(await probe("list", () => ({ tools })), "response_too_large");
  }
  assert.equal(await probe("list", () => ({})), "protocol_error");
});

Deno.test("providers work side by side, each on one thing at a time", async () => {
  await using lab = await setUp();
  const { exa, parallel, jina } = lab.web;
  const releases = [exa.hold(), parallel.hold(), jina.hold()];
  const urls = Array.from({ length: 8 }, (_, at) => `${KITES}/${at}`);
  const calls = Promise.all([
    lab.search(["one", "two"]),
    lab.search(["three"]),
    lab.fetch(urls, { provider: "jina" }),
  ]);
  await until(() => exa.calls.length && parallel.calls.length && jina.calls.length === 4);
  for (const release of releases) release();
  await calls;
  assert.deepEqual(pluck([exa, parallel, jina], "mostAtOnce"), [1, 1, 4]);
});

Deno.test("a cancelled call sends nothing more, and the provider stays usable", async () => {
  await using lab = await setUp();
  const cancel = new AbortController();
  lab.web.exa.fail("hang", { times: 1 });
  const args = { targets: ["one", "two"], providers: ["exa"] };
  const call = callTool(searchWebTool, args, { ...lab.context, signal: cancel.signal });
  await until(() => lab.web.exa.calls.length === 1);
  cancel.abort();
  await assert.rejects(call, { name: "AbortError" });
  assert.equal(lab.web.exa.calls.length, 1);
  assert.equal((await lab.ask("exa")).status, "ok");
});

Deno.test("an endpoint can be moved only within the permitted hosts", () => {
  const parallelAt = (json) => endpointOf({ env: () => json }, "parallel");
  assert.equal(parallelAt(undefined), "https://search.parallel.ai/mcp");
  assert.equal(
    parallelAt('{"parallel":"https://mcp.parallel.ai/mcp"}'),
    "https://mcp.parallel.ai/mcp",
  );
  const refused = [
    '{"parallel":"https://elsewhere.example/mcp"}',
    '{"parallel":"http://mcp.parallel.ai/mcp"}',
    '{"parallel":"https://mcp.parallel.ai:8443/mcp"}',
    '{"paralel":"https://mcp.parallel.ai/mcp"}',
    "not JSON",
  ];
  for (const json of refused) assert.throws(() => parallelAt(json), /BOOKMARK_RESEARCH_ENDPOINTS/);
});

Deno.test("deno.json lets the program reach each provider and read its key", () => {
  const granted = JSON.stringify(manifest.permissions);
  for (const { credential, endpoints } of Object.values(PROVIDER_FACTS)) {
    const hosts = Object.values(endpoints).map((url) => `${new URL(url).host}:443`);
    assert.deepEqual([credential, ...hosts].filter((name) => !granted.includes(`"${name}"`)), []);
  }
});
