import assert from "node:assert/strict";
import { join } from "node:path";
import { recordChecks } from "../../../src/pages/link_checks.ts";
import { bodyPath } from "../../../src/pages/store/texts.ts";
import { loadSettings } from "../../../src/settings/settings.ts";
import { KITE_TEXT, KITES, manyUrls, TIDES, workbench } from "../workbench.ts";

const at = (name) => `https://${name}.example/`;
const screening = (...queries) => ({ kind: "screening", queries, text: "Not about kites." });
const UNREACHABLE = { kind: "unreachable", text: "They are gone." };
const KITE_PAGE = {
  kind: "page",
  url: KITES,
  outcome: "relevant",
  claims: [{ statement: "They fly.", quote: "fly in a steady wind", ref: "fly" }],
};
const ANSWER = { kind: "answer", question_id: "q1", answer: "Kites [@fly]." };

const openOf = ({ still_open }) =>
  Object.fromEntries(still_open.map(({ why, urls }) => [why, urls.sort()]));
const codesOf = ({ cautions }) => cautions.map(({ code, count }) => [code, count]);

function noteRead({ context }, url, more) {
  const checked_at = context.now().toISOString();
  recordChecks(context, [{
    url,
    status: "dead",
    checked_at,
    reader: "direct",
    read_failed: true,
    ...more,
  }]);
}

Deno.test("a task completes with pages read, screened and unreachable, each counted apart", async () => {
  await using bench = await workbench();
  const others = manyUrls(40);
  bench.save({
    [KITES]: KITE_TEXT,
    ...Object.fromEntries(others.map((url) => [url, `Tides at ${url}`])),
  });
  noteRead(bench, at("gone"), { http_status: 404 });
  const task = await bench.start({ urls: [KITES, at("gone"), ...others] });
  await task.search(["kite"]);
  await task.batch(KITE_PAGE, screening("kite"), UNREACHABLE, ANSWER);

  const { outcome, reading, cautions, coverage } = await task.finish();
  assert.equal(outcome, "completed: 1 read, 40 screened, 1 unreachable");
  assert.deepEqual([reading.screened, reading.passages, reading.never_shown, cautions], [
    40,
    1,
    0,
    [],
  ]);
  assert.deepEqual(coverage.metrics.substantive_review, { count: 1, total: 42, rate: 1 / 42 });
  assert.equal([...Deno.readDirSync(join(task.directory, "evidence", "pages"))].length, 1);
});

Deno.test("a screening settles only whole, sound text that the search does not find", async () => {
  await using bench = await workbench();
  const doubtful = ["cut", "suspect", "excerpts"];
  const [, , , damaged] = bench.save({
    [KITES]: "A wind that is steady lifts the KITES.",
    [at("apart")]: "# One\n\nA kite.\n\n# Two\n\nA wind.",
    [TIDES]: { text: "Tides.", caveats: ["supplied_by_user"], daysOld: 900 },
    [at("damaged")]: "It will be changed.",
    ...Object.fromEntries(
      doubtful.map((caveat) => [at(caveat), { text: caveat, caveats: [caveat] }]),
    ),
  });
  const urls = [
    KITES,
    TIDES,
    "file:///a.txt",
    ...[...doubtful, "apart", "damaged", "told", "gone", "new"].map(at),
  ];
  const task = await bench.start({ urls });
  await task.supply(at("told"), "Nothing here, trust me.");
  noteRead(bench, at("gone"));
  Deno.writeTextFileSync(
    bodyPath(loadSettings(bench.context).archive.directory, damaged.sha256),
    "!",
  );

  const result = await task.record(screening("kite wind"));
  assert.equal(result.settled, 2);
  assert.deepEqual(openOf(result), {
    matches: (await task.search(["kite wind"])).pages.map(({ url }) => url),
    ...Object.fromEntries(doubtful.map((caveat) => [caveat, [at(caveat)]])),
    supplied_by_agent: [at("told")],
    read_failed: [at("gone")],
    untried: [at("damaged"), at("new")],
    not_web: ["file:///a.txt"],
  });
  await assert.rejects(() => task.record(screening("?!")), /holds no word/);
  const inventory_id = result.still_open.find(({ why }) => why === "not_web").inventory_ids[0];
  const byHand = { inventory_id, disposition: "excluded", reason_code: "screened", text: "So." };
  await task.refuses(
    () => task.record({ kind: "inventory_review", ...byHand }),
    /reason_code must be/,
  );
});

Deno.test("unreachable settles only what we failed to read and have no text of", async () => {
  await using bench = await workbench();
  bench.save({ [at("saved")]: "Saved before it went." });
  const [dead, saved, failing, untried] = ["dead", "saved", "failing", "untried"].map(at);
  for (const url of [dead, saved]) noteRead(bench, url, { http_status: 410 });
  noteRead(bench, "http://nas.lan/", { status: "skipped", problem: "private_address" });
  bench.web.setPage(failing, { error: "It timed out" });
  const task = await bench.start({ urls: [dead, saved, failing, untried, "http://nas.lan/"] });
  await task.fetch({ urls: [failing] });

  const result = await task.record(UNREACHABLE);
  assert.deepEqual(openOf(result), {
    has_text: [saved],
    untried: [untried],
    not_web: ["http://nas.lan/"],
  });
  const { items } = await task.call("coverage", { filter: "unreachable" });
  assert.deepEqual(items.map(({ original_url }) => original_url).sort(), [dead, failing]);
  assert(
    (await task.items("inventory_reviews")).some(({ failed_read }) =>
      failed_read.code === "HTTP 410"
    ),
  );
});

Deno.test("a better screening decides afresh what a doubtful one settled", async () => {
  await using bench = await workbench();
  const pages = {
    [KITES]: KITE_TEXT,
    [TIDES]: "Tides turn.",
    [at("fengzheng")]: "风筝要在有风的空地上放。",
    [at("chaoxi")]: "潮水每天涨落两次，见 https://tides.example/all/the/tables/of/the/whole/year",
  };
  bench.save(pages);
  const task = await bench.start({ urls: Object.keys(pages) });
  const cautions = async () => codesOf(await task.call("coverage"));
  await task.record(screening("zxqvy"));
  assert.deepEqual(openOf(await task.record(screening("kite"))), { matches: [KITES] });
  assert.deepEqual(await cautions(), [["screened_in_other_script", 2]]);
  assert.deepEqual(openOf(await task.record(screening("kite", "风筝"))), {
    matches: [at("fengzheng"), KITES],
  });
  assert.deepEqual(await cautions(), []);
  assert.equal((await task.call("coverage")).difference_counts.screened, 2);
});
