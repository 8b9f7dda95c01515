import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";
import { until } from "../support/until.ts";

const listing = async (server) => (await server.client.listTools()).tools;
const isPaid = ({ name }) => name.startsWith("research_service");

Deno.test("the whole listing is small, and in a form that every host takes", async () => {
  await using box = new Sandbox();
  const tools = await listing(await box.mcp());
  assert.equal(tools.filter(isPaid).length, 8);
  for (const { name, title, annotations, inputSchema } of tools) {
    assert(title, name);
    // A host assumes the worst of a hint that is missing.
    assert("openWorldHint" in annotations, name);
    assert(annotations.readOnlyHint || "destructiveHint" in annotations, name);
    assert(!("anyOf" in inputSchema || "oneOf" in inputSchema || "allOf" in inputSchema), name);
  }
  const size = JSON.stringify({ tools }).length;
  assert(size < 30_000, `tools/list takes ${size} characters`);
  const library = JSON.stringify(await listing(await box.mcp("--tools", "library"))).length;
  assert(library < 7_000, `the library tools take ${library} characters`);
});

Deno.test("the main caps are in the descriptions, which Codex does not drop", async () => {
  await using box = new Sandbox();
  const tools = await listing(await box.mcp());
  for (
    const [tool, field, cap] of [
      ["fetch_web", "urls", 8],
      ["search_web", "targets", 12],
      ["research_fetch", "next", 8],
      ["research_search", "queries", 12],
      ["research_start", "questions", 24],
      ["research_record", "entries", 50],
    ]
  ) {
    const { description } = tools.find(({ name }) => name === tool).inputSchema.properties[field];
    assert.match(description ?? "", new RegExp(`max ${cap}$`, "i"), `${tool} ${field}`);
  }
});

Deno.test("a host sees at most 40 tools, and the paid ones once they are enabled", async () => {
  await using box = new Sandbox();
  const { args } = (await box.json(["mcp-config", "cursor"])).mcpServers.bookmark;
  const server = await box.mcp(...args.slice(args.indexOf("serve") + 1));
  let changes = 0;
  server.client.setNotificationHandler("notifications/tools/list_changed", () => changes++);
  const tools = await listing(server);
  assert(tools.length <= 40, `${tools.length} tools are listed`);
  assert.deepEqual(tools.filter(isPaid), []);
  // A tool that is not listed can still be called.
  await server.call("research_services");
  assert.equal(changes, 0);

  await box.json(["config", "set", "professional_research.enabled=true"]);
  await server.call("get_settings");
  await until(() => changes === 1);
  assert.equal((await listing(server)).length, tools.length + 8);
});
