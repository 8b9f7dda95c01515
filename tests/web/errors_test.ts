import assert from "node:assert/strict";
import * as fc from "fast-check";
import { PROVIDER } from "../../src/web/providers/mod.ts";
import { ProviderError } from "../../src/web/transport/failure.ts";
import { textResult } from "../support/standins/mcp.ts";
import { article } from "../support/standins/mod.ts";
import { KEYS, KITES, pluck, PROVIDERS, setUp } from "./support.ts";

const RETRYABLE = [
  "rate_limited",
  "timeout",
  "connection_error",
  "incomplete_response",
  "transient_http",
  "session_expired",
];

const rpc = (outcome) => ({ body }) => ({ body: { jsonrpc: "2.0", id: body.id, ...outcome } });
const toolFailure = (text) => rpc({ result: textResult(text, { isError: true }) });
const everywhere = (fault, kind) => PROVIDERS.map((provider) => [provider, fault, kind]);
const stream = (body) => ({ headers: { "content-type": "text/event-stream" }, body });

const CASES = [
  ...everywhere("bad_key", "authentication_required"),
  ...everywhere("quota", "quota_exhausted"),
  ...everywhere("rate_limit", "rate_limited"),
  ...everywhere("cut", "connection_error"),
  ...everywhere("cut_body", "incomplete_response"),
  ...everywhere("redirect", "http_error"),
  ...everywhere({ status: 401 }, "authentication_required"),
  ...everywhere({ status: 402 }, "quota_exhausted"),
  ...everywhere({ status: 429 }, "rate_limited"),
  ...[408, 500, 502, 503, 504].flatMap((status) => everywhere({ status }, "transient_http")),
  ...everywhere({ status: 418 }, "http_error"),
  ["exa", { status: 403 }, "authentication_required"],
  ["exa", { status: 400 }, "http_error"],
  ["parallel", { status: 404 }, "session_expired"],
  ["jina", { status: 400 }, "invalid_request"],
  ["deepseek", { status: 403 }, "access_denied"],
  ["deepseek", { status: 404 }, "not_found"],
  ["tavily", { status: 429, body: { error: { code: "daily_cap_reached" } } }, "quota_exhausted"],
  ["exa", rpc({ error: { code: -32602, message: "" } }), "schema_mismatch"],
  ["exa", rpc({ error: { code: -32601, message: "" } }), "tool_unavailable"],
  ["exa", rpc({ error: { code: -32000, message: "Something" } }), "rpc_error"],
  ["exa", toolFailure("web_search_exa error: Request timed out"), "timeout"],
  ["exa", toolFailure("MCP error -32602: Tool web_search_exa not found"), "tool_unavailable"],
  ["parallel", toolFailure("It went wrong"), "tool_error"],
  ["tavily", rpc({ result: textResult('{"error":"Search failed"}') }), "provider_error"],
  ["tavily", rpc({ result: textResult('{"error":"x","status":433}') }), "quota_exhausted"],
  ["tavily", rpc({ result: textResult("Results:") }), "result_format"],
  ["parallel", rpc({ result: textResult('{"results":[1,2]}') }), "result_format"],
  ["exa", rpc({ result: {} }), "result_format"],
  ["deepseek", { body: { error: { message: "x", code: 402 } } }, "quota_exhausted"],
  ["deepseek", { body: { error: { code: { toString: 1 } } } }, "provider_error"],
  ["jina", { body: { data: null, code: 429, message: "x" } }, "rate_limited"],
  ["jina", "garbage", "result_format"],
  ["jina", { body: "[".repeat(50_000) + "]".repeat(50_000) }, "result_format"],
  ["exa", "garbage", "protocol_error"],
  [
    "exa",
    rpc({ error: { code: { valueOf: 1, toString: 1 }, message: { toString: 1 } } }),
    "rpc_error",
  ],
  ["exa", { body: { jsonrpc: "2.0", id: 999_999, result: {} } }, "protocol_error"],
  ["exa", stream("data: not JSON\n\n"), "protocol_error"],
  ["exa", stream(": only a comment\n\n"), "incomplete_response"],
  ["exa", { ...stream(": only a comment\n\n"), status: 429 }, "rate_limited"],
  ["jina", { status: 402, body: "x".repeat(9 * 2 ** 20) }, "quota_exhausted"],
  ["exa", "huge", "response_too_large"],
  ["deepseek", "huge", "response_too_large"],
];

Deno.test("each failure has its kind, in our own words, and nothing is sent twice", async () => {
  await using lab = await setUp({ env: KEYS });
  for (const [provider, fault, kind] of CASES) {
    const standIn = lab.web[provider];
    const label = `${provider}: ${JSON.stringify(fault)?.slice(0, 100) ?? kind}`;
    lab.wait(86_400);
    // A good call first: Deno itself would resend on the connection that this one left open.
    assert.equal((await lab.ask(provider)).status, "ok", label);
    const before = standIn.requests.length;
    standIn.fail(fault, { times: 1 });
    const batch = await lab.ask(provider);
    assert.deepEqual(
      [batch.status, batch.error_kind, batch.retryable],
      ["error", kind, RETRYABLE.includes(kind)],
      label,
    );
    assert.doesNotMatch(batch.error, /Invented|planted/, label);
    if (fault.status) assert.equal(batch.http_status, fault.status, label);
    assert.deepEqual(pluck(standIn.requests.slice(before), "kind"), ["search"], label);
  }
});

Deno.test("a reply of any shape is parsed or classified, and never crashes the call", async () => {
  const names =
    ("results data error code status message content text url title structuredContent " +
      "isError errors httpStatus warning excerpts retryAfter toString valueOf").split(" ");
  const { fields } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, 429, "", KITES),
      fc.array(tie("value"), { maxLength: 2 }),
      tie("fields"),
    ),
    fields: fc.dictionary(fc.constantFrom(...names), tie("value"), { maxKeys: 6 }),
  }));
  for (const reply of await fc.sample(fields, { seed: 3, numRuns: 1500 })) {
    for (const { parseHits, parsePages } of Object.values(PROVIDER)) {
      for (const parse of [parseHits, (reply, now) => parsePages(reply, [KITES], now)]) {
        try {
          assert(parse(reply, new Date()).every(({ url }) => typeof url === "string"));
        } catch (error) {
          assert(error instanceof ProviderError, `${error} for ${JSON.stringify(reply)}`);
        }
      }
    }
  }
});

Deno.test("a provider that hangs or drips costs only its own attempt", async () => {
  await using lab = await setUp({ env: KEYS });
  const { web } = lab;
  web.setHits("kites", [{ url: KITES }]);
  web.exa.fail("hang", { on: "any" });
  web.parallel.fail("drip");
  web.deepseek.fail("hang");
  const { batches, targets } = await lab.search(["kites"], {
    providers: PROVIDERS,
    timeout_seconds: 3,
  });
  const kinds = ["timeout", "timeout", undefined, undefined, "timeout"];
  assert.deepEqual(pluck(batches, "error_kind"), kinds);
  assert.equal(targets[0].status, "partial");
  assert.deepEqual(pluck(targets[0].results[0].sources, "provider"), ["tavily", "jina"]);
});

Deno.test("a limit is found in each form that anonymous callers meet", async () => {
  await using lab = await setUp();
  const { exa, parallel, tavily } = lab.web;
  for (const standIn of [exa, parallel]) standIn.fail("rate_limit");
  for (exa.limitForm of ["http_429", "is_error", "meta"]) {
    lab.wait(86_400);
    const { attempts: [attempt], pages: [page] } = await lab.fetch([KITES], {
      provider: "exa",
      raw: true,
    });
    assert.deepEqual([attempt.error_kind, page.extraction_status], [
      "rate_limited",
      "request_failed",
    ]);
    assert.deepEqual([attempt.result, attempt.archive], [undefined, { status: "not_saved" }]);
  }
  for (parallel.limitStatus of [200, 429]) {
    lab.wait(86_400);
    assert.equal((await lab.ask("parallel")).error_kind, "rate_limited");
  }
  assert.deepEqual([exa.calls.length, parallel.calls.length], [3, 2]);
  tavily.fail("quota");
  const capped = await lab.ask("tavily");
  assert.deepEqual([capped.error_kind, capped.retry_after_seconds], ["quota_exhausted", 2640]);
});

Deno.test("a page may talk about limits", async () => {
  await using lab = await setUp();
  const text = `Over the free MCP rate limit? No content found.\n\n${article("limits")}`;
  lab.web.setPage(KITES, { title: "Limits", text });
  assert.equal((await lab.fetch([KITES], { provider: "exa" })).pages[0].text, text);
});

Deno.test("what cannot succeed is not sent", async () => {
  await using lab = await setUp();
  for (const provider of ["jina", "deepseek"]) {
    const batch = await lab.ask(provider);
    assert.equal(batch.error_kind, "authentication_required");
    assert.match(batch.error, new RegExp(`${provider.toUpperCase()}_API_KEY`));
  }
  Object.assign(lab.box.env, KEYS);
  const { batches } = await lab.search(["风".repeat(129)], { providers: ["deepseek"] });
  assert.equal(batches[0].error_kind, "invalid_request");
  assert.deepEqual(lab.web.all.flatMap(({ requests }) => requests), []);
});

Deno.test("a cooldown lasts its time, sends nothing and is not extended", async () => {
  await using lab = await setUp({ env: KEYS });
  const inAnHour = () => new Date(lab.context.now().getTime() + 3_600_000).toUTCString();
  const waits = [
    [() => ({ status: 402 }), 300],
    [() => ({ status: 429 }), 5],
    [() => ({ status: 429, headers: { "retry-after": "42" } }), 42],
    [() => ({ status: 429, headers: { "retry-after": inAnHour() } }), 3600],
    [() => ({ status: 402, headers: { "retry-after": "999999999" } }), 86_400],
    ["rate_limit", 30],
  ];
  for (const [fault, seconds] of waits) {
    lab.web.jina.fail(fault, { times: 1 });
    const { error_kind } = await lab.ask("jina");
    const sent = lab.web.jina.requests.length;
    lab.wait(seconds - 1);
    const skipped = await lab.ask("jina");
    assert.deepEqual(
      [skipped.error_kind, skipped.skipped_due_to_cooldown, skipped.retry_after_seconds],
      [error_kind, true, 1],
    );
    assert.equal(lab.web.jina.requests.length, sent);
    assert.equal((await lab.ask("deepseek")).status, "ok");
    lab.wait(1);
    assert.equal((await lab.ask("jina")).status, "ok");
  }
});

Deno.test("a cooldown holds across runs, until the key or the timeout changes", async () => {
  await using lab = await setUp();
  const run = async (flags = [], env = {}) => {
    const args = ["search-web", "--target", "kites", "--provider", "tavily", ...flags];
    const { code, stdout } = await lab.box.run(args, { env });
    return [code, JSON.parse(stdout).batches[0].skipped_due_to_cooldown];
  };
  lab.web.tavily.fail("quota", { times: 1 });
  assert.deepEqual(await run(), [1, undefined]);
  const sent = lab.web.tavily.requests.length;
  assert.deepEqual(await run(), [1, true]);
  assert.equal(lab.web.tavily.requests.length, sent);
  assert.deepEqual(await run([], KEYS), [0, undefined]);
  assert.deepEqual(await run(["--timeout", "20"]), [0, undefined]);
});

Deno.test("a cooldown holds in a process whose data folder is unusable", async () => {
  await using lab = await setUp();
  lab.box.write("data", "a file, not a folder");
  lab.web.tavily.fail("quota", { times: 1 });
  const { batches } = await lab.search(["one", "two"], { providers: ["tavily"] });
  assert.deepEqual(pluck(batches, "skipped_due_to_cooldown"), [undefined, true]);
});
