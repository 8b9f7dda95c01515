import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import * as fc from "fast-check";
import { Database } from "../../src/base/storage/sqlite.ts";
import { createStyle } from "../../src/cli/terminal/style.ts";
import { checkHealth } from "../../src/pages/health.ts";
import { countTexts } from "../../src/pages/index/lookup.ts";
import { article } from "../support/standins/mod.ts";
import { BEES, FERNS, KITES, pluck, setUp } from "../web/support.ts";
import { dropIndex } from "./support.ts";

/** Reads a page with this text into the archive, a second after the last. */
async function save(lab, url, text) {
  lab.wait(1);
  lab.web.setPage(url, { title: `Title of ${url}`, text });
  return (await lab.fetch([url], { provider: "parallel" })).pages[0];
}

const urlsFor = async (lab, query, args) => pluck((await lab.find(query, args)).results, "url");

Deno.test("an empty archive is searched without creating anything", async () => {
  await using lab = await setUp();
  assert.deepEqual(await lab.box.json(["search-archive", "kites"]), {
    results: [],
    total: 0,
    next_offset: null,
    indexed: { documents: 0, skipped: 0, missing_tasks: 0, errors: [] },
  });
  assert.match(
    await lab.box.error(["read-archive", "0".repeat(64)]),
    /No saved text.*search_archive/,
  );
  assert(!existsSync(lab.box.data));
});

Deno.test("terms are substrings of any length, and quotes make a phrase", async () => {
  await using lab = await setUp();
  await save(lab, KITES, 'Box kites need\nsteady wind. 春天适合放风筝 "C++" 100%');
  await save(lab, BEES, "Steady bees need wind breaks. Wind, wind, wind. 风大蜂少 🐝");
  const cases = {
    "KITE tead": [KITES],
    "wind": [BEES, KITES],
    '"need steady"': [KITES],
    '"steady need"': [],
    '"need steady" box': [KITES],
    '"steady need" box': [],
    '“need wind” "steady bees"': [BEES],
    '"风筝 "c++" 100%"': [KITES],
    "风筝": [KITES],
    "风": [BEES, KITES],
    "放风筝 wind": [KITES],
    "筝风": [],
    "🐝": [BEES],
    "% c++": [KITES],
    'wind "c++"': [KITES],
    "wind OR NEAR(": [],
  };
  for (const [query, urls] of Object.entries(cases)) {
    assert.deepEqual(await urlsFor(lab, query), urls, query);
  }
  assert.deepEqual(await urlsFor(lab, "wind", { url: "KITES.example" }), [KITES]);
  const second = await lab.find("wind", { limit: 1, offset: 1 });
  assert.deepEqual([pluck(second.results, "url"), second.total, second.next_offset], [
    [KITES],
    2,
    null,
  ]);
  await assert.rejects(lab.find([..."abcdefghijklmnopq"].join(" ")), /limit is 16/);
  await assert.rejects(lab.find('""'), /nothing to search/);
});

Deno.test("the index finds exactly what a scan finds", async () => {
  await using lab = await setUp();
  const unit = fc.constantFrom(...'aB风筝🪁"*-_ ');
  const texts = [
    ...new Set(
      await fc.sample(fc.string({ unit, minLength: 8, maxLength: 40 }), { seed: 1, numRuns: 24 }),
    ),
  ];
  for (const [at, text] of texts.entries()) await save(lab, `${KITES}/${at}`, text);
  const queries = await fc.sample(fc.string({ unit, minLength: 1, maxLength: 5 }), {
    seed: 2,
    numRuns: 150,
  });
  for (const query of queries.filter((query) => !/^\s*(".*")?\s*$/.test(query))) {
    const terms = query.toLowerCase().split(" ");
    const expected = texts.flatMap((text, at) =>
      terms.every((term) => text.toLowerCase().includes(term)) ? [`${KITES}/${at}`] : []
    );
    assert.deepEqual((await urlsFor(lab, query, { limit: 50 })).sort(), expected.sort(), query);
  }
});

Deno.test("a snippet shows the hit, also where folding moves it", async () => {
  await using lab = await setUp();
  await save(lab, KITES, `${"Straße ﬁn. ".repeat(300)}the needle${" 🪁".repeat(300)}`);
  const [{ snippet, characters }] = (await lab.find("NEEDLE")).results;
  assert.match(snippet, /^….{40,}the needle.{40,}…$/u);
  assert(snippet.isWellFormed() && snippet.length <= 242);
  assert.equal(characters, 3910);

  await save(lab, BEES, `${"beehives ".repeat(50)}nectar ${"beehives ".repeat(50)}`);
  assert.match((await lab.find("nectar")).results[0].snippet, /^…(beehives )+nectar( beehives)+…$/);
});

Deno.test("search-archive takes loose words, and marks them whatever their accents", async () => {
  await using lab = await setUp();
  await save(lab, KITES, "Box kites at the café");
  const { text } = await lab.box.terminal(["search-archive", "KITE", "cafe"], {
    env: { NO_COLOR: "" },
  });
  const { mark } = createStyle(true, 100);
  assert(text.includes(`Box ${mark("kite")}s at the ${mark("café")}`), text);
  assert.match(text, /Found in 1 of 1 saved page/);
});

Deno.test("indexing many pages tells how far it is, and only once", async () => {
  await using lab = await setUp();
  const { manifest_path } = await save(lab, KITES, article("kites"));
  const manifest = Deno.readTextFileSync(manifest_path);
  for (let at = 0; at < 200; at++) {
    lab.box.write(`data/knowledge/sources/${at}/manifest.json`, manifest);
  }
  dropIndex(lab.box);
  const told = [];
  lab.context.progress = (message) => told.push(message);
  await lab.find("kites");
  await lab.find("kites");
  assert.deepEqual(told, [0, 100, 200].map((done) => `Indexing saved pages: ${done} of 201`));
});

Deno.test("equal texts merge across the archive and tasks, and name their bookmarks", async () => {
  await using lab = await setUp();
  const { box } = lab;
  const links = [`${KITES}#top`, FERNS].map((url) => `<DT><A HREF="${url}">Saved link</A>`);
  const html = `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><H3>Hobby</H3><DL>${
    links.join("")
  }</DL></DL>`;
  await box.json(["sync", box.write("bookmarks.html", html)]);
  await save(lab, KITES, article("kites"));
  await save(lab, BEES, article("kites"));

  const server = await box.mcp();
  const task = await server.call("research_start", {
    brief: "Kites",
    questions: [{ id: "q", question: "What flies?" }],
  });
  const step = { research_id: task.research_id, question_id: "q" };
  await server.call("research_fetch", { ...step, operation_id: "read", urls: [KITES] });
  const { results: [hit], total } = await server.call("search_archive", { query: "about kites" });
  assert.deepEqual([total, hit.occurrence_count], [1, 3]);
  const inTask = hit.occurrences.find(({ kind }) => kind === "research");
  assert.deepEqual([inTask.research_id, inTask.source_id], [task.research_id, "s1"]);
  assert.deepEqual(pluck(hit.occurrences.filter(({ capture_id }) => capture_id), "url"), [
    BEES,
    KITES,
  ]);
  assert.deepEqual(hit.bookmarks.map(({ title, folder_path }) => [title, folder_path]), [
    ["Saved link", ["Hobby"]],
  ]);

  const text = "Only this task knows of spores.";
  const provenance = { kind: "page" };
  await server.call("research_import_evidence", {
    ...step,
    operation_id: "own",
    url: FERNS,
    text,
    provenance,
  });
  const [{ sha256 }] = (await server.call("search_archive", { query: "spores" })).results;
  assert.equal((await server.call("read_archive", { sha256 })).text, text);
  assert.match(
    (await box.terminal(["search-archive", "spores"])).text,
    /Bookmark +Hobby › Saved link/,
  );

  Deno.removeSync(task.directory, { recursive: true });
  const after = await server.call("search_archive", { query: "spores" });
  assert.deepEqual([after.total, after.indexed.documents, after.indexed.missing_tasks], [0, 1, 1]);
});

Deno.test("the index follows captures that come and go, also once the folder has settled", async () => {
  await using lab = await setUp();
  const settle = (time) => {
    for (const name of ["sources", "pages"]) {
      Deno.utimeSync(lab.box.path("data/knowledge", name), time, time);
    }
  };
  const first = await save(lab, KITES, article("kites"));
  settle(1000);
  assert.deepEqual(await urlsFor(lab, "history"), [KITES]);
  await save(lab, BEES, article("bees"));
  Deno.removeSync(dirname(first.manifest_path), { recursive: true });
  settle(2000);
  assert.deepEqual(await urlsFor(lab, "history"), [BEES]);
  assert.deepEqual(await urlsFor(lab, "ki"), []);
});

Deno.test("a damaged text is skipped and counted until it is mended", async () => {
  await using lab = await setUp();
  const early = await save(lab, KITES, article("kites"));
  const late = await save(lab, BEES, article("bees"));
  const broken = await save(lab, FERNS, article("ferns"));
  const state = async () => {
    const { total, indexed } = await lab.find("history");
    return [total, indexed.skipped, indexed.errors.length];
  };
  Deno.truncateSync(early.body_path, 51 * 2 ** 20);
  Deno.writeTextFileSync(broken.manifest_path, "{");
  dropIndex(lab.box);
  assert.deepEqual(await state(), [1, 1, 1]);
  Deno.writeTextFileSync(late.body_path, "A forged history");
  assert.deepEqual(await state(), [0, 2, 1]);
  await assert.rejects(lab.read(late.sha256), /no longer matches its hash/);

  Deno.removeSync(dirname(broken.manifest_path), { recursive: true });
  assert.match(checkHealth(lab.context)[0].detail, /^2 texts in .* changed/);
  await save(lab, KITES, article("kites"));
  await save(lab, BEES, article("bees"));
  assert.deepEqual(await state(), [2, 0, 0]);
  assert.deepEqual(pluck(checkHealth(lab.context), "status"), ["ok", "ok", "ok"]);
});

Deno.test("a damaged index is rebuilt, an unusable one done without, a newer one refused", async () => {
  await using lab = await setUp();
  await save(lab, KITES, article("kites"));
  const path = lab.box.write("data/raw-library.sqlite3", "not a database".repeat(100));
  assert.deepEqual((await lab.find("kites")).indexed.errors, []);
  Deno.truncateSync(path, 9000);
  assert.deepEqual(await urlsFor(lab, "kites"), [KITES]);
  {
    using index = new Database(path);
    index.exec("PRAGMA user_version = 99");
  }
  const newer = Deno.readFileSync(path);
  await assert.rejects(lab.find("kites"), /format version 99/);
  assert.deepEqual(Deno.readFileSync(path), newer);

  Deno.removeSync(path);
  Deno.mkdirSync(path);
  const { total, indexed } = await lab.find("kites");
  assert.deepEqual([total, indexed.errors.length], [1, 1]);
});

Deno.test("a damaged bookmark index costs only the names of bookmarks", async () => {
  await using lab = await setUp();
  await save(lab, KITES, article("kites"));
  await save(lab, BEES, article("bees"));
  Deno.writeTextFileSync(lab.context.locations.database, "not a database".repeat(100));
  const { results, indexed } = await lab.box.json(["search-archive", "history"]);
  assert.deepEqual(pluck(results, "bookmarks"), [[], []]);
  assert.equal(indexed.errors.length, 1);
  assert.match(indexed.errors[0], /^Hits name no bookmarks.*doctor --repair/);
});

Deno.test("one hit with many long URLs fits an agent's page", async () => {
  await using lab = await setUp();
  for (const letter of "abcdef") {
    await save(lab, `${KITES}/${letter.repeat(8000)}`, article("kites"));
  }
  const found = await (await lab.box.mcp()).call("search_archive", { query: "kites" });
  assert(new Blob([JSON.stringify(found)]).size <= 28_000);
  const [{ occurrence_count, occurrences, omitted }] = found.results;
  assert.deepEqual([occurrence_count, occurrences.length + omitted.occurrences], [6, 6]);
});

Deno.test("read_archive pages by characters", async () => {
  await using lab = await setUp();
  const { sha256 } = await save(lab, KITES, "\ufeff🪁风筝 flies");
  const { text, total_characters, next_offset } = await lab.read(sha256, { offset: 1, limit: 3 });
  assert.deepEqual({ text, total_characters, next_offset }, {
    text: "🪁风筝",
    total_characters: 10,
    next_offset: 4,
  });
  await assert.rejects(lab.read("../../settings"), /sha256 must be 64 hex digits/);
});

Deno.test("eight processes read and search one archive at once", async () => {
  await using lab = await setUp();
  lab.web.setAnyPage((url) => ({ text: article(url) }));
  await Promise.all(Array.from({ length: 8 }, async (_, at) => {
    const { attempts } = await lab.box.json(["fetch-web", `${KITES}/${at}`, BEES]);
    assert.equal(attempts[0].archive.status, "saved");
    const { total, indexed } = await lab.box.json(["search-archive", `guide/${at}`]);
    assert.deepEqual([total, indexed.errors], [1, []]);
  }));
  const { results, indexed } = await lab.find("hives");
  assert.deepEqual([results[0].occurrence_count, indexed.documents], [8, 9]);
});

Deno.test("a page that is read is indexed at once, and an index that is in use does not stop it", async () => {
  await using lab = await setUp();
  await save(lab, KITES, article("kites"));
  using index = new Database(lab.box.path("data/raw-library.sqlite3"));
  assert.equal(countTexts(index), 1);
  index.exec("BEGIN IMMEDIATE");
  assert((await save(lab, BEES, article("bees"))).body_path);
  index.exec("ROLLBACK");
  assert.deepEqual([countTexts(index), await urlsFor(lab, "bees")], [1, [BEES]]);
});
