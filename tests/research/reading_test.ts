import assert from "node:assert/strict";
import { join } from "node:path";
import { AGENT_PAGE_BYTES } from "../../src/settings/context.ts";
import { KITE_TEXT, KITES, LONG_TEXT, manyUrls, TIDES, workbench } from "./workbench.ts";

const NONE = { whole: 0, passages: 0, opening: 0, screened: 0, never_shown: 0 };

Deno.test("next takes saved pages with their dates, and reads only the rest", async () => {
  await using bench = await workbench();
  const [fresh, old, excerpts, unsaved] = manyUrls(4);
  const [saved] = bench.save({
    [fresh]: { text: KITE_TEXT, daysOld: 29, caveats: ["cut"] },
    [old]: { text: "An old text.", daysOld: 31 },
    [excerpts]: { text: "A few lines.", caveats: ["excerpts"] },
  });
  const task = await bench.start({ urls: [fresh, old, excerpts, unsaved] });
  assert.deepEqual(task.started.saved_pages, { with_text: 3, without_text: 1 });

  const { sources, status } = await task.fetch({ next: 8 });
  const reused = sources.filter(({ provider }) => provider === "saved");
  assert.deepEqual([status, sources.length], ["ok", 4]);
  assert.deepEqual(
    reused.map((each) => [each.url, each.retrieved_at, each.text, each.possibly_truncated]),
    [[fresh, saved.retrieved_at, KITE_TEXT, true]],
  );
  assert.equal(Deno.readTextFileSync(join(task.directory, reused[0].body_file)), KITE_TEXT);
  assert.notEqual((await task.fetch({ urls: [fresh] })).sources[0].provider, "saved");
});

Deno.test("a new task says how to get its texts, by what is saved and who may read", async () => {
  await using bench = await workbench();
  const advice = async (urls) => (await bench.start({ urls })).started.next_action;
  bench.save({ [KITES]: KITE_TEXT });
  assert.match(await advice([KITES]), /^Call search_passages/);
  assert.match(await advice([TIDES]), /^Call research_fetch/);
  assert.match(await advice(manyUrls(33)), /save_pages with research_id/);
  await bench.configure({ direct: { enabled: true } });
  assert.match(await advice([TIDES]), /save_pages with research_id/);
});

Deno.test("saved pages cost nothing, and max_age_days says how old they may be", async () => {
  await using bench = await workbench();
  bench.save({ [KITES]: { text: KITE_TEXT, daysOld: 400 } });
  const task = await bench.start({ urls: [KITES], budget: { max_fetch_calls: 0 } });
  await task.refuses(() => task.fetch({ next: 1 }), /budget has 0 left/);
  const request = { operation_id: "once", next: 1, max_age_days: 401 };
  const first = await task.fetch(request);
  assert.deepEqual([first.sources[0].text, first.usage.fetch_calls], [KITE_TEXT, 0]);
  assert.deepEqual(await task.fetch(request), { ...first, replayed: true });
});

Deno.test("a task takes what another has read, but not what an agent supplied to it", async () => {
  await using bench = await workbench();
  const earlier = await bench.start();
  const { sources: [first] } = await earlier.fetch({ urls: [KITES] });
  await earlier.supply(TIDES, "Words that no page has.");
  const { sources } = await (await bench.start()).fetch({ next: 8 });
  assert.deepEqual(
    sources.filter((each) => each.saved_caveats).map((
      each,
    ) => [each.url, each.provider, each.text_age]),
    [[KITES, first.provider, "provider's copy, age unknown"]],
  );
});

Deno.test("find gives the matching passages, or a glimpse where there are none", async () => {
  await using bench = await workbench();
  bench.save({ [KITES]: LONG_TEXT, [TIDES]: "Tides turn twice a day. ".repeat(40) });
  const task = await bench.start();
  const { sources, attempts } = await task.fetch({ next: 8, find: "bridles", detail: "brief" });
  const [kites, tides] = [KITES, TIDES].map((url) => sources.find((each) => each.url === url));
  assert.deepEqual([kites.hits, kites.text, kites.passages[0].heading], [1, undefined, "Lines"]);
  assert.deepEqual([tides.hits, tides.passages, tides.text.length], [0, [], 300]);
  assert.equal(attempts, undefined);
  assert.doesNotMatch(JSON.stringify(sources), /sha256|evidence\/|inventory_ids/);

  const paged = { source_id: kites.id, find: ["sail", "bridle"], limit: 1, detail: "brief" };
  const first = await task.call("source", paged);
  const second = await task.call("source", { ...paged, offset: first.next_offset });
  assert.deepEqual(Object.keys(first.source), ["id", "url", "title", "retrieved_at"]);
  assert.deepEqual([first, second].map(({ passages }) => passages[0].heading).sort(), [
    "Lines",
    "Sails",
  ]);
  assert.equal(second.next_offset, null);
});

Deno.test("the ledger tells whole texts, passages and openings from what was never shown", async () => {
  await using bench = await workbench();
  const urls = manyUrls(5);
  bench.save(Object.fromEntries(urls.map((url, at) => [url, `${LONG_TEXT} Mark${at}.`])));
  const task = await bench.start({ urls });
  const reading = async () => (await task.call("coverage")).reading;
  await task.fetch({ next: 8, preview_characters: 1 });
  await task.search(["kite"], { per_page: 0 });
  assert.deepEqual(await reading(), { ...NONE, never_shown: 5 });

  await task.call("source", { url: urls[0], limit: 500 });
  await task.call("source", { url: urls[1], limit: 500 });
  await task.call("source", { url: urls[1], offset: 500 });
  await task.call("source", { url: urls[2], find: "bridle" });
  await task.search(["mark3"]);
  assert.deepEqual(await reading(), { ...NONE, opening: 1, whole: 1, passages: 2, never_shown: 1 });
});

Deno.test("what is cut from a result to fit its page does not count as shown", async () => {
  await using bench = await workbench();
  const urls = manyUrls(60);
  const huge = "A kite. ".repeat(AGENT_PAGE_BYTES / 7);
  bench.save(Object.fromEntries(urls.map((url, at) => [url, `${at} ${at ? LONG_TEXT : huge}`])));
  const task = await bench.start({ urls });
  await task.call("source", { url: urls[0], limit: 50_000 });
  const { pages } = await task.search(["sail", "field"], { limit: 60 });
  assert(pages.length < 59);
  assert.deepEqual((await task.call("coverage")).reading, {
    ...NONE,
    opening: 1,
    passages: pages.length,
  });
});

Deno.test("cut texts and public URLs excluded untried get a caution, private URLs none", async () => {
  await using bench = await workbench();
  bench.save({ [KITES]: { text: KITE_TEXT, caveats: ["cut"] } });
  const task = await bench.start({ urls: [KITES, TIDES, "http://nas.lan/"] });
  await task.call("source", { url: KITES });
  await task.record({ kind: "page", url: KITES, outcome: "nothing_relevant" });
  const others = (await task.items("inventory")).filter(({ original_url }) =>
    original_url !== KITES
  );
  for (const { id: inventory_id } of others) {
    const excluded = { disposition: "excluded", reason_code: "private", text: "No." };
    await task.record({ kind: "inventory_review", inventory_id, ...excluded });
  }
  assert.deepEqual((await task.call("coverage")).cautions.map(({ code, ids }) => [code, ids]), [
    ["cut_texts", ["s1"]],
    ["excluded_untried", [others.find(({ original_url }) => original_url === TIDES).id]],
  ]);
});

Deno.test("a URL on direct.allow_hosts is a web entry, and still reaches no provider", async () => {
  await using bench = await workbench();
  await bench.configure({ direct: { enabled: false, allow_hosts: ["wiki.lan"] } });
  const urls = [
    "http://wiki.lan/a",
    "http://wiki.lan/?token=1",
    "http://me:pw@wiki.lan/",
    "http://nas.lan/",
  ];
  const task = await bench.start({ urls });
  const entries = await task.items("inventory");
  assert.deepEqual(
    urls.map((url) => entries.find(({ original_url }) => original_url === url).url_kind),
    ["web", "sensitive", "private", "private"],
  );
  const { sources, usage } = await task.fetch({ next: 8 });
  assert.deepEqual([sources.map((each) => each.extraction_status), usage.fetch_calls], [[
    "withheld",
  ], 0]);
  assert.equal((await task.record({ kind: "unreachable", text: "Gone." })).settled, 0);
});
