// Scripts that pass every gate without doing the work, run through the real MCP client.
import assert from "node:assert/strict";
import { QUESTION } from "../support/agent.ts";
import { KITE_TEXT, KITES, LONG_TEXT, manyUrls, TIDES, workbench } from "./workbench.ts";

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

Deno.test("setting pages aside is exposed, unless they were read or searched in earnest", async () => {
  await using bench = await workbench();
  const urls = manyUrls(3), [cited, ...others] = urls;
  bench.save(Object.fromEntries(urls.map((url, at) => [url, `${LONG_TEXT}\n\nMark${at}.`])));
  const pages = (outcome) => others.map((url) => ({ kind: "page", url, outcome }));
  async function finish(look, settle = () => pages("nothing_relevant")) {
    const task = await bench.start({ urls });
    await task.call("source", { url: cited });
    await look(task);
    const claims = [{ statement: "So.", quote: "A kite needs a steady wind" }];
    const page = { kind: "page", url: cited, outcome: "relevant", claims };
    await task.batch(page, ...await settle(task), ANSWER);
    return { task, ...await task.call("finish", { summary: SUMMARY }) };
  }
  const cautions = async (...steps) => countsOf((await finish(...steps)).cautions);
  const fetch = (args) => (task) => task.fetch({ next: 8, ...args });
  const read = (args) => async (task) => {
    for (const url of others) await task.call("source", { url, ...args });
  };
  const exclude = async (task) =>
    (await task.items("inventory")).filter((entry) => entry.original_url !== cited).map((
      entry,
    ) => ({
      kind: "inventory_review",
      inventory_id: entry.id,
      disposition: "excluded",
      reason_code: "out_of_scope",
      text: "No.",
    }));
  const glimpsed = [["judged_by_glimpse", 2]];

  const nonsense = await finish(fetch({ find: ["zxqvy"] }));
  assert.deepEqual(countsOf(nonsense.cautions), glimpsed);
  assertBeforeSummary(nonsense.artifacts, [/2 pages were judged by a few lines/]);
  assert.deepEqual(countsOf((await (await nonsense.task.update()).finish()).cautions), glimpsed);
  assert.deepEqual(await cautions(read({ offset: 1, limit: 100 })), glimpsed);
  const opening = fetch({ preview_characters: 100 });
  assert.deepEqual(await cautions(opening, () => pages("wrong_page")), glimpsed);
  assert.deepEqual(await cautions(fetch({ preview_characters: 0 }), exclude), glimpsed);

  assert.deepEqual(await cautions(read({ limit: 500 })), []);
  assert.deepEqual(await cautions(fetch({ find: ["mark0"] })), []);
  const searchThenFind = async (task) => {
    await task.search(["mark0", "zxqvy"]);
    await read({ find: ["zxqvy", "mark0"] })(task);
  };
  assert.deepEqual(await cautions(searchThenFind), []);

  const supplied = await finish(
    (task) => task.supply(others[0], "An invented text with zxqvy in it."),
    () => [pages("nothing_relevant")[0], { kind: "screening", queries: ["zxqvy"], text: "All." }],
  );
  assert.deepEqual(countsOf(supplied.cautions), [
    ["dismissed_by_supplied_text", 1],
    ["screening_matched_nothing", 1],
  ]);
  assertBeforeSummary(supplied.artifacts, [/1 page was set aside by a text that the agent/]);
});
