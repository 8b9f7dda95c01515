import assert from "node:assert/strict";
import { browserTest, openFile } from "../../support/browser.ts";
import { KITES, TIDES, workbench } from "../workbench.ts";

const MARKUP = '<img src="https://spy.example/a" onerror="alert(1)"> ![b](https://spy.example/b) ' +
  "[c](javascript:alert(1)) [d](file:///etc/passwd) <script>alert(1)</script>";
const KITE_PAGE =
  `# Box kites\n\nThey fly in a *steady*\nwind.\n\n- Launch them slowly.\n\n${MARKUP}`;

/** A finished task, recorded by pages and refs as the Skill teaches. */
async function reported(bench) {
  bench.save({
    [KITES]: { text: KITE_PAGE, details: { published: "2019-05-06T07:00:00Z" } },
    [TIDES]: "Box kites need a gale to fly.",
  });
  const questions = [{ id: "q1", question: "When does `<kite>` fly?" }];
  const task = await bench.start({ urls: [KITES, TIDES], brief: "On `<kite>`", questions });
  await task.search(["kites"]);
  const page = (url, ...claims) => ({ kind: "page", url, outcome: "relevant", claims });
  const { refused } = await task.batch(
    page(
      KITES,
      {
        ref: "wind",
        statement: "Wind.",
        quote: "Box kites They fly in a steady wind. Launch them",
      },
      { ref: "slow", statement: "Slow.", quote: "Launch them slowly.", confidence: "low" },
    ),
    page(TIDES, { ref: "gale", statement: "Gale.", quote: "need a gale to fly" }),
    { kind: "conflict", ref: "x", claim_ids: ["@wind", "@gale"], text: "A gale [@gale]?" },
    { kind: "resolution", conflict_id: "@x", claim_ids: ["@wind"], text: "No [@wind]." },
    {
      kind: "answer",
      question_id: "q1",
      answer: `| Kite | When |\n| - | - |\n| Box | Wind [@wind] |\n\n${MARKUP}`,
      claim_ids: ["@slow"],
    },
  );
  assert.equal(refused, undefined);
  const ending = {
    summary: "In wind [@wind, @slow], says [@nobody].",
    limitations: ["Two [@gale]."],
  };
  const { artifacts } = await task.call("finish", ending);
  return { task, ending, ...artifacts };
}

Deno.test("a ref cites its claim in any prose of the report, and finishing with one replays", async () => {
  await using bench = await workbench();
  const { task, ending, report } = await reported(bench);
  const markdown = Deno.readTextFileSync(report);
  assert.deepEqual(markdown.match(/@\w+/g), ["@nobody"]);
  for (const [words, id] of [["In wind", 1], ["A gale", 3], ["No", 1], ["Two", 3]]) {
    assert(markdown.includes(`${words} [\\[c${id}\\]](#c${id})`), words);
  }
  assert.match(markdown, /^# On `<kite>`\n.*\n### When does `<kite>` fly\?\n/s);
  assert.match(markdown, /> Box kites\\\n *> They fly in a steady wind\.\\\n *> Launch them\n/);
  assert.equal((await task.call("finish", ending)).replayed, true);
});

browserTest("a task recorded by pages reads as an article", async (browser) => {
  await using bench = await workbench();
  const { page, problems } = await openFile(browser, (await reported(bench)).report_html);
  const texts = (selector) => page.locator(selector).allInnerTexts();

  assert.deepEqual(await texts("h1 code, .answer h3 code"), ["<kite>", "<kite>"]);
  assert.deepEqual(await texts(".answer > .row .id"), ["c2", "c1"]);
  assert.match((await texts("#conflicts"))[0], /published 2019-05-06.*saved \d{4}-\d\d-\d\d/s);
  assert.equal((await page.textContent("body")).match(/confidence/g).length, 1);
  assert.match((await texts("#c2"))[0], /low confidence/);

  await page.click(".answer td .cite");
  assert.deepEqual(await texts(".saved:has(:target) :is(h5, em, li)"), [
    "Box kites",
    "steady",
    "Launch them slowly.",
  ]);
  assert((await texts(".answer .rich p"))[0].includes("![b](https://spy.example/b)"));
  assert((await texts(".saved:has(:target)"))[0].includes("<script>alert(1)</script>"));
  assert.equal(await page.locator("img, script, [href^=javascript], [href^=file]").count(), 0);
  assert.deepEqual(problems, []);
});
