// The batch workflow in each host's form. The engines are small stand-ins and the subagents are
// scripted, but the tools are real.
import assert from "node:assert/strict";
import { claudeWorkflow, dshWorkflow, piWorkflow } from "../../src/hosts/package/workflow.ts";
import { Sandbox } from "../support/sandbox.ts";
import { article, startStandIns } from "../support/standins/mod.ts";

const AsyncFunction = (async () => {}).constructor;
const TASK = "r-0123456789abcdef";

function withAgents(script, args, subagent) {
  const parallel = (thunks) => Promise.all(thunks.map((thunk) => thunk().catch(() => null)));
  return new AsyncFunction("args", "agent", "parallel", script)(args, subagent, parallel);
}

const ENGINES = {
  claude: (args, subagent) => withAgents(claudeWorkflow().replace(/^export /, ""), args, subagent),
  dsh: (args, subagent) => withAgents(dshWorkflow().script, args, subagent),
  pi(args, subagent) {
    const all = (jobs) =>
      Promise.all(jobs.map(({ task }) => {
        assert(task.includes(`'/it'\\''s/program' call TOOL`));
        return subagent(task).then(
          (structuredOutput) => ({ structuredOutput }),
          (error) => ({ error }),
        );
      }));
    const script = new AsyncFunction("args", "runs", piWorkflow().script);
    return script({ ...args, program: "/it's/program" }, { all });
  },
};

/** Does one round of a brief, knowing only the IDs that the brief gives. */
async function followBrief(call, brief) {
  const [research_id] = /r-[0-9a-f]{16}/.exec(brief);
  const key = `${/`([\w-]+)-N`/.exec(brief)[1]}-1`;
  if (brief.includes("You check the claims")) {
    const { total } = await call("research_status", { research_id, section: "claims" });
    return { claims_checked: total, findings: [] };
  }
  const fetch = { research_id, operation_id: key, question_id: "q1", next: 8 };
  const { sources, remaining_entries } = await call("research_fetch", {
    ...fetch,
    find: ["kite"],
    detail: "brief",
  });
  const entries = sources.map(({ url, passages: [{ id }] }) => ({
    kind: "page",
    url,
    outcome: "relevant",
    claims: [{ statement: "It says so.", question_ids: ["q1"], passage_id: id }],
  }));
  if (entries.length > 0) await call("research_record", { research_id, batch_id: key, entries });
  return { entries_taken: sources.length, remaining_entries, problem: "" };
}

for (const [host, run] of Object.entries(ENGINES)) {
  Deno.test(`${host}: waves of readers record each page that a screening left open, and then a checker runs`, async () => {
    await using web = await startStandIns();
    web.setAnyPage((url) => ({ text: article(url) + (url.includes("kite") ? " Kites fly." : "") }));
    await using box = new Sandbox(web.env);
    const { call } = await box.mcp();
    const { research_id } = await call("research_start", {
      brief: "Read them all",
      questions: [{ id: "q1", question: "What do they say?" }],
      urls: Array.from(
        { length: 30 },
        (_, at) => `https://site${at}.example/${at < 21 ? "kite" : "tide"}`,
      ),
    });
    await call("save_pages", { research_id, via: "providers", limit: 30 });
    await call("research_record", {
      research_id,
      entry: { kind: "screening", queries: ["kite"], text: "Kites." },
    });

    const result = await run(
      { research_id, run: "pass1", readers: 2 },
      (brief) => followBrief(call, brief),
    );
    assert.deepEqual([result.entries_taken, result.problems, result.check.claims_checked], [
      21,
      [],
      21,
    ]);
    const { difference_counts: counts } = await call("research_coverage", { research_id });
    assert.deepEqual([counts.reviewed, counts.screened], [21, 9]);
  });

  Deno.test(`${host}: failed subagents end the run and are named, and bad arguments start none`, async () => {
    let started = 0;
    const failing = () => Promise.reject(new Error(`subagent ${++started} failed`));
    const good = { research_id: TASK, run: "a", readers: 2 };
    await assert.rejects(run({ ...good, research_id: "mine" }, failing), /research_id must/);
    await assert.rejects(run({ ...good, run: undefined }, failing), /run must/);
    await assert.rejects(run({ ...good, readers: 50 }, failing), /readers must/);
    assert.equal(started, 0);

    const { problems, check } = await run(good, failing);
    assert.deepEqual(problems, ["a-w1-r1: no reply", "a-w1-r2: no reply"]);
    assert.match(check, /unchecked/);
  });
}
