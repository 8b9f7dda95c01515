import assert from "node:assert/strict";
import { exists } from "../../src/base/storage/files.ts";
import { checkHealth } from "../../src/wiki/health.ts";
import { Sandbox } from "../support/sandbox.ts";
import { FINDINGS, pageWrite, taskWith } from "../support/wiki.ts";
import { edit, filesIn, wikiIn } from "./fixture.ts";

const linkTo = (...ids) => ({ links: ids.map((page_id) => ({ page_id, relation: "a rival" })) });

/** Asserts that a write is refused for `reason`, and that no file of the Wiki changes. */
async function assertRefused(wiki, write, reason) {
  const before = filesIn(wiki.root);
  await assert.rejects(write, { name: "UserError", message: reason });
  assert.deepEqual(filesIn(wiki.root), before);
}

Deno.test("each write is a new revision, and the earlier ones stay as they were", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  const first = await wiki.write("heron", { text: "First." });
  const firstFiles = filesIn(wiki.path("revisions"));
  const second = await wiki.write("heron", { text: "Second." }, 1);
  assert.deepEqual([first.revision, second.revision, second.status], [1, 2, "written"]);
  assert.match(second.artifacts.record_file, /revisions.heron.2-[0-9a-f]{12}\.json$/);
  assert.partialDeepStrictEqual(filesIn(wiki.path("revisions")), firstFiles);

  const old = await wiki.call("wiki_get", { page_id: "heron", revision: 1 });
  assert.deepEqual([old.page.sections[0].text, old.current_revision], ["First.", 2]);
  const { page, evidence, validation } = await wiki.call("wiki_get", { page_id: "heron" });
  assert.equal(page.sections[0].text, "Second.");
  assert.deepEqual(validation, { status: "current", issues: [] });
  assert.partialDeepStrictEqual(evidence, [{
    claim_id: "c1",
    confidence: "medium",
    inference: false,
    citations: [{ source_id: "s1", url: FINDINGS[0].url, quote: FINDINGS[0].quote }],
  }]);
  await assert.rejects(wiki.call("wiki_get", { page_id: "heron", revision: 3 }), /latest is 2/);
  await assert.rejects(wiki.call("wiki_get", { page_id: "heorn" }), /Did you mean "heron"/);
});

Deno.test("a page may rest on several tasks, finished or not", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  const other = await taskWith(wiki.call);
  await wiki.call("research_finish", { research_id: other, summary: "No.", status: "cancelled" });
  const claims = [wiki.research_id, other].map((research_id) => ({ research_id, claim_id: "c1" }));
  await wiki.write("heron", { sections: [{ heading: "Both", text: "They agree.", claims }] });
  assert(wiki.read("log.md").includes(`Research: ${wiki.research_id}, ${other}`));
});

Deno.test("a refused write names its reason and publishes nothing", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("heron");
  const refused = (write, reason) => assertRefused(wiki, write, reason);
  const review = (verdict) =>
    wiki.record({ kind: "source_review", source_id: "s2", verdict, text: "So." });

  await refused(() => wiki.write("heron"), /is at revision 1\. Read the page again with wiki_get/);
  await refused(() => wiki.write("wren", {}, 4), /does not exist\. Use 0/);
  await refused(() => wiki.write("wren", { claims: ["c9"] }), /no claim "c9"/);
  await refused(() => wiki.call("wiki_write", pageWrite("wren", "r-0")), /no research task/);
  await refused(
    () => wiki.write("wren", linkTo("nobody")),
    /no page "nobody". Write that page first/,
  );
  await refused(() => wiki.write("heron", linkTo("heron"), 1), /links to itself/);
  await refused(() => wiki.write("wren", linkTo("heron", "heron")), /must not name a page twice/);
  await refused(() => wiki.write("wren", { claims: ["c1", "c1"] }), /must not hold repeats/);
  await refused(() => wiki.write("wren", { title: "Two\nlines" }), /page\.title must be one line/);
  for (const id of ["../escape", "a/b", "Heron", "-a", "a".repeat(81), "a\n"]) {
    await refused(() => wiki.write(id), /page_id must be/);
  }
  for (const verdict of ["uncertain", "rejected"]) {
    await review(verdict);
    await refused(() => wiki.write("wren", { claims: ["c2"] }), new RegExp(`s2 is ${verdict}`));
  }
  await review("accepted");
  await wiki.record({ kind: "retraction", claim_id: "c2", text: "Misread." });
  await refused(() => wiki.write("wren", { claims: ["c1", "c2"] }), /c2 of r-.* retracted/);

  const { evidence } = await wiki.call("wiki_get", { page_id: "heron" });
  edit(wiki.path(evidence[0].citations[0].files.text.path), (text) => `${text} More.`);
  await refused(() => wiki.write("wren"), /no longer matches its hash/);
});

Deno.test("an edited revision file is refused, as the page and as a link's target", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  const { artifacts } = await wiki.write("heron");
  for (const path of [artifacts.record_file, artifacts.markdown_file]) {
    edit(path, (text) => text.replace("is safe", "is fast"));
    await assertRefused(wiki, () => wiki.write("heron", {}, 1), /was edited/);
    await assertRefused(wiki, () => wiki.write("wren", linkTo("heron")), /was edited/);
    await assert.rejects(wiki.call("wiki_get", { page_id: "heron" }), /was edited/);
    assert.equal(checkHealth(box.context())[0].status, "problem");
    edit(path, (text) => text.replace("is fast", "is safe"));
  }
  assert.equal(checkHealth(box.context())[0].detail, "1 page");
});

Deno.test("a write that the disk refuses publishes nothing", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("heron");
  box.write("data/wiki/revisions/wren", "A file where the folder belongs.");
  const before = filesIn(wiki.root);
  await assert.rejects(wiki.write("wren"), /revisions.wren/);
  assert.deepEqual(filesIn(wiki.root), before);
});

Deno.test("no symlink is followed and no path leaves the Wiki", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("heron");
  for (const name of ["pages", "revisions", "log.md", "index.md", "index.json", ".lock"]) {
    const moved = box.path("outside", name);
    Deno.mkdirSync(box.path("outside"), { recursive: true });
    Deno.renameSync(wiki.path(name), moved);
    Deno.symlinkSync(moved, wiki.path(name));
    const outside = filesIn(box.path("outside"));
    await assertRefused(wiki, () => wiki.write("wren"), /is a symlink/);
    assert.deepEqual(filesIn(box.path("outside")), outside);
    Deno.removeSync(wiki.path(name));
    Deno.renameSync(moved, wiki.path(name));
  }
  edit(wiki.path("index.json"), (text) => text.replaceAll('"revisions/', '"../revisions/'));
  await assertRefused(wiki, () => wiki.write("heron", {}, 1), /leaves the Wiki/);
});

Deno.test("the limits on claims, bytes and pages hold", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box, [{ url: "https://a.example/", quote: "茶".repeat(3990) }]);
  const sectionsFor = (count) =>
    [0, 1, 2].map((third) => ({
      heading: "A part",
      text: "Text.",
      claims: Array.from({ length: count }, (_, at) => `c${at + 1}`)
        .filter((_, at) => at % 3 === third)
        .map((claim_id) => ({ research_id: wiki.research_id, claim_id })),
    }));
  await wiki.write("small");
  await assertRefused(wiki, () => wiki.write("a", { sections: sectionsFor(25) }), /25 claims.* 24/);

  const citations = [0, 1, 2, 3].map((less) => ({
    source_id: "s1",
    quote: "茶".repeat(3990 - less),
  }));
  const entries = Array(23).fill({
    kind: "claim",
    question_id: "q1",
    statement: "Tea.",
    citations,
  });
  await wiki.call("research_record", { research_id: wiki.research_id, entries });
  await assertRefused(wiki, () => wiki.write("a", { sections: sectionsFor(24) }), /is 900,000/);

  edit(wiki.path("index.json"), (text) => {
    const index = JSON.parse(text);
    for (let at = 1; at < 5000; at++) index.pages[at] = { ...index.pages.small, page_id: `${at}` };
    return JSON.stringify(index);
  });
  await assertRefused(wiki, () => wiki.write("one-more"), /holds 5,000 pages/);
  assert.equal((await wiki.write("small", {}, 1)).revision, 2);
});

Deno.test("a lost, damaged or newer index is named and left alone", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("heron");
  const index = wiki.read("index.json");
  for (
    const [content, reason] of [
      [index.replace('"format_version": 1', '"format_version": 2'), /format version 2/],
      [index.slice(0, 200), /index\.json is not valid JSON/],
      ["[]", /index\.json is damaged/],
    ]
  ) {
    Deno.writeTextFileSync(wiki.path("index.json"), content);
    await assertRefused(wiki, () => wiki.write("wren"), reason);
  }
  Deno.removeSync(wiki.path("index.json"));
  await assertRefused(wiki, () => wiki.write("wren"), /missing, though revisions exist/);
});

Deno.test("reading creates nothing, and a folder of other files is never taken", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  assert.equal((await wiki.call("wiki_list", {})).total, 0);
  assert.equal((await wiki.call("wiki_search", { query: "heron" })).total, 0);
  assert.deepEqual(await wiki.codes(), []);
  assert.equal(checkHealth(box.context())[0].status, "absent");
  assert(!exists(wiki.root));

  box.write("data/wiki/index.md", "My own notes.");
  await assertRefused(wiki, () => wiki.write("heron"), /already holds other files/);
});

Deno.test("a page ID that objects inherit is an ID like any other", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  for (const id of ["constructor", "9", "10"]) await wiki.write(id);
  const first = await wiki.call("wiki_list", { limit: 2 });
  assert.deepEqual(first.pages.map(({ page_id }) => page_id), ["10", "9"]);
  assert.deepEqual([first.total, first.next_offset], [3, 2]);
});
