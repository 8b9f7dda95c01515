// Scripts that pass every gate without doing the work, run through the real MCP client.
import assert from "node:assert/strict";
import { QUESTION } from "../support/agent.ts";
import { KITE_TEXT, KITES, manyUrls, TIDES, workbench } from "./workbench.ts";

const SUMMARY = "All is well.";
const ANSWER = { kind: "answer", question_id: "q1", answer: "So it is [c1]." };

async function startOverMcp(bench, urls) {
  const { call } = await bench.box.mcp();
  const brief = "Read them.";
  const { research_id } = await call("research_start", { brief, questions: [QUESTION], urls });
  return (tool, args) => call(`research_${tool}`, { research_id, ...args });
}

function assertBeforeSummary({ report, report_html }, patterns) {
  for (const path of [report, report_html]) {
    const [top, rest] = Deno.readTextFileSync(path).split(SUMMARY);
    assert(rest, `${path} has no summary`);
    for (const pattern of patterns) assert.match(top, pattern);
  }
}

const countsOf = (cautions) => cautions.map(({ code, count }) => [code, count]);

Deno.test("a script that is shown nothing and quotes a letter is exposed", async () => {
  await using bench = await workbench();
  const call = await startOverMcp(bench, manyUrls(3));
  const request = { operation_id: "blind", question_id: "q1", next: 8, preview_characters: 0 };
  const { sources } = await call("fetch", request);
  const entries = sources.flatMap(({ id, inventory_ids: [inventory_id] }) => [
    { kind: "source_review", source_id: id, verdict: "accepted", text: "Fine." },
    {
      kind: "claim",
      ref: id,
      question_id: "q1",
      statement: "So.",
      citations: [{ source_id: id, quote: "e" }],
    },
    {
      kind: "inventory_review",
      inventory_id,
      disposition: "reviewed",
      text: "Read.",
      question_ids: ["q1"],
      source_ids: [id],
      claim_ids: [`@${id}`],
    },
  ]);
  await call("record", { entries: [...entries, ANSWER] });

  const { outcome, reading, cautions, artifacts } = await call("finish", { summary: SUMMARY });
  assert.equal(outcome, "completed: 0 read, 3 reviewed but never shown");
  assert.deepEqual(reading, { whole: 0, passages: 0, opening: 0, screened: 0, never_shown: 3 });
  assert.deepEqual(countsOf(cautions), [["reviewed_never_shown", 3], ["trivial_quotes", 3]]);
  assert.deepEqual((await call("coverage")).cautions, cautions);
  assertBeforeSummary(artifacts, [/3 pages were reviewed .*never shown/, /3 quotes are too short/]);
});

Deno.test("a screening with a nonsense word is exposed", async () => {
  await using bench = await workbench();
  const pages = { [KITES]: KITE_TEXT, [TIDES]: "Tides turn.", "https://a.example/": "Kites loop." };
  bench.save(pages);
  const call = await startOverMcp(bench, Object.keys(pages));
  await call("source", { url: KITES });
  const claims = [{ statement: "So.", quote: "Box kites fly" }];
  const { results } = await call("record", {
    entries: [
      { kind: "page", url: KITES, outcome: "relevant", claims },
      { kind: "screening", queries: ["zxqvy"], text: "Thorough." },
      ANSWER,
    ],
  });
  assert.match(results[1].warnings[0], /match no page at all/);

  const { outcome, cautions, artifacts } = await call("finish", { summary: SUMMARY });
  assert.equal(outcome, "completed: 1 read, 2 screened");
  assert.deepEqual(countsOf(cautions), [["screening_matched_nothing", 2]]);
  assertBeforeSummary(artifacts, [/no page at all/, /searched, not read/, /zxqvy/]);
});
