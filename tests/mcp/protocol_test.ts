import assert from "node:assert/strict";
import { connect } from "../support/mcp.ts";
import { Sandbox } from "../support/sandbox.ts";

for (
  const [revision, clientOptions] of Object.entries({
    "2026-07-28": { versionNegotiation: { mode: { pin: "2026-07-28" } } },
    "2025-11-25": { supportedProtocolVersions: ["2025-11-25"] },
    "2024-11-05": { supportedProtocolVersions: ["2024-11-05"] },
  })
) {
  Deno.test(`the official client pinned to ${revision} lists, calls and hears progress`, async () => {
    await using box = new Sandbox();
    await using server = await connect(box, [], clientOptions);
    assert.equal(server.client.getNegotiatedProtocolVersion(), revision);
    assert.match(server.client.getInstructions(), /research_readiness/);
    assert((await server.client.listTools()).tools.some(({ name }) => name === "sync_package"));

    const package_path = box.write("links.txt", "https://kites.example/\n");
    const heard = [];
    const { content, structuredContent } = await server.client.callTool(
      { name: "sync_package", arguments: { package_path } },
      { onprogress: ({ message }) => heard.push(message) },
    );
    const result = JSON.parse(content[0].text);
    assert.equal(result.counts.bookmarks, 1);
    assert.deepEqual(structuredContent, revision === "2024-11-05" ? undefined : result);
    assert.match(heard[0], /^Reading /);
  });
}

Deno.test("the key that Gemini CLI adds to every call is ignored", async () => {
  await using box = new Sandbox();
  const server = await box.mcp();
  assert.deepEqual((await server.call("index_status", { wait_for_previous: true })).sources, []);
});
