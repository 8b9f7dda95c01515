import assert from "node:assert/strict";
import { createStyle } from "../../src/cli/terminal/style.ts";
import { withPageIndex } from "../../src/pages/index/open.ts";
import { spanIn } from "../../src/pages/search/passage_id.ts";
import { matchingPassages, screenTexts } from "../../src/pages/search/passages.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { searchPassagesTool } from "../../src/tools/passages.ts";
import { Sandbox } from "../support/sandbox.ts";
import { dropIndex, filler, savePages, urlOf } from "./support.ts";

const PAGES = {
  kites:
    "🪁 Intro.\n\n## Flying\nBox kites need steady winds.\n\n## Storing\nFold the sail. C++ too.",
  bees:
    "Bees dislike wind.\n\n## Hives\nA box makes a hive. The sparse comb. 数据库的索引需要优化。",
  ferns: { text: "Ferns like a steady shade and need no box. 数据在仓库里。", caveats: ["cut"] },
};

const namesIn = ({ pages }) => pages.map(({ url }) => url.split("/").at(-1));
const fileOf = (box, { sha256 }) => box.path(`data/knowledge/pages/${sha256}.md`);

function bookmark(box, folders) {
  const lists = Object.entries(folders).map(([name, urls]) =>
    `<DT><H3>${name}</H3><DL>${urls.map((url) => `<DT><A HREF="${url}">Link</A>`).join("")}</DL>`
  );
  const html = `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>${lists.join("")}</DL>`;
  return box.json(["sync", box.write("bookmarks.html", html)]);
}

Deno.test("a page matches if one passage holds all the words of any query, in any form", async () => {
  await using box = new Sandbox();
  savePages(box, PAGES);
  const context = box.context();
  const search = (...queries) => callTool(searchPassagesTool, { queries }, context);
  const cases = [
    [["WIND"], ["bees", "kites"]],
    [["wind box"], ["kites"]],
    [["needed kite"], ["kites"]],
    [["intro flying"], []],
    [["parse"], []],
    [["hive", "shade"], ["bees", "ferns"]],
    [["need steady"], ["ferns", "kites"]],
    [['"need steady" box'], ["kites"]],
    [['"needs steady"'], []],
    [["c++"], ["kites"]],
    [["c"], []],
    [["数据库"], ["bees"]],
    [["索引优化"], ["bees"]],
    [["數據庫 優化"], ["bees"]],
    [['"數據庫"'], []],
    [["库"], ["bees", "ferns"]],
    [['box NEAR( * "'], []],
    [["hive OR shade"], ["bees", "ferns"]],
    [['box comb OR "steady winds"'], ["bees", "kites"]],
    [["hive or shade"], []],
    [["OR hive OR"], []],
  ];
  for (const [queries, names] of cases) {
    assert.deepEqual(namesIn(await search(...queries)).sort(), names, queries.join());
  }
  await assert.rejects(search("box", "?!"), /"\?!" holds no word/);
});

Deno.test("passages and find agree on words that are joined, apart or in another language", async () => {
  await using box = new Sandbox();
  const pages = {
    apart: "A cheat sheet for Node.js, Wi-Fi and Open Street Map. Don't skip RFC 9110.",
    joined: "A cheatsheet for nodejs, WiFi and OpenStreetMap. Dont skip rfc9110.",
    german: "Ein Buch aus München.",
    arabic: "ذهبت إلى المدرسة مع كتاب",
    status: "The status of a blu-ray.",
  };
  savePages(box, pages);
  const urls = Object.keys(pages).map(urlOf);
  await bookmark(box, { All: urls });
  const server = await box.mcp();
  const spacings = "cheatsheet,cheat sheets,nodejs,node.js,node js,wifi,wi-fi,dont,don't," +
    "rfc9110,rfc 9110,openstreetmap,open street map";
  const cases = [
    ...spacings.split(",").map((query) => [query, ["apart", "joined"]]),
    ["Bücher", ["german"]],
    ["muenchen", ["german"]],
    ["مدرسه", ["arabic"]],
    ["الكتاب", ["arabic"]],
    ["statues", []],
    ["blue", []],
  ];
  for (const [query, names] of cases) {
    const said = await server.call("search_passages", { queries: [query] });
    assert.deepEqual(namesIn(said).sort(), names, `passages ${query}`);
    const { results } = await server.call("search_bookmarks", { query, in: "text" });
    assert.deepEqual(namesIn({ pages: results }).sort(), names, `find ${query}`);
  }
});

Deno.test("the scope counts distinct pages, and follows filters, syncs and saves", async () => {
  await using box = new Sandbox();
  savePages(box, { ...PAGES, unmarked: "A box that nobody bookmarked." });
  const outdoors = [`${urlOf("kites")}#top`, urlOf("kites"), urlOf("moths"), "javascript:go()"];
  await bookmark(box, { Outdoors: outdoors, Garden: ["bees", "ferns"].map(urlOf) });
  const server = await box.mcp();
  const search = (args) => server.call("search_passages", { queries: ["box"], ...args });

  const all = await search({ limit: 2 });
  assert.deepEqual(all.scope, { urls: 4, searched: 3, truncated: 1, unsaved: 1 });
  const rest = await search({ offset: all.next_offset });
  assert.deepEqual([all.total, rest.next_offset], [3, null]);
  assert.deepEqual([...namesIn(all), ...namesIn(rest)].sort(), ["bees", "ferns", "kites#top"]);
  assert.deepEqual(all.pages[0].caveats, ["cut"]);

  const before = await search({ folder_id: "Outdoors" });
  assert.deepEqual(before.scope, { urls: 2, searched: 1, truncated: 0, unsaved: 1 });
  const retrieved_at = "2026-04-01T00:00:00.000Z";
  savePages(box, { moths: "A light box.", kites: { text: "Sold out.", retrieved_at } });
  const after = await search({ folder_id: "Outdoors" });
  assert.deepEqual([after.scope.searched, namesIn(after)], [2, ["moths"]]);
  await bookmark(box, { Outdoors: [urlOf("unmarked")] });
  assert.deepEqual(namesIn(await search({ folder_id: "Outdoors" })), ["unmarked"]);
});

Deno.test("a task's scope is its URLs, in text from the archive or from its evidence", async () => {
  await using box = new Sandbox();
  savePages(box, PAGES);
  const server = await box.mcp();
  const { research_id } = await server.call("research_start", {
    brief: "Boxes",
    questions: [{ id: "q", question: "What is a box for?" }],
    urls: ["kites", "moths", "owls"].map(urlOf),
  });
  for (const name of ["moths", "kites"]) {
    await server.call("research_import_evidence", {
      research_id,
      question_id: "q",
      operation_id: name,
      url: urlOf(name),
      text: `A light box for ${name}.`,
      provenance: { kind: "page" },
    });
  }
  const found = await server.call("search_passages", { queries: ["box"], research_id });
  assert.deepEqual(found.scope, { urls: 3, searched: 2, truncated: 0, unsaved: 1 });
  assert.deepEqual(found.pages.map(({ caveats, passages }) => [caveats, passages[0].text]), [
    [["supplied_by_agent"], "A light box for moths."],
    [undefined, "## Flying\nBox kites need steady winds."],
  ]);
  const { result } = await server
    .attempt("search_passages", { queries: ["box"], research_id, site: "pages.example" });
  assert.match(result.error, /cannot be combined with filters/);
});

Deno.test("a passage's ID names its exact span, also after a new save and a rebuilt index", async () => {
  await using box = new Sandbox();
  const [kites, bees] = savePages(box, PAGES);
  const [{ passages: [passage] }] = (await box.json(["passages", "sail"])).pages;
  const text = "## Storing\nFold the sail. C++ too.";
  assert.deepEqual(passage, { id: `${kites.sha256.slice(0, 10)}:50-84`, heading: "Storing", text });
  assert.equal((await box.json(["read-archive", kites.sha256, "--offset", "50"])).text, text);

  savePages(box, { kites: { text: "Kites have moved.", retrieved_at: "2026-09-01T00:00:00Z" } });
  dropIndex(box);
  assert.equal((await box.json(["passages", "sail"])).total, 0);
  const { sha256, text: body } = await box.json(["read-archive", kites.sha256]);
  assert.deepEqual(spanIn({ sha256, body }, passage.id), { start: 51, end: 85 });
  assert.equal(body.slice(51, 85), text);
  for (const id of [passage.id.replace("84", "85"), "0000000000:1-2", "s1"]) {
    assert.equal(spanIn({ sha256, body }, id), undefined, id);
  }
  assert.equal(spanIn({ sha256: bees.sha256, body: filler(500) }, passage.id), undefined);
});

Deno.test("a damaged or missing text is left out and counted", async () => {
  await using box = new Sandbox();
  const [kites, bees] = savePages(box, PAGES);
  Deno.writeTextFileSync(fileOf(box, kites), "A forged box");
  Deno.removeSync(fileOf(box, bees));
  const found = await box.json(["passages", "steady"]);
  assert.deepEqual([found.total, namesIn(found)], [1, ["ferns"]]);
  assert.deepEqual(found.scope, { urls: 3, searched: 1, truncated: 1, unsaved: 2, damaged: 2 });
});

Deno.test("long results are paged for an agent, and an unbroken text is shown in part", async () => {
  await using box = new Sandbox();
  const long = (name) => `${name}\n\n${`Kites. ${filler(1100)}\n\n`.repeat(20)}`;
  savePages(box, { a: long("a"), b: long("b"), c: long("c") });
  savePages(box, { blob: `${"ab-".repeat(9000)}needle${"-ab".repeat(9000)}` });
  const server = await box.mcp();
  const many = await server.call("search_passages", { queries: ["kite"], per_page: 10 });
  assert.deepEqual([many.pages.length, many.next_offset, many.pages[0].hits], [2, 2, 20]);
  const { pages: [blob] } = await server.call("search_passages", { queries: ["needle"] });
  assert.match(blob.passages[0].text, /^[ab-]{500}needle[ab-]{1494}$/);
});

Deno.test("passages marks the words, and says what it could not search", async () => {
  await using box = new Sandbox();
  savePages(box, { kites: `## Flying\n${filler(600)}[Box](https://x.example/) kites\x1b[2J fly.` });
  await bookmark(box, { All: ["kites", "moths"].map(urlOf) });
  const { text } = await box.terminal(["passages", "kite", "box"], { env: { NO_COLOR: "" } });
  const { mark } = createStyle(true, 100);
  for (const part of [mark("Box"), mark("kites"), "Flying"]) assert(text.includes(part), text);
  assert(!text.includes("\x1b[2J") && !text.includes("x.example"), text);
  assert.match(text, /Found in 1 of 1 saved page.*Not searched: 1 page without saved text/s);
});

Deno.test("texts are screened by the same rule, and one that cannot be read is no miss", async () => {
  await using box = new Sandbox();
  const [kites, bees, ferns] = savePages(box, PAGES);
  Deno.writeTextFileSync(fileOf(box, ferns), "Forged");
  const unknown = "0".repeat(64);
  await withPageIndex(box.context(), (index) => {
    const hashes = [kites.sha256, bees.sha256, ferns.sha256, unknown];
    assert.deepEqual(screenTexts(index, hashes, ["wind box"]), {
      matching: [kites.sha256],
      notMatching: [bees.sha256],
      unsearched: [ferns.sha256, unknown],
    });
    const headings = (hash) =>
      matchingPassages(index, hash, ["sails", "winds"])?.map(({ heading }) => heading).sort();
    assert.deepEqual(hashes.map(headings), [["Flying", "Storing"], [null], undefined, undefined]);
  });
});
