import assert from "node:assert/strict";
import { join } from "node:path";
import { callTool } from "../../src/tools/definition/tool.ts";
import { evaluateResearchTool } from "../../src/tools/evaluation.ts";
import { CHECKOUT } from "../support/program.ts";
import { Random } from "../support/random.ts";
import { Sandbox } from "../support/sandbox.ts";

const SUITE = join(CHECKOUT, "demo/synthetic_suite.json");

const synthetic = () => JSON.parse(Deno.readTextFileSync(SUITE));
const evaluate = (input) => callTool(evaluateResearchTool, input, { pageBytes: Infinity });

/** The synthetic suite's first run alone, after `edit`: 3 answers, 3 claims, 2 citations. */
function firstRun(edit = () => {}) {
  const { suite, runs: [run], judgments: [judgment] } = synthetic();
  const input = { suite, runs: [run], judgments: [judgment] };
  edit({ input, suite, task: suite.tasks[0], run, judgment });
  return input;
}

const scored = async (edit) => (await evaluate(firstRun(edit))).runs[0];
const answerMetrics = ({ metrics }) => [
  metrics.answer_precision,
  metrics.answer_recall,
  metrics.answer_f1,
];

function assertNear(found, expected) {
  assert(Math.abs(found - expected) < 1e-9, `${found} should be ${expected}`);
}

async function verifyQuality(...args) {
  const { code, stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["task", "-q", "verify:quality", ...args],
    cwd: CHECKOUT,
  }).output();
  return { code, text: new TextDecoder().decode(stdout) };
}

Deno.test("the quality verifier passes, and fails when one label changes", async () => {
  await using box = new Sandbox();
  const sound = await verifyQuality();
  assert.equal(sound.code, 0, sound.text);
  assert.match(sound.text, /\n133 passed, 0 failed\n$/);

  const altered = synthetic();
  altered.judgments[0].citation_labels[1].label = "supported";
  const { code, text } = await verifyQuality(box.write("altered.json", altered));
  assert.equal(code, 1);
  assert.match(text, /semantic_citation_accuracy of solo-1 is 1, and should be 0\.5/);
});

Deno.test("the CLI and MCP give one result, with the counts behind each metric", async () => {
  await using box = new Sandbox();
  const result = await box.json(["evaluate", "--input", SUITE]);
  assert.deepEqual(await (await box.mcp()).call("evaluate_research", synthetic()), result);
  assert.equal(result.provider_quality_claim, false);
  assert.deepEqual(result.runs[1].answers, {
    status: "scored",
    true_positives: 3,
    false_positives: 0,
    false_negatives: 1,
    duplicate_gold_matches: 1,
  });
  assert.deepEqual(result.runs[4].citations, {
    total: 2,
    judged: 1,
    supported: 1,
    unsupported: 0,
    uncertain: 0,
    judgment_coverage: 0.5,
    accuracy_over_judged: 1,
  });
  assert.deepEqual(result.runs[0].coverage, {
    accounted: { missing_count: 1, missing_ids: ["u5"] },
    text: { missing_count: 2, missing_ids: ["u4", "u5"] },
    reviewed: { missing_count: 3, missing_ids: ["u3", "u4", "u5"] },
    questions: { missing_count: 1, missing_ids: ["q2"] },
  });
  const [[solo], [, team]] = result.groups.map(({ systems }) => systems);
  assert.deepEqual([solo.run_ids, solo.incomplete_runs], [["solo-1", "solo-2"], 1]);
  assert.equal(team.failed_runs, 1);
  const none = { sample_variance: null, sample_stddev: null };
  assert.deepEqual(team.metrics.cost_usd, { n: 1, mean: 0.05, min: 0.05, max: 0.05, ...none });
  assert.deepEqual(team.metrics.answer_f1, { n: 0, mean: null, min: null, max: null, ...none });
  assert.deepEqual([...Deno.readDirSync(box.root)].map(({ name }) => name), ["home"]);
});

Deno.test("a terminal gets a table that says what is synthetic and what differs", async () => {
  await using box = new Sandbox();
  const { text } = await box.terminal(["evaluate", "--input", SUITE]);
  assert.match(text, /Synthetic data/);
  assert.match(text, /starter-flours \/ same-input\nControlled.*\nSystem +solo +team\n/);
  assert.match(text, /Time, seconds +46\.0 ± 8\.5 +88\.0 ± 9\.9\n/);
  assert.match(text, /Not controlled: model, budget, evaluator, budget not fully recorded/);
  assert.match(text, /model +invented-model-1 +invented-model-2\n/);
});

Deno.test("empty answers and empty gold follow the stated conventions", async () => {
  const noAnswers = ({ run, judgment }) => run.answers = judgment.answer_matches = [];
  const noGold = ({ task, judgment }) => {
    task.gold_answers = [];
    for (const match of judgment.answer_matches) match.gold_id = null;
  };
  assert.deepEqual(answerMetrics(await scored(noAnswers)), [0, 0, 0]);
  assert.deepEqual(answerMetrics(await scored(noGold)), [0, 1, 0]);
  const neither = await scored((parts) => [noGold(parts), noAnswers(parts)]);
  assert.deepEqual(answerMetrics(neither), [1, 1, 1]);
});

Deno.test("a missing label gives null, even where the answer is the gold text", async () => {
  const unmatched = await scored(({ judgment }) => judgment.answer_matches.shift());
  assert.deepEqual(answerMetrics(unmatched), [null, null, null]);
  assert.equal(unmatched.answers.status, "missing_annotations");

  const { metrics, citations } = await scored(({ input }) => delete input.judgments);
  assert.equal(metrics.semantic_citation_accuracy, null);
  assert.equal(metrics.semantic_claim_support, null);
  assert.equal(metrics.report_quality_normalized, null);
  assert.equal(metrics.citation_presence, 2 / 3);
  assert.equal(citations.accuracy_over_judged, null);
  assert.equal((await evaluate(synthetic())).runs[4].answers.status, "missing_gold");
});

Deno.test("uncited claims count as unsupported, and an empty scope has no coverage", async () => {
  const { metrics } = await scored(({ task, run, judgment }) => {
    run.citations = judgment.citation_labels = task.scope_source_ids = [];
    for (const set of ["accounted", "text", "reviewed"]) run.coverage[`${set}_source_ids`] = [];
  });
  assert.equal(metrics.semantic_claim_support, 0);
  assert.equal(metrics.semantic_citation_accuracy, null);
  assert.equal(metrics.text_coverage, null);
});

Deno.test("at most 100 missing IDs are listed, and all are counted", async () => {
  const { coverage } = await scored(({ task }) => {
    task.scope_source_ids = Array.from({ length: 250 }, (_, at) => `u${at + 1}`);
  });
  assert.deepEqual([coverage.text.missing_count, coverage.text.missing_ids.length], [247, 100]);
});

Deno.test("statistics over 1,000 repeats equal the textbook formulas", async () => {
  const random = new Random(7);
  const costs = Array.from({ length: 1000 }, () => random.chance(0.1) ? null : random.next() * 50);
  const { groups: [{ systems: [{ metrics }] }] } = await evaluate(firstRun(({ input, run }) => {
    input.judgments = [];
    input.runs = costs.map((cost_usd, at) => ({
      ...run,
      run_id: `run-${at}`,
      repeat: at + 1,
      measurements: { ...run.measurements, cost_usd },
    }));
  }));
  const given = costs.filter((cost) => cost !== null).sort((a, b) => a - b);
  const sum = (values) => values.reduce((a, b) => a + b);
  const mean = sum(given) / given.length;
  const variance = sum(given.map((cost) => (cost - mean) ** 2)) / (given.length - 1);
  const { n, min, max } = metrics.cost_usd;
  assert.deepEqual([n, min, max], [given.length, given[0], given.at(-1)]);
  assertNear(metrics.cost_usd.mean, mean);
  assertNear(metrics.cost_usd.sample_variance, variance);
  assertNear(metrics.cost_usd.sample_stddev, Math.sqrt(variance));
  assert.equal(metrics.citation_presence.sample_variance, 0);
});

Deno.test("each thing that differs is named and splits the system; tool order is none", async () => {
  const edits = {
    "": ({ run }) => run.controls.tools.reverse(),
    model: ({ run }) => run.controls.model = "other",
    input_version: ({ run }) => run.controls.input_version = "other",
    time_window: ({ run }) => run.controls.time_window = "other",
    harness_version: ({ run }) => run.controls.harness_version = "other",
    tools: ({ run }) => run.controls.tools.pop(),
    budget: ({ run }) => run.controls.budget.max_search_calls = 1,
    "budget,budget_not_fully_recorded": ({ run }) => run.controls.budget = {},
    evaluator: ({ judgment }) => judgment.evaluator.version = "2",
    measurement_basis: ({ run }) => run.measurements.basis = "observed",
  };
  for (const [differences, edit] of Object.entries(edits)) {
    const { suite, runs, judgments } = synthetic();
    edit({ run: runs[1], judgment: judgments[1] });
    const [{ comparability, systems }] = (await evaluate({ suite, runs, judgments })).groups;
    assert.equal(comparability.differences.join(), differences);
    assert.equal(comparability.controlled, differences === "");
    assert.equal(systems.length, differences === "" ? 2 : 3);
  }
});

Deno.test("any one synthetic part marks the result, and each hash covers its own part", async () => {
  const withParts = (kind, basis, evaluator) =>
    evaluate(firstRun(({ suite, run, judgment }) => {
      suite.kind = kind;
      run.measurements.basis = basis;
      judgment.evaluator.kind = evaluator;
    }));
  const plain = await withParts("annotated_benchmark", "observed", "model");
  assert.equal(plain.kind, "annotated_run_evaluation");
  const marked = {
    suite_sha256: await withParts("synthetic_fixture", "observed", "model"),
    runs_sha256: await withParts("annotated_benchmark", "synthetic", "model"),
    judgments_sha256: await withParts("annotated_benchmark", "observed", "synthetic"),
  };
  for (const [hash, result] of Object.entries(marked)) {
    assert.equal(result.kind, "synthetic_demonstration");
    assert.deepEqual(Object.keys(marked).filter((name) => result[name] !== plain[name]), [hash]);
  }
});

Deno.test("bad input is refused, naming the field", async () => {
  const faults = [
    [({ run }) => run.extra = 1, /runs\[0\] has no field "extra"/],
    [({ run }) => delete run.controls.model, /runs\[0\]\.controls\.model is required/],
    [({ run }) => run.measurements.cost_usd = -1, /cost_usd must be at least 0/],
    [({ run }) => run.task_id = "x", /runs\[0\]\.task_id names "x"/],
    [({ run }) => run.answers[1].answer_id = "a1", /answers\[1\]\.answer_id repeats "a1"/],
    [({ run }) => run.citations[0].claim_id = "x", /citations\[0\] names "x"/],
    [({ run }) => run.citations.push({ ...run.citations[0], citation_id: "x" }), /second time/],
    [({ run }) => run.coverage.accounted_source_ids.push("x"), /not in the task's scope/],
    [({ run }) => run.coverage.text_source_ids.push("u5"), /not in .*accounted_source_ids/],
    [({ run }) => run.coverage.reviewed_source_ids.push("u4"), /not in .*text_source_ids/],
    [({ run }) => run.coverage.answered_question_ids.push("x"), /not in the task's question/],
    [({ suite }) => suite.rubric.report_quality = {}, /report_quality must have 1 to 20/],
    [({ judgment }) => judgment.run_id = "x", /judgments\[0\]\.run_id names "x"/],
    [({ judgment }) => judgment.rubric_version = "2", /rubric_version must be the suite's/],
    [({ judgment }) => judgment.answer_matches[0].answer_id = "x", /not in the run's answers/],
    [({ judgment }) => judgment.answer_matches[0].gold_id = "x", /not in the task's gold/],
    [({ judgment }) => judgment.citation_labels[0].citation_id = "x", /the run's citations/],
    [({ judgment }) => judgment.report_scores[0].dimension = "x", /not in suite\.rubric/],
    [({ judgment }) => judgment.report_scores[0].score = 5, /score must be at most 4/],
    [({ input, judgment }) => input.judgments.push(judgment), /judgments\[1\]\.run_id repeats/],
    [({ input }) => input.runs = [], /runs must have at least 1/],
    [({ input, run }) => {
      input.judgments = [];
      input.runs.push({ ...run, run_id: "again" });
    }, /"solo-1" and "again" are both repeat 1/],
  ];
  for (const [edit, message] of faults) await assert.rejects(evaluate(firstRun(edit)), message);
});

Deno.test("an agent's result fits its page, keeps whole groups, and counts what is left out", async () => {
  await using box = new Sandbox();
  const agent = await box.mcp();
  const { suite, runs: [run] } = synthetic();
  for (const [field, groupsLeftOut] of [["repeat", 0], ["system_id", 1]]) {
    const runs = Array.from({ length: 200 }, (_, at) => (
      { ...run, run_id: `run-${at}`, [field]: field === "repeat" ? at + 1 : `system-${at}` }
    ));
    const whole = await evaluate({ suite, runs });
    const part = await agent.call("evaluate_research", { suite, runs });
    assert(Buffer.byteLength(JSON.stringify(part)) < 28_000);
    assert.deepEqual([whole.left_out, part.left_out.groups], [undefined, groupsLeftOut]);
    assert.deepEqual(part.groups, whole.groups.slice(groupsLeftOut));
    assert.deepEqual(part.runs, whole.runs.slice(0, 200 - part.left_out.runs));
    assert(part.runs.length > 0);
  }
});
