import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Database } from "../../src/base/storage/sqlite.ts";
import { checkHealth } from "../../src/pages/health.ts";
import { countTexts, newestPage, newestPages } from "../../src/pages/index/lookup.ts";
import { indexPath, openIndex, withPageIndex } from "../../src/pages/index/open.ts";
import { passagesOf } from "../../src/pages/index/passages.ts";
import { searchable } from "../../src/pages/search/substring_query.ts";
import { textsHolding } from "../../src/pages/search/substrings.ts";
import { Random } from "../support/random.ts";
import { Sandbox } from "../support/sandbox.ts";
import { dropIndex, filler, savePages, urlOf } from "./support.ts";

const written = (text) =>
  passagesOf(text).map(({ start, end, heading }) => [heading, text.slice(start, end)]);

/** The IDs of the texts that hold the substrings. The first text saved has the ID 1. */
function holding(box, ...substrings) {
  const context = box.context();
  return withPageIndex(context, (index) => textsHolding(context, index, substrings, ""));
}

Deno.test("a heading starts a passage, but a comment in code does not", () => {
  const text =
    "Lead.\n\n# Kites\n\n## [Box](#box) `kites` ##\nWind.\n```sh\n# fly\n```\n### 风\n筝\n";
  assert.deepEqual(written(text), [
    [null, "Lead."],
    ["Box kites", "# Kites\n\n## [Box](#box) `kites` ##\nWind.\n```sh\n# fly\n```"],
    ["风", "### 风\n筝"],
  ]);
  assert.deepEqual(written(" \n"), []);
});

Deno.test("a long section is cut at paragraphs, then at sentences, and never inside a word", () => {
  const paragraph = filler(700).trim();
  assert.deepEqual(written(`${paragraph}\n\n${paragraph}`), [[null, paragraph], [null, paragraph]]);
  for (const [text, end] of [[filler(5000), "amet."], ["春天适合放风筝。".repeat(500), "筝。"]]) {
    const passages = written(text).map(([, passage]) => passage);
    assert(passages.length > 3);
    assert(passages.every((passage) => passage.length <= 1200 && passage.endsWith(end)));
  }
  assert.deepEqual(written(`${"k".repeat(3000)} end`), [[null, "k".repeat(3000)], [null, "end"]]);
});

Deno.test("a text with more passages than can be numbered keeps its end", () => {
  const text = "# a\nb\n".repeat(70_000);
  const passages = passagesOf(text);
  assert.deepEqual([passages.length, passages.at(-1).end], [65_536, text.length - 1]);
});

Deno.test("any substring is found exactly where a scan finds it, also across passages", async () => {
  await using box = new Sandbox();
  const random = new Random(1);
  const units = [...'aaabbbc1жé风筝🪁-"\\¨\0\n\u0001，→#    ', "++", "\n# ", "\n# "];
  const invent = (most) =>
    Array.from({ length: random.integer(1, most) }, () => random.pick(units)).join("");
  const raw = [...new Set(Array.from({ length: 60 }, () => invent(80)))];
  savePages(box, { ...raw });
  const texts = raw.map(searchable);
  const excerpt = () => {
    const start = random.integer(0, 30);
    return [...random.pick(texts)].slice(start, start + random.integer(1, 14)).join("");
  };
  const context = box.context();
  await withPageIndex(context, async (index) => {
    assert(index.value("SELECT count(*) FROM passages") > 2 * raw.length);
    for (let round = 0; round < 600; round++) {
      const terms = random.pick([[invent(5)], [excerpt()], [invent(2), invent(3)]]).map(searchable);
      if (terms.includes("")) continue;
      const expected = [...texts.keys()].filter((at) => terms.every((t) => texts[at].includes(t)));
      const found = (await textsHolding(context, index, terms, "")).map((id) => id - 1);
      assert.deepEqual(found.sort((a, b) => a - b), expected, JSON.stringify(terms));
    }
  });
});

Deno.test("rare terms, repeats and brevity put a text first", async () => {
  await using box = new Sandbox();
  savePages(box, ["kite a", "kite kite b c", "kite a b c d e", "box box wing", "box wing wing"]);
  savePages(box, { other: "wing" });
  assert.deepEqual(await holding(box, "kite"), [2, 1, 3]);
  assert.deepEqual(await holding(box, "box", "wing"), [4, 5]);
});

Deno.test("a page is in the index as soon as it is saved, and again after a rebuild", async () => {
  await using box = new Sandbox();
  savePages(box, { kites: "Box kites", bees: "Bees" });
  {
    using index = openIndex(indexPath(box.context()));
    assert.equal(countTexts(index), 2);
  }
  dropIndex(box);
  assert.equal((await holding(box, "kites")).length, 1);
  assert.equal(checkHealth(box.context())[0].detail, "2 captures, 2 texts");
});

Deno.test("a URL stands for its newest sound text, however it is spelled", async () => {
  await using box = new Sandbox();
  const version = (day, caveats = []) =>
    savePages(box, {
      kites: { text: `Day ${day}`, retrieved_at: `2026-03-0${day}T00:00:00.000Z`, caveats },
    })[0];
  const newest = () =>
    withPageIndex(box.context(), (index) => newestPage(index, "HTTPS://Pages.example/kites#top"));
  const paywall = version(4, ["suspect"]);
  assert.equal((await newest()).sha256, paywall.sha256);
  const [second, first] = [version(2, ["cut"]), version(1)];
  assert.deepEqual([(await newest()).sha256, (await newest()).caveats], [second.sha256, ["cut"]]);

  Deno.removeSync(box.path(`data/knowledge/pages/${second.sha256}.md`));
  assert.equal((await newest()).sha256, first.sha256);
  Deno.removeSync(box.path("data/knowledge/pages"), { recursive: true });
  assert.deepEqual(
    await withPageIndex(box.context(), (index) => newestPages(index, ["kites", "bees"].map(urlOf))),
    ["damaged", null],
  );
});

Deno.test("a deleted page leaves none of its words in the index", async () => {
  await using box = new Sandbox();
  savePages(box, { kites: "kites", secret: "# zanzibar\nkites zanzibar" });
  const holdsWord = () =>
    Buffer.from(Deno.readFileSync(indexPath(box.context()))).includes("anzibar");
  assert(holdsWord());
  {
    using log = new Database(box.path("data/knowledge/captures.sqlite3"));
    log.run("DELETE FROM captures WHERE url = ?", urlOf("secret"));
  }
  assert.deepEqual(await holding(box, "kites"), [1]);
  assert(!holdsWord());
});

Deno.test("a call that is out of time says what it has not indexed, and the next goes on", async () => {
  await using box = new Sandbox();
  savePages(box, { kites: "kites" });
  dropIndex(box);
  const state = (index, faults) => [countTexts(index), faults.join()];
  assert.deepEqual(await withPageIndex(box.context({ deadline: AbortSignal.abort() }), state), [
    0,
    "Not yet indexed, for lack of time: 1 capture. The next search goes on.",
  ]);
  assert.deepEqual(await withPageIndex(box.context(), state), [1, ""]);
});

Deno.test("a passage does not end between a lead-in or a question and what follows it", () => {
  const prose = "Kites need a steady wind. ".repeat(30).trim();
  const list = "- A box kite of light nylon\n".repeat(25).trim();
  for (const leadIn of ["These fly well:", "Which fly well?", "适合放飞的有："]) {
    const text = [prose, leadIn, list].join("\n\n");
    const passages = passagesOf(text).map(({ start, end }) => text.slice(start, end));
    assert.deepEqual(passages, [prose, `${leadIn}\n\n${list}`]);
  }
});
