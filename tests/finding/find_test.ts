import assert from "node:assert/strict";
import { dirname } from "node:path";
import { ensureDirectory } from "../../src/base/storage/files.ts";
import { libraryOf } from "../library/search/support.ts";
import { filler, savePages, urlOf } from "../pages/support.ts";
import { Sandbox } from "../support/sandbox.ts";

const PAGES = {
  kites: ["Weekend hobbies", "## Flying\nBox kites need steady winds. No Wi-Fi on the beach."],
  wind: ["Wind and weather", "Clouds gather. A kestrel hovers."],
  bees: [
    "Garden notes",
    "Bees dislike wind.\n\n## Hives\nA cedar box makes a hive. 蜂箱需要通风。",
  ],
  ferns: ["Shade plants", "Ferns want a mist of water, and a grove."],
  groove: ["Groove basics"],
  boats: ["Cedar canoe building"],
};

/** Each page is its title and, if it is saved, its text. */
async function library(box, pages = PAGES) {
  const entries = Object.entries(pages);
  const made = await libraryOf(
    box,
    entries.map(([name, [title]]) => ({ title, url: `${urlOf(at(name))}#top` })),
  );
  const saved = entries.filter(([, [, text]]) => text).map(([name, [, text]]) => [at(name), text]);
  const logged = saved.length > 0 ? savePages(box, Object.fromEntries(saved)) : [];
  const found = async (query, args) =>
    (await made.search({ query, ...args })).results.map(({ url, match, missing_terms = [] }) => {
      const name = entries[Number(/\d+/.exec(url))][0];
      return [name, ...match ? [match] : [], ...missing_terms.map((word) => `-${word}`)].join(" ");
    });
  return { ...made, found, logged };

  /** A URL must not give away a page's words. */
  function at(name) {
    return entries.findIndex(([other]) => other === name);
  }
}

Deno.test("text matches follow the bookmarks' own, each with its passage", async () => {
  await using box = new Sandbox();
  const { search, found } = await library(box);
  const { results, full_matches, total, scope, hint } = await search({ query: "winds" });
  assert.deepEqual([full_matches, total, hint], [1, 3, undefined]);
  assert.deepEqual(scope, { urls: 6, searched: 4, truncated: 0, unsaved: 2 });
  assert.deepEqual(results.map(({ match }) => match), [undefined, "text", "text"]);
  const { id, ...passage } = results.find(({ title }) => title === "Weekend hobbies").passage;
  assert.deepEqual(passage, { heading: "Flying", text: PAGES.kites[1] });
  assert.match(id, /^[0-9a-f]{10}:0-\d+$/);

  assert.deepEqual(await found("wind", { in: "bookmarks" }), ["wind"]);
  assert.deepEqual((await found("wind", { in: "text" })).sort(), ["bees text", "kites text"]);
  assert.deepEqual(await found("weather", { in: "text" }), []);
  assert.equal((await search({ targets: ["hive"] })).total, 0);
  await assert.rejects(search({ in: "text", targets: ["hive"] }), /only with a query/);
});

Deno.test("a query is understood in text as it is in titles", async () => {
  await using box = new Sandbox();
  const { found } = await library(box);
  const cases = {
    "garden hive": ["bees text"],
    "wifi": ["kites text"],
    '"steady winds"': ["kites text"],
    '"winds steady"': [],
    "kestrel OR ferns": ["ferns text", "wind text"],
    "box -cedar": ["kites text"],
    "box site:other.example": [],
    "通風的蜂箱": ["bees text"],
  };
  for (const [query, expected] of Object.entries(cases)) {
    assert.deepEqual((await found(query)).sort(), expected, query);
  }
});

Deno.test("any word may match, and a bookmark without text takes part in the ranking", async () => {
  await using box = new Sandbox();
  const { found } = await library(box);
  assert.deepEqual(await found("the cedar hive for insects"), [
    "bees text -insects",
    "boats -the -hive -for -insects",
  ]);
  assert.equal((await found("cedar canoe varnish box"))[0], "boats -varnish -box");
});

Deno.test("a text match does not hide a bookmark that lacks only a word such as `the`", async () => {
  await using box = new Sandbox();
  const { found } = await library(box);
  assert.deepEqual(await found("the cedar"), ["boats -the", "bees text"]);
});

Deno.test("a spelling is corrected only after the text has had its chance", async () => {
  await using box = new Sandbox();
  const { search, found } = await library(box);
  assert.deepEqual(await found("grove"), ["ferns text", "groove -grove"]);
  assert.equal((await search({ query: "grove" })).corrections, undefined);
  assert.equal((await search({ query: "grove zebra" })).corrections, undefined);
  const { corrections } = await search({ query: "grove", in: "bookmarks" });
  assert.deepEqual(corrections, [{ typed: "grove", tried: ["groove"] }]);
  assert.equal((await found("grove basics"))[0], "groove");
  assert.equal((await found("cedar canoo"))[0], "boats");
});

Deno.test("pages of results join up across the tiers", async () => {
  await using box = new Sandbox();
  const page = (_, at) => [`p${at}`, [at < 4 ? "Otter" : "Notes", `otter ${filler(28 * at)}`]];
  const { search, found } = await library(
    box,
    Object.fromEntries(Array.from({ length: 30 }, page)),
  );
  const whole = await found("otter", { limit: 100 }), pieces = [];
  for (let offset = 0; offset !== null;) {
    pieces.push(...await found("otter", { offset, limit: 3 }));
    offset = (await search({ query: "otter", offset, limit: 3 })).next_offset;
  }
  assert.equal(new Set(whole).size, 30);
  assert.deepEqual(pieces, whole);
});

Deno.test("without text the result says how to get it, and later saves and syncs count", async () => {
  await using box = new Sandbox();
  const { search, found } = await library(box, { kites: ["Weekend hobbies"] });
  const { scope, hint } = await search({ query: "weekend" });
  assert.deepEqual(scope, { urls: 1, searched: 0, truncated: 0, unsaved: 1 });
  assert.match(String(hint), /save_pages/);
  assert.match(
    (await box.terminal(["find", "kestrel"])).text,
    /No page text .*`save`/,
  );
  savePages(box, { 0: "A kestrel.", 1: "Another kestrel." });
  assert.deepEqual(await found("kestrel"), ["kites text"]);
  await libraryOf(box, [{ title: "Birds", url: urlOf(1) }], "second");
  assert.equal((await search({ query: "kestrel" })).total, 2);
  assert.equal((await search({ query: "kestrel", source_id: "second" })).scope.urls, 1);
});

Deno.test("a damaged or missing text is left out and counted, and never fails the search", async () => {
  await using box = new Sandbox();
  const { search, found, logged: [kites, , bees] } = await library(box);
  const fileOf = ({ sha256 }) => box.path(`data/knowledge/pages/${sha256}.md`);
  Deno.writeTextFileSync(fileOf(kites), "wind, but changed");
  assert.deepEqual(await found("wind"), ["wind", "bees text"]);
  Deno.removeSync(fileOf(bees));
  const { scope, total } = await search({ query: "wind" });
  assert.deepEqual([total, scope.searched, scope.unsaved, scope.damaged], [1, 2, 4, 2]);

  box.write("data/raw-library.sqlite3", "not a database".repeat(100));
  assert.deepEqual(await found("kestrel"), ["wind text"]);
  const { config } = box.context().locations;
  ensureDirectory(dirname(config));
  Deno.writeTextFileSync(config, "{ broken");
  const { results, warnings } = await box.json(["find", "wind"]);
  assert.equal(results.length, 1);
  assert.match(warnings[0], /Saved text was not searched/);
});

Deno.test("a terminal shows the passage with its matches marked, and how much has text", async () => {
  await using box = new Sandbox();
  await library(box, { ...PAGES, bell: ["Bell", "A hive\x07\x1b]0;owned rings."] });
  const { text } = await box.terminal(["find", "hives", "--in", "text"], { env: { NO_COLOR: "" } });
  assert(text.includes("A cedar box makes a \x1b[33;4mhive"), text);
  assert(!text.includes("\x07") && !text.includes("\x1b]0;"));
  assert.match(text, /Searched the text of 5 of 7 pages/);
});

Deno.test("two title words come before words of one passage, and those before strewn words", async () => {
  await using box = new Sandbox();
  const strewn = ["cedar", "canoe", "varnish"].join(`. ${filler(3000)}`);
  const pages = { strewn: ["Diary", strewn], boats: PAGES.boats, ferns: PAGES.ferns };
  const together = ["Log", `${filler(6000)} Varnish the cedar canoe.`];
  const { found } = await library(box, { ...pages, together });
  assert.deepEqual(await found("cedar canoe varnish"), [
    "boats -varnish",
    "together text",
    "strewn text",
  ]);
});

Deno.test("a page is searched in its newest sound text, also if it is a file", async () => {
  await using box = new Sandbox();
  const urls = [urlOf("log"), `${urlOf("log")}#again`, "file:///notes.txt", "javascript:void(0)"];
  const { search } = await libraryOf(box, urls.map((url) => ({ title: "Link", url })));
  savePages(box, { log: { text: "An otter.", caveats: ["cut"] } });
  savePages(box, { log: { text: "A stoat.", retrieved_at: "2025-01-01T00:00:00Z" } });
  savePages(box, {
    log: { text: "A mink.", retrieved_at: "2026-09-01T00:00:00Z", caveats: ["suspect"] },
  });
  savePages(box, { file: { text: "Otters swim.", url: urls[2] } });
  const { results, scope } = await search({ query: "otter" });
  assert.deepEqual(results.map(({ url }) => url).sort(), urls.slice(0, 3).sort());
  assert.deepEqual(scope, { urls: 2, searched: 2, truncated: 1, unsaved: 0 });
  assert.equal((await search({ query: "stoat OR mink" })).total, 0);
});
