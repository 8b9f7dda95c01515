import assert from "node:assert/strict";
import { updateSettings } from "../../src/settings/settings.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { researchReadinessTool } from "../../src/tools/research/planning.ts";
import { startEverythingRemote } from "../support/everything_remote.ts";
import { filesUnder } from "../support/files.ts";
import { article } from "../support/standins/mod.ts";

const statuses = ({ checks }) => Object.fromEntries(checks.map(({ id, status }) => [id, status]));

function clocked(box) {
  let seconds = 0;
  const context = box.context({ now: () => new Date(Date.UTC(2026, 0, 1, 0, 0, seconds)) });
  const check = (args) => callTool(researchReadinessTool, { providers: ["exa"], ...args }, context);
  return {
    check,
    asked: async (args) => (await check(args)).network_checked,
    wait: (more) => seconds += more,
    set: (changes) => updateSettings(context, changes),
  };
}

Deno.test("the first check discovers the MCP providers, and the next process reuses it", async () => {
  await using world = await startEverythingRemote();
  const { box, web } = world;
  web.tavily.fail({ status: 503 }, { on: "any" });
  const first = await box.json(["readiness"]);
  assert.deepEqual(statuses(first), {
    "retrieval:exa": "catalog_reachable",
    "retrieval:parallel": "catalog_reachable",
    "retrieval:tavily": "failed",
    "retrieval:jina": "http_unchecked",
    "service:openai": "disabled",
    "service:parallel": "disabled",
  });
  assert.equal(first.checks[2].error_kind, "transient_http");
  assert.deepEqual([web.jina.requests, web.all.flatMap(({ calls }) => calls)], [[], []]);

  const sent = web.exa.requests.length;
  const second = await box.json(["readiness", "--provider", "exa", "--provider", "deepseek"]);
  assert.deepEqual([second.network_checked, second.checks[0].cached, web.exa.requests.length], [
    false,
    true,
    sent,
  ]);
  assert.equal(second.checks[1].status, "missing_credentials");
});

Deno.test("a cached check ends with its time, a setting or a key; a failure after a minute", async () => {
  await using world = await startEverythingRemote();
  const { asked, wait, set } = clocked(world.box);
  assert.equal(await asked(), true);
  wait(899);
  assert.equal(await asked(), false);
  wait(1);
  assert.equal(await asked(), true);
  await set({ timeout_seconds: 20 });
  assert.equal(await asked(), true);
  world.box.env.EXA_API_KEY = "planted-key";
  world.web.exa.fail({ status: 500 }, { on: "any" });
  assert.equal(await asked(), true);
  wait(59);
  assert.equal(await asked(), false);
  wait(1);
  assert.equal(await asked(), true);
  assert(
    !filesUnder(world.box.root).some((path) => Deno.readTextFileSync(path).includes("planted")),
  );
});

Deno.test("the mode and the flags decide whether the network is asked", async () => {
  await using world = await startEverythingRemote();
  const { check, asked, set } = clocked(world.box);
  assert.equal((await check({ offline: true })).checks[0].status, "unchecked");
  await set({ readiness: { mode: "manual" } });
  assert.deepEqual([await asked(), await asked({ refresh: true })], [false, true]);
  await set({ readiness: { mode: "always" } });
  assert.deepEqual([await asked(), await asked(), await asked({ offline: true })], [
    true,
    true,
    false,
  ]);
  await assert.rejects(check({ offline: true, refresh: true }), /offline cannot go with refresh/);
  const offlineServer = await world.box.mcp("--offline");
  assert.equal((await offlineServer.call("research_readiness")).network_checked, false);
});

Deno.test("a retrieval test searches and reads once, and archives nothing", async () => {
  await using world = await startEverythingRemote();
  const { box, web } = world;
  web.setPage("https://example.com/", { title: "Example", text: article("examples") });
  web.parallel.fail("quota");
  const { checks: [exa, parallel, , jina] } = await box.json(["readiness", "--test-retrieval"]);
  assert.deepEqual([exa.status, exa.operations], ["retrieval_verified", {
    search: "verified",
    fetch: "verified",
  }]);
  assert.deepEqual(web.exa.calls.map(({ kind }) => kind), ["search", "read"]);
  assert.deepEqual([parallel.status, parallel.operations], ["failed", {
    search: "failed",
    fetch: "failed",
  }]);
  assert.deepEqual(jina.operations, { search: "missing_credentials", fetch: "verified" });
  assert.deepEqual(filesUnder(box.data).filter((path) => path.includes("knowledge")), []);
});

Deno.test("services are checked without starting a job", async () => {
  await using world = await startEverythingRemote({ OPENAI_API_KEY: "one" });
  const { check, set } = clocked(world.box);
  const services = async (args) => (await check(args)).checks.slice(1).map(({ status }) => status);
  await set({ professional_research: { enabled: true } });
  assert.deepEqual(await services(), ["model_access_verified", "missing_credentials"]);
  world.box.env.PARALLEL_API_KEY = "two";
  await set({
    professional_research: { provider: "parallel", openai: { model: "no-such-model" } },
  });
  assert.deepEqual(await services(), ["disabled", "task_mcp_access_verified"]);
  const [, openai] = (await check({ service: "openai" })).checks;
  assert.equal(openai.status, "failed");
  assert.match(openai.error, /cannot see the model "no-such-model"/);
  assert.deepEqual([...world.openai.jobs, ...world.parallel.jobs], []);
});

Deno.test("trouble with the cache is reported and fails nothing", async () => {
  await using world = await startEverythingRemote();
  world.box.write("data/readiness", "a file where the folder should be");
  const readiness = await world.box.json(["readiness", "--provider", "exa"]);
  assert.equal(readiness.checks[0].status, "catalog_reachable");
  assert.match(readiness.cache_error, /readiness/);
});

Deno.test("a damaged cache is replaced, and one from a later release is left alone", async () => {
  await using world = await startEverythingRemote();
  const { check } = clocked(world.box);
  await check();
  const path = filesUnder(world.box.data).find((path) => path.endsWith(".json"));
  const sound = Deno.readTextFileSync(path);
  Deno.writeTextFileSync(path, sound.replace('"operations"', '"lost"'));
  assert.match((await check()).cache_error, /could not be read/);
  assert.equal((await check()).checks[0].cached, true);

  const later = sound.replace('"format_version": 1', '"format_version": 2');
  Deno.writeTextFileSync(path, later);
  assert.match((await check()).cache_error, /format version 2/);
  assert.equal(Deno.readTextFileSync(path), later);
});

Deno.test("a person sees what was found, what to do, and the steps for their host", async () => {
  await using world = await startEverythingRemote();
  world.web.tavily.fail({ status: 503 }, { on: "any" });
  const { text } = await world.box.terminal(["readiness", "--host", "codex"]);
  assert.match(text, /\nexa +answers; search and reading untested\n/);
  assert.match(text, /\ntavily +failed\n[^]*\ntavily +The service is in trouble/);
  assert.match(text, /\n +codex mcp login exa-research\n/);
});

Deno.test("host integrations are rated from the tools that the agent reports", async () => {
  await using world = await startEverythingRemote();
  const rated = async (...flags) =>
    (await world.box.json(["readiness", "--offline", "--host", "codex", ...flags]))
      .host_integrations;
  assert((await rated()).every(({ status }) => status === "needs_host_session"));
  const [collaboration, exa, parallel] = await rated(
    "--tool",
    "spawn_agent",
    "--tool",
    "mcp__exa__agent_run",
  );
  assert.deepEqual([collaboration.status, exa.status, parallel.status], [
    "observed",
    "observed",
    "not_observed",
  ]);
  assert.match(parallel.steps.join("\n"), /^codex mcp add parallel-research .*\ncodex mcp login/);
});
