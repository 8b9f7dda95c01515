import assert from "node:assert/strict";
import * as fc from "fast-check";
import { bookmarksOf, inventCorpus } from "../../../bench/corpus.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { libraryOf, titled } from "./support.ts";

const TITLES = [
  "How to parse JSON",
  "Parsed by hand",
  "Sparse matrices",
  "JavaScript closures",
  "Shell script basics",
  "PostgreSQL indexes",
  "Hash map internals",
  "Map of hash browns",
  "The C book",
  "Modern C++17",
  "C# in depth",
  "RFC 9110: HTTP Semantics",
  "RFC-9111 and 9110 others",
  "Release v1.0.21",
  "1 fish, 0 birds, 21 cats",
  "Why snake_case won",
  "A case of snake bite",
  "Café Übersicht",
  "Ελλάδα ΟΔΟΣ",
  "ＦＵＬＬ width",
  "数据库的索引与优化",
  "用Rust写操作系统",
  "我家的猫",
  "東京のラーメン屋",
  "한국어를 배우자",
  "Crabs 🦀 everywhere",
  "The -> operator",
  "WiFi at home",
  "Cheap GPUs",
];

const FOUND = {
  "word forms": { parsing: ["Parsed by hand", "How to parse JSON"], gpu: ["Cheap GPUs"] },
  "words in any order": { "json how": ["How to parse JSON"] },
  "parts of words, after whole words": {
    script: ["Shell script basics", "JavaScript closures"],
    sql: ["PostgreSQL indexes"],
    postg: ["PostgreSQL indexes"],
  },
  "phrases": {
    '"hash map"': ["Hash map internals"],
    "“map of hash”": ["Map of hash browns"],
    '"map hash"': [],
    '"parse matrices"': [],
    '"hash browns': ["Map of hash browns"],
  },
  "names with signs": {
    "c": ["The C book"],
    "C++": ["Modern C++17"],
    "c#": ["C# in depth"],
    "RFC-9110": ["RFC 9110: HTTP Semantics"],
    "rfc9110": ["RFC 9110: HTTP Semantics"],
    "1.0.21": ["Release v1.0.21"],
    "snake_case": ["Why snake_case won"],
    "wi-fi": ["WiFi at home"],
    "->": ["The -> operator"],
    "🦀": ["Crabs 🦀 everywhere"],
  },
  "case, accents and width": {
    "cafe UBERSICHT": ["Café Übersicht"],
    "cafe\u0301": ["Café Übersicht"],
    "ελλαδα οδος": ["Ελλάδα ΟΔΟΣ"],
    "full": ["ＦＵＬＬ width"],
    "ﾗｰﾒﾝ": ["東京のラーメン屋"],
  },
  "unspaced text": {
    "猫": ["我家的猫"],
    "库": ["数据库的索引与优化"],
    "索引": ["数据库的索引与优化"],
    "优化数据库索引": ["数据库的索引与优化"],
    "我的猫": ["我家的猫"],
    "한국어": ["한국어를 배우자"],
    "rust": ["用Rust写操作系统"],
    "系统rust": ["用Rust写操作系统"],
  },
};

Deno.test("a query finds", async (test) => {
  await using box = new Sandbox();
  const { search } = await libraryOf(box, titled(...TITLES));
  for (const [kind, cases] of Object.entries(FOUND)) {
    await test.step(kind, async () => {
      for (const [query, expected] of Object.entries(cases)) {
        const { results, corrections } = await search({ query });
        assert.deepEqual(results.map(({ title }) => title), expected, query);
        assert(!corrections && results.every((row) => !row.missing_terms), query);
      }
    });
  }
});

Deno.test("the title counts above tags, and tags above note, folder and URL", async () => {
  await using box = new Sandbox();
  const { titles } = await libraryOf(box, [
    { title: "in url", url: "https://h.test/otter" },
    { title: "otter", children: [{ title: "in folder", url: "https://h.test/1" }] },
    { title: "in note", url: "https://h.test/2", note: "an otter swims here" },
    { title: "in tags", url: "https://h.test/3", tags: [{ text: "otter" }] },
    { title: "otter in a title that goes on for quite a while", url: "https://h.test/4" },
  ]);
  const [first, second, ...rest] = await titles("otter");
  assert.match(first, /^otter in a title/);
  assert.equal(second, "in tags");
  assert.deepEqual(rest.sort(), ["in folder", "in note", "in url"]);
});

Deno.test("an exact title is first, however many rivals score higher", async () => {
  await using box = new Sandbox();
  const rivals = Array.from({ length: 200 }, (_, at) => ({
    title: "Home, home",
    url: `https://home.test/home/${at}`,
    tags: [{ text: "home" }],
  }));
  const odd = ['Say "to" be', "???", "Home!", "Home"];
  const { titles } = await libraryOf(box, [...rivals, ...titled(...odd)]);
  for (const title of odd) assert.equal((await titles(title))[0], title);
  assert.deepEqual((await titles("home")).slice(0, 2), ["Home", "Home!"]);
});

Deno.test("a percent-encoded URL is found by what the address bar shows", async () => {
  await using box = new Sandbox();
  const url = `https://h.test/wiki/${encodeURIComponent("围棋")}?bad=%E5%`;
  const { titles } = await libraryOf(box, [{ title: "Go", url }]);
  assert.deepEqual(await titles("围棋"), ["Go"]);
});

Deno.test("partial matches come only when nothing has every term, and say what they lack", async () => {
  await using box = new Sandbox();
  const { search } = await libraryOf(box, titled(...TITLES));
  const lacking = async (query) =>
    (await search({ query })).results.map((row) => [row.title, row.missing_terms]);
  assert.deepEqual(await lacking("hash internals"), [["Hash map internals", undefined]]);
  assert.deepEqual(await lacking("hash internals zebra"), [
    ["Hash map internals", ["zebra"]],
    ["Map of hash browns", ["internals", "zebra"]],
  ]);
  assert.deepEqual(await lacking("数据库备份"), [["数据库的索引与优化", ["备份"]]]);
  assert.deepEqual((await lacking("RFC-9999"))[0][1], ["rfc-9999"]);
});

Deno.test("a word that matches nothing is corrected, and the result says so", async () => {
  await using box = new Sandbox();
  const { search } = await libraryOf(box, titled(...TITLES));
  const slips = ["clsoures", "colsures", "lcosures", "xlosures", "xclosures", "closhurez"];
  for (const typed of slips) {
    const { corrections, results } = await search({ query: `javascript ${typed}` });
    assert.deepEqual(corrections, [{ typed, tried: ["closures"] }]);
    assert.deepEqual(results.map((row) => [row.title, row.missing_terms]), [
      ["JavaScript closures", undefined],
    ]);
  }
  assert.equal((await search({ query: "9112" })).total, 0, "a number is never a typing slip");
});

Deno.test("a slip in another form of a word is corrected too", async () => {
  await using box = new Sandbox();
  const { search } = await libraryOf(box, titled("Feeding a starter", "Feeding a cat"));
  const { corrections, total } = await search({ query: "feeding startrs" });
  assert.deepEqual([corrections, total], [[{ typed: "startrs", tried: ["starter"] }], 1]);
});

Deno.test("a page filed many times leaves room for the others, and loses no bookmark", async () => {
  await using box = new Sandbox();
  const copies = Array.from({ length: 60 }, (_, at) => ({
    title: "Otters",
    url: `https://h.test/same?utm_source=${at}`,
  }));
  const others = titled(...Array.from({ length: 30 }, (_, at) => `All about otters, part ${at}`));
  const { search } = await libraryOf(box, [...copies, ...others]);
  const { total, results } = await search({ query: "otters" });
  assert.equal(total, 90);
  assert.equal(results[0].title, "Otters");
  assert.equal(results.filter(({ title }) => title === "Otters").length, 1);
});

Deno.test("pages of a ranking join up without a gap or a repeat", async () => {
  await using box = new Sandbox();
  const { search } = await libraryOf(box, inventCorpus(1500));
  const whole = await search({ query: "guide", limit: 1000 });
  assert(whole.total > 60);
  assert.equal(new Set(whole.results.map(({ item_id }) => item_id)).size, whole.total);
  const paged = [];
  for (let offset = 0; offset !== null;) {
    const page = await search({ query: "guide", offset, limit: 25 }, { pageBytes: 5000 });
    paged.push(...page.results);
    offset = page.next_offset;
  }
  assert.deepEqual(paged, whole.results);
});

Deno.test("every title of a corpus finds itself first", async () => {
  await using box = new Sandbox();
  const corpus = inventCorpus(400, { seed: 3 });
  const { titles } = await libraryOf(box, corpus);
  for (const { title } of bookmarksOf(corpus)) assert.equal((await titles(title))[0], title);
});

Deno.test("no query is a syntax error", async () => {
  await using box = new Sandbox();
  const { search } = await libraryOf(box, titled(...TITLES));
  const traps = [
    ..."\"'“”*?[]()^$\\/+-#:.%_= \n\x1f\u0301\ud800ﬃ猫🦀𐐀",
    ...[
      "AND",
      " OR ",
      " -",
      "site:",
      "tag:",
      "folder:",
      "http://",
      "%E5",
      "น้ำ",
      "shu",
      "ة",
      "ü",
      "NEAR(",
      "c++",
      "hash",
      "pars",
      "数据",
      "__proto__",
      "constructor",
      "𐐨𐐩𐐪𐐫",
    ],
  ];
  const piece = fc.oneof(fc.constantFrom(...traps), fc.string({ unit: "binary", maxLength: 3 }));
  const queries = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(""))
    .filter((query) => query.trim() !== "" && !query.includes("\0"));
  const answers = async (query) => {
    const { total, results } = await search({ query, limit: 100 });
    assert.equal(results.length, total);
  };
  await fc.assert(fc.asyncProperty(queries, answers), { seed: 1, numRuns: 1000 });
  for (const unit of ["a", "hash ", "a-", "数据", '"', "x1", "ﷺ", "ab cd-"]) {
    await answers(unit.repeat(2048).slice(0, 2048));
    await answers(`"${unit.repeat(2046).slice(0, 2046)}"`);
  }
});
