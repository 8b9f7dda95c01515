import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { recordChecks } from "../../../src/pages/link_checks.ts";
import { thawInto } from "../../compatibility/frozen/zip.ts";
import { recordsOf } from "../../compatibility/releases.ts";
import { bookmark, CanvasBuilder, folder } from "../../support/canvas.ts";
import { hashesUnder } from "../../support/files.ts";
import { pageWrite } from "../../support/wiki.ts";
import { KITE_TEXT, KITES, LONG_TEXT, manyUrls, TIDES, workbench } from "../workbench.ts";

const at = (name) => `https://${name}.example/`;
const [STUNT, DELTA, GONE] = ["stunt", "delta", "gone"].map(at);
const FIRST = {
  [KITES]: KITE_TEXT,
  [STUNT]: "A stunt kite has two lines.\n\nIt costs twelve pounds.",
  [DELTA]: "A delta kite flies in light air.",
  [TIDES]: "The tide turns twice a day.",
};
const URLS = [...Object.keys(FIRST), GONE];

const page = (url, quote, ref) => (
  { kind: "page", url, outcome: "relevant", claims: [{ statement: `So: ${quote}`, quote, ref }] }
);
const answer = (text) => ({ kind: "answer", question_id: "q1", answer: text });
const screening = (queries) => ({ kind: "screening", queries, text: "Not about kites." });
const today = (text, caveats) => ({ text, caveats, daysOld: 0 });
const summaryOf = ({ added, removed, unchanged, changed, open }) => (
  { added, removed, unchanged, open, changed: changed.map((at) => [at.url, at.broken_claim_ids]) }
);
const reportsOf = ({ artifacts }) =>
  [artifacts.report, artifacts.report_html].map((path) => Deno.readTextFileSync(path));

function bookmarkIn(bench, urls) {
  const kites = folder("Kites", urls.map((url) => bookmark(url, url, { id: url })), { id: "f" });
  const canvas = new CanvasBuilder().main([kites, bookmark("Bread", at("bread"))]);
  return bench.sync(canvas.writeZip(bench.box.path("in/canvas.zip")), "c");
}

/** A completed task on one folder: three pages read as c1 to c3, one screened, one unreachable. */
async function completed(bench, more = {}) {
  await bookmarkIn(bench, URLS);
  bench.save(FIRST);
  const checked_at = new Date(bench.context.now() - 3_600_000).toISOString();
  recordChecks(bench.context, [
    { url: GONE, status: "dead", checked_at, reader: "direct", read_failed: true },
  ]);
  const task = await bench.start({ select: { folder_id: "f" }, ...more });
  await task.search(["kite"]);
  await task.batch(
    page(KITES, "fly in a steady wind", "box"),
    page(STUNT, "It costs twelve pounds.", "price"),
    page(DELTA, "flies in light air", "delta"),
    screening(["kite"]),
    { kind: "unreachable", text: "It is gone." },
    answer("Box [@box] and delta [@delta] kites fly, and stunt kites are cheap [@price]."),
  );
  const finished = await task.call("finish", { summary: "They fly.", limitations: ["No gales."] });
  return { task, finished };
}

Deno.test("with no news an update carries everything over, and stands without the first", async () => {
  await using bench = await workbench();
  const { task, finished } = await completed(bench);
  const before = hashesUnder(task.directory);
  const next = await task.update();
  assert.deepEqual(hashesUnder(task.directory), before);
  assert.deepEqual(summaryOf(next.started), {
    ...{ added: 0, removed: 0, unchanged: 5, open: 0 },
    changed: [],
  });

  Deno.removeSync(task.directory, { recursive: true });
  const again = await next.finish();
  assert.equal(again.outcome, "completed: 3 read, 1 screened, 1 unreachable");
  assert.deepEqual([again.reading, again.cautions], [finished.reading, []]);
  const { status, checked } = await next.call("verify");
  assert.deepEqual([status, checked.quotes], ["ok", 3]);
  for (const report of reportsOf(again)) {
    assert.match(report, /0 pages added, 0 removed, 0 changed and 5 unchanged/);
    assert.match(report, /No gales/);
  }
});

Deno.test("an update says which pages nobody has read again", async () => {
  await using bench = await workbench();
  const { task } = await completed(bench);
  bench.save({ [KITES]: today(KITE_TEXT) });
  const checked_at = bench.context.now().toISOString();
  const confirmed = { status: "ok", checked_at, reader: "direct", read_failed: false };
  recordChecks(bench.context, [{ url: TIDES, ...confirmed }]);

  const next = await task.update();
  assert.equal(next.started.not_read_again, 2);
  assert.match(next.started.next_action, /save_pages with research_id "r-\w+" and max_age_days 0/);
  for (const report of reportsOf(await next.finish())) {
    assert.match(report, /2 pages have not been read again/);
  }
  assert.equal((await next.update()).started.not_read_again, 4);
});

Deno.test("five new bookmarks and two changed pages take four calls, and no network", async () => {
  await using bench = await workbench();
  const { task } = await completed(bench);
  const [sled, ...others] = manyUrls(5);
  await bookmarkIn(bench, [...URLS, sled, ...others]);
  bench.save({
    [STUNT]: today("A stunt kite has two lines.\n\nIt now costs forty pounds."),
    [DELTA]: today("A delta kite flies in *light* air.\n\n# Care\n\nDry it after rain."),
    [sled]: today("A sled kite needs no spars."),
    ...Object.fromEntries(others.map((url) => [url, today(`Bread from ${url}`)])),
  });

  const next = await task.update();
  const { changed, broken_claims, questions, screening_queries, next_action } = next.started;
  assert.deepEqual(summaryOf(next.started), {
    ...{ added: 5, removed: 0, unchanged: 3, open: 7 },
    changed: [[STUNT, ["c2"]], [DELTA, []]],
  });
  assert.deepEqual(broken_claims, [{ id: "c2", statement: "So: It costs twelve pounds." }]);
  assert.match(questions[0].answer, /cheap \[c2\]/);
  assert.match(next_action, /Answer q1/);
  assert.match(changed[0].new_passages[0].text, /forty pounds/);

  const fetched = await next.fetch({ next: 8, find: screening_queries, detail: "brief" });
  assert.deepEqual([fetched.sources.length, fetched.remaining_entries], [5, 0]);
  const { refused } = await next.batch(
    page(STUNT, "It now costs forty pounds.", "price"),
    { kind: "page", url: DELTA, outcome: "relevant" },
    page(sled, "needs no spars", "sled"),
    screening(screening_queries),
    answer("Box [c1], delta [c3] and sled [@sled] kites fly. Stunt kites are dear [@price]."),
  );
  assert.equal(refused, undefined);
  const finished = await next.finish();
  assert.equal(finished.outcome, "completed: 4 read, 5 screened, 1 unreachable");
  assert.equal((await next.call("status")).usage.fetch_calls, 0);

  assert.equal((await next.items("claims"))[2].citations[0].quote, "flies in *light* air");
  assert.deepEqual((await next.call("verify")).warnings, []);
  for (const report of reportsOf(finished)) {
    assert.match(report, /5 pages added, 0 removed, 2 changed and 3 unchanged/);
    assert.match(
      report,
      /What changed.*No longer bears out.{0,80}twelve pounds.{0,200}c2.*are cheap/s,
    );
  }
  assert.deepEqual(summaryOf((await next.update()).started), {
    ...{ added: 0, removed: 0, unchanged: 10, open: 0 },
    changed: [],
  });
});

Deno.test("a changed page is judged again only by what was shown of its new text", async () => {
  await using bench = await workbench();
  const urls = [KITES, STUNT];
  bench.save({ [KITES]: LONG_TEXT, [STUNT]: `${LONG_TEXT}\n\nIt is red.` });
  const task = await bench.start({ urls });
  await task.fetch({ next: 2 });
  await task.batch(...urls.map((url) => page(url, "cut from light nylon")));
  bench.save({
    [KITES]: today(LONG_TEXT.replace("**lower", "**upper")),
    [STUNT]: today(LONG_TEXT.split("\n\n## Lines")[0]),
  });

  const next = await task.update();
  const news = Object.fromEntries(next.started.changed.map((at) => [at.url, at.new_passages]));
  assert.deepEqual([news[KITES].length, news[STUNT]], [1, []]);
  assert.equal((await next.fetch({ next: 1, preview_characters: 0 })).sources[0].url, STUNT);
  const claims = [{ statement: "Upper.", passage_id: news[KITES][0].id }];
  const { results, refused } = await next.batch(
    { kind: "page", url: KITES, outcome: "relevant", claims },
    { kind: "page", url: STUNT, outcome: "relevant" },
  );
  assert.deepEqual(results.map(({ index }) => index), [0]);
  assert.match(refused[0].problem, /never showed you/);
});

Deno.test("a screened page that changes opens again, as does a dead link that has come back", async () => {
  await using bench = await workbench();
  const { task } = await completed(bench);
  bench.save({ [TIDES]: today("Fly a kite at low tide."), [GONE]: today("Back again.") });
  const next = await task.update();
  assert.equal(next.started.open, 2);
  const { settled, still_open } = await next.record(screening(next.started.screening_queries));
  assert.deepEqual([settled, still_open[0].urls], [1, [TIDES]]);
});

Deno.test("a paywall, an excerpt, a shorter cut or an older text is no change", async () => {
  await using bench = await workbench();
  const { task } = await completed(bench);
  bench.save({
    [KITES]: today("Please log in.", ["suspect"]),
    [STUNT]: today("A stunt kite has", ["cut"]),
    [DELTA]: { text: "An early draft.", daysOld: 300 },
    [TIDES]: today("The tide", ["excerpts"]),
  });
  assert.deepEqual((await task.call("verify")).warnings, []);
  assert.deepEqual((await task.update()).started.changed, []);
});

Deno.test("a removed bookmark leaves the task, and its claim stands while its quote does", async () => {
  await using bench = await workbench();
  const { task } = await completed(bench);
  await bookmarkIn(bench, [KITES, GONE]);
  await bench.box.json(["rename", "c", "renamed"]);
  bench.save({ [STUNT]: today("Sold out."), [TIDES]: today("No tide.") });

  const next = await task.update();
  assert.deepEqual(summaryOf(next.started), {
    ...{ added: 0, removed: 3, unchanged: 2, open: 0 },
    changed: [[STUNT, ["c2"]]],
  });
  await next.refuses(() => next.finish(), /no answer that rests on live claims/);
  await next.record(answer("Box [c1] and delta [c3] kites fly."));
  for (const report of reportsOf(await next.finish())) {
    assert.match(report, /No longer bookmarked.*delta\.example/s);
  }
});

Deno.test("an entry that was covered by another's text opens when that page changes", async () => {
  await using bench = await workbench();
  bench.save({ [KITES]: KITE_TEXT, [STUNT]: KITE_TEXT });
  const task = await bench.start({ urls: [KITES, STUNT] });
  await task.search(["kite"]);
  assert.equal((await task.record(page(KITES, "fly in a steady wind"))).same_text, 1);
  bench.save({ [KITES]: today("Sold out.") });
  assert.equal((await task.update()).started.open, 2);
});

Deno.test("an update does not hide what was never shown, or screened with nonsense", async () => {
  await using bench = await workbench();
  bench.save({ [TIDES]: FIRST[TIDES] });
  const task = await bench.start();
  const [source] = (await task.fetch({ urls: [KITES], preview_characters: 0 })).sources;
  await task.judge(source, "accepted");
  const claim = await task.claim(source, "e");
  await task.batch({
    kind: "inventory_review",
    inventory_id: source.inventory_ids[0],
    ...{ disposition: "reviewed", text: "Read.", question_ids: ["q1"] },
    ...{ source_ids: [source.id], claim_ids: [claim.id] },
  }, screening(["zxqvy"]));
  await task.answer(claim);

  const next = await task.update();
  assert.deepEqual(next.started.screening_queries, []);
  const finished = await next.finish();
  assert.deepEqual(finished.cautions.map(({ code }) => code), [
    "reviewed_never_shown",
    "trivial_quotes",
    "screening_matched_nothing",
  ]);
  for (const report of reportsOf(finished)) {
    assert.match(report, /Read with care.*too short.*match.*Kites fly\./s);
  }
});

Deno.test("every task that the release stored can be updated", async () => {
  await using bench = await workbench();
  const { tasks } = thawInto(bench.box, Deno.readFileSync(recordsOf("7735831").stores));
  assert(tasks.length > 2);
  for (const { research_id, brief } of tasks) {
    const { directory, status, coverage } = await bench.call("research_status", { research_id });
    const before = hashesUnder(directory);
    const update = {
      research_id: (await bench.call("research_update", { research_id })).research_id,
    };
    assert.deepEqual(hashesUnder(directory), before, brief);
    const [earlier, now] = await Promise.all(
      [{ research_id }, update].map((task) => bench.call("research_verify", task)),
    );
    assert.deepEqual([now.status, now.checked.quotes], ["ok", earlier.checked.quotes], brief);
    const finished = await bench.call("research_finish", {
      ...update,
      status: status === "completed" ? status : "incomplete",
      summary: "Again.",
    });
    const reviewed = ({ metrics }) => metrics.substantive_review.count;
    assert.equal(reviewed(finished.coverage), reviewed(coverage), brief);
    assert.equal(finished.cautions[0].code, "reading_unknown");
  }
});

Deno.test("a task whose cited text is damaged is refused, and leaves no successor", async () => {
  await using bench = await workbench();
  const { task } = await completed(bench);
  const [{ body_file }] = await task.items("sources");
  Deno.writeTextFileSync(join(task.directory, body_file), "Tampered.");
  await task.refuses(() => task.update(), /s1 .* no longer matches its hash\. Restore the file/);
  const folders = [...Deno.readDirSync(dirname(task.directory))].filter((at) => at.isDirectory);
  assert.deepEqual(folders.map(({ name }) => name), [task.id]);
});

Deno.test("hundreds of changed pages fit a result, and only what it holds counts as shown", async () => {
  await using bench = await workbench();
  const urls = manyUrls(120);
  const texts = (wrap, word) =>
    Object.fromEntries(urls.map((url) => [url, wrap(`${url} ${`${word} `.repeat(150)}`)]));
  bench.save(texts((text) => text, "old"));
  const task = await bench.start({ urls });
  for (let read = 0; read < urls.length; read += 8) await task.fetch({ next: 8 });
  bench.save(texts(today, "new"));

  const next = await task.update();
  const shown = next.started.changed.filter(({ new_passages }) => new_passages.length > 0);
  assert(shown.length > 0 && shown.length < urls.length);
  const { reading } = await next.call("coverage", { limit: 1 });
  assert.equal(reading.whole + reading.passages, shown.length);
});

Deno.test("verify and lint warn of a quote that a newer text has lost, and fail nothing", async () => {
  await using bench = await workbench();
  const { task } = await completed(bench);
  await bench.call("wiki_write", pageWrite("kites", task.id, { claims: ["c1", "c2"] }));
  assert.deepEqual((await bench.call("wiki_lint", {})).issues, []);
  bench.save({ [STUNT]: today("It costs forty pounds."), [KITES]: today(`New.\n\n${KITE_TEXT}`) });

  const { status, warnings } = await task.call("verify");
  const lint = await bench.call("wiki_lint", {});
  assert.deepEqual([status, lint.status], ["ok", "ok"]);
  for (const found of [warnings, lint.issues]) {
    assert.deepEqual(found.map(({ code, claim_id }) => [code, claim_id]), [
      ["quote_not_in_newer_text", "c2"],
    ]);
    assert.match(found[0].message, /stunt\.example.*research_update/);
  }

  const screen = async (...words) => {
    const { code, text } = await bench.box.terminal(words);
    assert.equal(code, 0, text);
    return text.replace(/\s+/g, " ");
  };
  assert.match(await screen("research", "verify", task.id), /all hold.*warning.*research update/);
  assert.match(await screen("wiki", "lint"), /stunt\.example.*research update r-/);
  assert.match(
    await screen("research", "update", task.id),
    /Changed 2 .*c2 has lost its quote: So: It costs twelve pounds\. new It costs forty.*`save --research r-\w+ --max-age 0`/,
  );
});
