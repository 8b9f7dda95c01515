import assert from "node:assert/strict";
import { updateSettings } from "../../src/settings/settings.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { researchRouteTool } from "../../src/tools/research/planning.ts";
import { Sandbox } from "../support/sandbox.ts";

async function routes(request, settings, env) {
  await using box = new Sandbox(env);
  if (settings) await updateSettings(box.context(), settings);
  const { selected, fallback } = await callTool(researchRouteTool, request, box.context());
  return [selected?.route_id, ...fallback.remaining_routes].join(" ").replaceAll("host_", "");
}

const CLAUDE = {
  host: "claude_code",
  observed_tools: ["Agent", "Workflow"],
  available_commands: ["/deep-research"],
};
const PARALLEL_TOOLS = ["createDeepResearch", "getStatus", "getResultMarkdown"].map((name) =>
  `mcp__p__${name}`
);
const BATCH = { task_shape: "batch_research" };

for (
  const [request, expected] of [
    [{ ...CLAUDE, task_shape: "lookup" }, "direct_retrieval"],
    [{}, "iterative_research"],
    [CLAUDE, "iterative_research subagents workflow"],
    [{ ...CLAUDE, depth: "deep" }, "subagents iterative_research workflow deep_research"],
    [
      { host: "claude_code", depth: "deep", available_commands: ["deep-research"] },
      "iterative_research deep_research",
    ],
    [{ ...CLAUDE, ...BATCH }, "workflow subagents iterative_research"],
    [{ ...CLAUDE, ...BATCH, failed_routes: ["host_workflow"] }, "subagents iterative_research"],
    [{
      host: "claude_code",
      ...BATCH,
      available_commands: ["/bookmark-research:batch"],
    }, "workflow iterative_research"],
    [
      { host: "codex", ...BATCH, observed_tools: ["functions.spawn_agent", "workflow"] },
      "subagents iterative_research",
    ],
    [{ host: "codex", ...BATCH, observed_tools: ["respawn_agent"] }, "iterative_research"],
    [
      { host: "pi", ...BATCH, observed_tools: ["subagent", "pi_subagent_workflow"] },
      "workflow subagents iterative_research",
    ],
    [{ host: "pi", ...BATCH, installed_extensions: ["pi-subagents"] }, "iterative_research"],
    [
      { host: "dsh", ...BATCH, observed_tools: ["core:agent", "workflow"] },
      "workflow subagents iterative_research",
    ],
    [
      { depth: "deep", observed_tools: ["exa.agent_run", ...PARALLEL_TOOLS] },
      "iterative_research research_mcp:exa research_mcp:parallel",
    ],
    [{ depth: "deep", observed_tools: PARALLEL_TOOLS.slice(1) }, "iterative_research"],
  ]
) {
  Deno.test(`${JSON.stringify(request)} is routed to ${expected}`, async () => {
    assert.equal(await routes(request), expected);
  });
}

Deno.test("settings decide the depth, the place of workflows and the preferred service", async () => {
  assert.equal(await routes({}, { research: { depth: "quick" } }), "direct_retrieval");
  assert.equal(
    await routes({ ...CLAUDE, ...BATCH }, { research: { prefer_host_workflows: false } }),
    "subagents iterative_research workflow",
  );
  const paid = { professional_research: { enabled: true, provider: "parallel" } };
  const keys = { OPENAI_API_KEY: "a", PARALLEL_API_KEY: "b" };
  assert.equal(
    await routes({ depth: "deep", observed_tools: ["agent_run"] }, paid, keys),
    "iterative_research professional_service:parallel research_mcp:exa professional_service:openai",
  );
  assert.equal(
    await routes({ provider: "openai", depth: "quick" }, paid, keys),
    "professional_service:openai",
  );
});

Deno.test("a failed route that is no candidate is pointed out", async () => {
  await using box = new Sandbox();
  const request = { ...CLAUDE, ...BATCH, failed_routes: ["host_workflows"] };
  assert.deepEqual(
    (await callTool(researchRouteTool, request, box.context())).missing_or_unconfirmed,
    [
      'The failed route "host_workflows" is none of the candidates. Did you mean "host_workflow"?',
    ],
  );
});

Deno.test("a named service that is unavailable selects nothing, and says what it lacks", async () => {
  await using box = new Sandbox();
  const routing = await box.json(["research", "route", "--provider", "openai"]);
  assert.deepEqual([routing.depth, routing.selected, routing.execution_started], [
    "deep",
    null,
    false,
  ]);
  assert.deepEqual(routing.missing_or_unconfirmed, [
    "professional_service:openai needs professional_research.enabled.",
    "professional_service:openai needs OPENAI_API_KEY.",
  ]);
  const { text } = await box.terminal(["research", "route", "--provider", "openai"]);
  assert.match(
    text,
    /host_iterative_research \(ruled out\)\n +professional_service:openai\n +needs professional_research.enabled and OPENAI_API_KEY/,
  );
});
