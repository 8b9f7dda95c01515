import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";

const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const initialize = (protocolVersion) =>
  request(0, "initialize", {
    protocolVersion,
    capabilities: {},
    clientInfo: { name: "t", version: "1" },
  });

async function exchange(box, lines) {
  const { code, stdout, stderr } = await box.run(["serve"], { input: lines.join("\n") });
  assert.deepEqual([code, stderr], [0, ""]);
  return stdout.trimEnd().split("\n").map((line) => JSON.parse(line));
}

for (
  const [asked, agreed, structured] of [
    ["2024-11-05", "2024-11-05", false],
    ["2025-03-26", "2025-03-26", false],
    ["2025-06-18", "2025-06-18", true],
    ["2024-10-07", "2025-11-25", true],
  ]
) {
  Deno.test(`a client asking for ${asked} gets ${agreed}`, async () => {
    await using box = new Sandbox();
    const replies = await exchange(box, [
      initialize(asked),
      request(1, "tools/call", { name: "get_settings" }),
    ]);
    const [hello, { content, structuredContent }] = [0, 1].map((id) =>
      replies.find((reply) => reply.id === id).result
    );
    assert.equal(hello.protocolVersion, agreed);
    assert.match(hello.instructions, /research_readiness/);
    assert.deepEqual(structuredContent, structured ? JSON.parse(content[0].text) : undefined);
  });
}

Deno.test("bad JSON, an overlong line and an unknown method leave the connection open", async () => {
  await using box = new Sandbox();
  const justUnder = request(4, "ping", { _meta: { padding: "x".repeat(16 * 1024 * 1024 - 100) } });
  const replies = await exchange(box, [
    request(1, "server/discover"),
    "{not json",
    "x".repeat(40 * 1024 * 1024),
    '{"id": 2}',
    request(3, "tools/call", { name: "no_such_tool" }),
    justUnder,
  ]);
  const outcomes = replies.map(({ id, error }) => `${id}: ${error?.code ?? "ok"}`).sort();
  assert.deepEqual(outcomes, [
    "1: -32601",
    "2: -32600",
    "3: -32602",
    "4: ok",
    "null: -32600",
    "null: -32700",
  ]);
});

Deno.test("bad arguments are a result that names the field", async () => {
  await using box = new Sandbox();
  const { isError, result } = await (await box.mcp()).attempt("update_settings", { change: {} });
  assert(isError);
  assert.equal(result.tool, "update_settings");
  assert.match(result.error, /changes is required; the input has no field "change"/);
});

Deno.test("--tools lists only the named areas", async () => {
  await using box = new Sandbox();
  const { tools } = await (await box.mcp("--tools", "settings")).client.listTools();
  assert.deepEqual(tools.map(({ name }) => name), ["get_settings", "update_settings"]);
});

Deno.test("--offline leaves out the tools that need the network, and only those", async () => {
  await using box = new Sandbox();
  const { tools } = await (await box.mcp("--tools", "web", "--offline")).client.listTools();
  assert.deepEqual(tools.map(({ name }) => name), [
    "search_providers",
    "search_archive",
    "read_archive",
  ]);
});

Deno.test("a server that cannot start says why on standard error, which hosts log", async () => {
  await using box = new Sandbox();
  const { code, stdout, stderr } = await box.run(["serve", "--tools", "library,wbe"]);
  assert.deepEqual([code, stdout], [2, ""]);
  assert.match(stderr, /"wbe" is none of them/);
});
