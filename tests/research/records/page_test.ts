import assert from "node:assert/strict";
import { join } from "node:path";
import { removeTree } from "../../../src/base/storage/files.ts";
import { loadSettings } from "../../../src/settings/settings.ts";
import { KITE_TEXT, KITES, LONG_TEXT, TIDES, workbench } from "../workbench.ts";

const TIDE_TEXT = "Tides turn twice a day, and the bridle of the moon pulls them.";

const relevant = (url, ...claims) => ({
  kind: "page",
  url,
  outcome: "relevant",
  claims: claims.map((claim) => ({ statement: "So.", ...claim })),
});

/** A task on two saved pages, with the passage about bridles of each shown. */
async function shownTask(bench, start) {
  bench.save({ [KITES]: LONG_TEXT, [TIDES]: TIDE_TEXT });
  const task = await bench.start({ urls: [KITES, TIDES], ...start });
  const { pages } = await task.search(["bridle"]);
  const passageOf = (url) => pages.find((page) => page.url === url).passages[0];
  return { task, kites: passageOf(KITES), tides: passageOf(TIDES) };
}

Deno.test("one batch of pages and answers completes a task, which then stands alone", async () => {
  await using bench = await workbench();
  const questions = ["q1", "q2"].map((id) => ({ id, question: "?" }));
  const { task, kites } = await shownTask(bench, { questions });
  const { results, next_action } = await task.batch(
    relevant(KITES, { passage_id: kites.id, question_ids: ["q1", "q2"], ref: "tie" }, {
      quote: 'Tie the "bridle" to the lower spar, as the guide',
      question_ids: ["q2"],
      confidence: "medium",
    }),
    { kind: "page", url: TIDES, outcome: "nothing_relevant", text: "About the sea." },
    { kind: "answer", question_id: "q1", answer: "Tie it [@tie]." },
    { kind: "answer", question_id: "q2", answer: "Low [@tie, c2], see [c9](https://a.example)." },
  );
  assert.deepEqual(results[0], { index: 0, kind: "page", id: "s1", claim_ids: ["c1", "c2"] });
  assert.match(next_action, /research_finish/);
  assert.deepEqual(
    (await task.items("claims")).map((
      claim,
    ) => [claim.citations[0].quote, claim.confidence_stated]),
    [[kites.text, undefined], [
      "Tie the `bridle` to the **lower\nspar**, as [the guide](https://guide.example/a)",
      true,
    ]],
  );
  assert.deepEqual((await task.items("questions")).map((each) => [each.answer, each.claim_ids]), [
    ["Tie it [c1].", ["c1"]],
    ["Low [c1] [c2], see [c9](https://a.example).", ["c1", "c2"]],
  ]);
  const { outcome, cautions } = await task.finish();
  assert.deepEqual([outcome, cautions], ["completed: 2 read", []]);

  removeTree(loadSettings(bench.context).archive.directory);
  const { status, checked } = await task.call("verify");
  assert.deepEqual([status, checked.quotes, checked.sources], ["ok", 2, 2]);
});

Deno.test("a page is refused, with the reason, unless its claims rest on what was shown", async () => {
  await using bench = await workbench();
  const [unseen, unsaved] = ["https://unseen.example/", "https://unsaved.example/"];
  const [{ sha256 }] = bench.save({ [unseen]: KITE_TEXT });
  const { task, kites, tides } = await shownTask(bench, { urls: [KITES, TIDES, unseen, unsaved] });
  const refusals = [
    [relevant(unseen, { quote: "Box kites fly in a steady wind" }), /never showed you/],
    [relevant(unseen, { passage_id: `${sha256.slice(0, 10)}:0-30` }), /never showed you/],
    [{ kind: "page", url: unseen, outcome: "nothing_relevant" }, /never showed you/],
    [{ kind: "page", url: unsaved, outcome: "wrong_page" }, /no saved text.*unreachable/],
    [{ kind: "page", url: "https://else.example/", outcome: "wrong_page" }, /not a URL of this/],
    [relevant(KITES, { passage_id: tides.id, ref: "moon" }), /^@moon: .* no passage of this page/],
    [relevant(KITES, { passage_id: kites.id.replace(/:.*/, ":3-90") }), /never shown/],
    [
      relevant(KITES, { passage_id: kites.id, quote: "needs a steady wind" }),
      /not in that passage/,
    ],
    [relevant(KITES, { quote: "e" }, {}), /claims\[0\].*too short.*claims\[1\].*passage_id or/],
    [
      relevant(KITES, { quote: "bridle to the upper spar" }),
      /<<<`bridle` to the \*\*lower\nspar\*\*>>>/,
    ],
    [relevant(KITES), /needs a claim/],
    [{ ...relevant(KITES, { passage_id: kites.id }), outcome: "wrong_page" }, /Only a relevant/],
  ];
  for (const [entry, pattern] of refusals) await task.refuses(() => task.record(entry), pattern);
});

Deno.test("a passage found before the task began can be cited by its ID", async () => {
  await using bench = await workbench();
  bench.save({ [KITES]: LONG_TEXT });
  const { pages: [{ passages }] } = await bench.call("search_passages", { queries: ["bridle"] });
  const task = await bench.start();
  await task.record(relevant(KITES, { passage_id: passages[0].id }));
  assert.equal((await task.call("coverage")).reading.passages, 1);
});

Deno.test("a page covers the entries with the same text, and keeps it once", async () => {
  await using bench = await workbench();
  const mirror = "https://mirror.example/kites";
  bench.save({ [mirror]: LONG_TEXT });
  const { task, kites } = await shownTask(bench, { urls: [KITES, `${KITES}#top`, mirror, TIDES] });
  const { same_text } = await task.record(relevant(mirror, { passage_id: kites.id }));
  const { items } = await task.call("coverage", { filter: "unreviewed" });
  assert.deepEqual([same_text, items.map(({ original_url }) => original_url)], [2, [TIDES]]);
  assert.equal([...Deno.readDirSync(join(task.directory, "evidence", "pages"))].length, 1);
});

Deno.test("a batch of pages keeps its good entries, and is mended by the bad ones alone", async () => {
  await using bench = await workbench();
  const { task, kites, tides } = await shownTask(bench);
  const answer = { kind: "answer", question_id: "q1", answer: "Both [@kite] [@tide]." };
  const entries = [
    relevant(KITES, { passage_id: kites.id, ref: "kite" }),
    relevant(TIDES, { passage_id: tides.id }, {
      passage_id: tides.id,
      question_ids: ["q9"],
      ref: "tide",
    }),
    answer,
  ];
  const first = await task.call("record", { entries, batch_id: "b" });
  assert.deepEqual([first.count, first.refused.map(({ index }) => index)], [1, [1, 2]]);
  assert.match(first.refused[1].problem, /needs @tide of entries\[1\]/);
  assert.deepEqual(await task.call("record", { entries, batch_id: "b" }), {
    ...first,
    replayed: true,
  });

  const mended = await task.batch(relevant(TIDES, { passage_id: tides.id, ref: "tide" }), answer);
  assert.equal(mended.refused, undefined);
  assert.deepEqual((await task.items("claims")).map(({ ref }) => ref), ["kite", "tide"]);
  assert.equal((await task.finish()).status, "completed");
});

Deno.test("refusals name claims by their refs, and a ref used twice is never guessed", async () => {
  await using bench = await workbench();
  const questions = ["q1", "q2"].map((id) => ({ id, question: "?" }));
  const { task, kites } = await shownTask(bench, { questions });
  const page = relevant(KITES, { passage_id: kites.id, question_ids: ["q1"], ref: "tie" });
  const answer = (question_id) => ({ kind: "answer", question_id, answer: "So [@tie]." });
  const { refused } = await task.batch(page, answer("q2"));
  assert.match(refused[0].problem, /^Claim @tie belongs to question q1/);
  await task.record(page);
  await task.refuses(() => task.record(answer("q1")), /several records \(c1, c2\)/);
  const plain = await task.record({ ...answer("q1"), answer: "By [@ann].", claim_ids: ["c1"] });
  assert.equal(plain.answer, "By [@ann].");
});

Deno.test("a page recorded again adds claims, and a wrong page takes them down", async () => {
  await using bench = await workbench();
  const { task, kites } = await shownTask(bench);
  const counts = async () => (await task.call("coverage")).difference_counts;
  await task.record(relevant(KITES, { passage_id: kites.id }));
  await task.record(relevant(KITES, { quote: "cut from light nylon" }));
  await task.refuses(
    () => task.record({ kind: "page", url: KITES, outcome: "nothing_relevant" }),
    /backs the claims c1, c2/,
  );
  await task.record({ kind: "retraction", claim_id: "c1", text: "Misread." });
  assert.equal((await counts()).reviewed, 1);

  await task.answer({ id: "c2" });
  await task.record({ kind: "page", url: KITES, outcome: "wrong_page", text: "A shop." });
  const { reviewed, excluded } = await counts();
  assert.deepEqual([reviewed, excluded, (await task.items("questions"))[0].status], [
    0,
    1,
    "unresolved",
  ]);
});
