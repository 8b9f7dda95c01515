import assert from "node:assert/strict";
import { SAMPLES, sampleTest } from "../../support/program.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { libraryOf, titled } from "./support.ts";

/** Each title, with queries that must put it first as a full match. */
const TYPED_AS = {
  "Testing Vue.js apps": ["vuejs", "vue js", "vue-js apps"],
  "A state-of-the-art e-bike": ["stateoftheart", "ebike", "ebikes"],
  "Regex cheat sheets": ["cheatsheet", "regex cheatsheets"],
  "Open Street Map tiles": ["openstreetmap"],
  "Why NextJS": ["next js", "next.js", "js why"],
  "You can’t park here": ["cant park", "can't"],
  "Icons for SwiftUI": ["ui"],
  "Reading XMLHttpRequest logs": ["xml http request", '"xmlhttprequest"'],
  "網路與軟體開發": ["软体开发", '"网路与软体"', "ruanti", "kaifa", "rtkf"],
  "银行的历史": ["銀行", "歷史", "yinhang", "yin hang lishi"],
  "カメラの選び方": ["かめら", '"かめらの"'],
  "うさぎと暮らす": ["ウサギ"],
  "สูตรน้ำพริกกะปิ": ["น้ำพริก", "กะปิสูตร"],
  "مكتبة المدينة": ["مكتبه", "مدینه", "مکتبة"],
  "Brücken über den Fluß": ["bruecken", "brucken", "ueber fluss"],
  "Ferien in Duesseldorf": ["Düsseldorf"],
  "Ein altes Buch": ["Bücher"],
  "Новый рецепт пирога": ["пироги", "новые рецепты"],
};

Deno.test("a title is found however its words are typed", async () => {
  await using box = new Sandbox();
  const rivals = ["Views", "Cart park", "Pot luck", "น้ำตาลทราย"];
  const { search } = await libraryOf(box, titled(...rivals, ...Object.keys(TYPED_AS)));
  for (const [title, queries] of Object.entries(TYPED_AS)) {
    for (const query of queries) {
      const { results: [first], corrections } = await search({ query });
      assert.deepEqual([first?.title, first?.missing_terms, corrections], [
        title,
        undefined,
        undefined,
      ], query);
    }
  }
  const { targets } = await search({ targets: ["软体", "かめら", "vuejs", "مكتبه", "軟體"] });
  assert.deepEqual(targets.map(({ total }) => total), [0, 0, 0, 0, 1], "targets stay literal");
});

Deno.test("a word such as `to` does not by itself make a bookmark a partial match", async () => {
  await using box = new Sandbox();
  const { search } = await libraryOf(box, titled("Back to basics", "Travel light", "Of mice"));
  const titlesFor = async (query) => (await search({ query })).results.map(({ title }) => title);
  assert.deepEqual(await titlesFor("cheaper ways to travel"), ["Travel light"]);
  assert.deepEqual((await titlesFor("to of")).sort(), ["Back to basics", "Of mice"]);
});

Deno.test("a pasted URL finds its page first, in whatever form it was filed", async () => {
  await using box = new Sandbox();
  const filed = {
    "https://www.otter.example/holts/?b=2&a=1&utm_medium=x": "http://otter.example/holts?a=1&b=2",
    "https://www.youtube.com/watch?v=Zz9": "https://youtu.be/Zz9?si=shared",
    "https://otter.example/河狸#diet": "https://m.otter.example/%E6%B2%B3%E7%8B%B8",
  };
  const rival = { title: "otter.example/holts?a=1&b=2", url: "https://otter.example/holts/all" };
  const pages = Object.values(filed).map((url) => ({ title: "A page", url }));
  const { search } = await libraryOf(box, [rival, ...pages]);
  for (const [query, url] of Object.entries(filed)) {
    const [first] = (await search({ query })).results;
    assert.deepEqual([first.url, first.missing_terms], [url, undefined]);
  }
});

Deno.test("a few full matches are followed by the close ones, which say what they lack", async () => {
  await using box = new Sandbox();
  const { search } = await libraryOf(
    box,
    titled("Receive mail", "How to recieve mail", "Brown river otters", "River otters", "Otters"),
  );
  const found = async (args) =>
    (await search(args)).results.map((row) => [row.title, row.missing_terms]);
  assert.deepEqual(await found({ query: "recieve" }), [
    ["How to recieve mail", undefined],
    ["Receive mail", ["recieve"]],
  ]);
  const query = "otters brown river";
  assert.deepEqual(await found({ query, offset: 1 }), [["River otters", ["brown"]]]);
  const { total, full_matches, next_offset } = await search({ query, limit: 1 });
  assert.deepEqual([total, full_matches, next_offset], [2, 1, 1]);
});

Deno.test("operators narrow a query, and the result says how it was understood", async () => {
  await using box = new Sandbox();
  const page = (title, host, ...tags) => ({
    title,
    url: `https://${host}/${title.length}`,
    tags: tags.map((text) => ({ text })),
  });
  const { search, titles } = await libraryOf(box, [
    page("Java islands", "travel.example", "Trip"),
    { title: "Day job", children: [page("Java streams", "docs.code.example", "work")] },
    page("C# streams", "code.example", "work", "to read"),
    page("The #include guard", "code.example"),
    page("Use rm -rf", "shell.example"),
    page("To be OR not", "plays.example"),
    page("咖啡 Java", "travel.example"),
  ]);
  const cases = {
    "java -island -咖啡": ["Java streams"],
    'streams -"java streams"': ["C# streams"],
    "streams -jav": ["C# streams", "Java streams"],
    "java site:code.example": ["Java streams"],
    "java -site:https://www.travel.example/": ["Java streams"],
    "site:shell.example OR site:plays.example": ["To be OR not", "Use rm -rf"],
    "site:code.example/10": ["C# streams"],
    "site:https://code.example/1": [],
    "java site：code.example": ["Java streams"],
    "java AND streams": ["Java streams"],
    "#trip": ["Java islands"],
    "java -#work -tag:trip": ["咖啡 Java"],
    'tag:"to read"': ["C# streams"],
    'folder:"day job"': ["Java streams"],
    'streams -folder:"Day job"': ["C# streams"],
    "java folder:nowhere": [],
    "islands OR 咖啡 java": ["Java islands", "咖啡 Java"],
    "c# OR guard": ["C# streams", "The #include guard"],
    "#include": ["The #include guard"],
    'rm "-rf"': ["Use rm -rf"],
    "Use rm -rf": ["Use rm -rf"],
    "use -rf": [],
    'be "OR"': ["To be OR not"],
    "be OR": ["To be OR not"],
  };
  for (const [query, expected] of Object.entries(cases)) {
    assert.deepEqual((await titles(query)).sort(), expected, query);
  }
  assert.deepEqual((await search({ query: 'a OR "b c" -d #work site:e.test' })).understood, [
    { field: "text", any_of: ["a", '"b c"'] },
    { field: "text", any_of: ["d"], excluded: true },
    { field: "tag", any_of: ["work"] },
    { field: "site", any_of: ["e.test"] },
  ]);
  assert.equal((await search({ query: "c# --force -1 #2" })).understood, undefined);
});

sampleTest("the reported queries and duplicates give what is expected of them", async () => {
  await using box = new Sandbox();
  const { call } = await box.mcp();
  const expected = JSON.parse(Deno.readTextFileSync(`${SAMPLES}/reported/expected.json`));
  const samples = Object.entries(expected).filter(([name]) => /^(find|duplicates)-/.test(name));
  assert(samples.length >= 15);
  for (const [source_id, { queries = [], duplicates }] of samples) {
    await call("sync_package", { package_path: `${SAMPLES}/reported/${source_id}`, source_id });
    for (const { query, url, place, total } of queries) {
      const found = await call("search_bookmarks", { source_id, query });
      // Two titles hold both words of this query, so either may be first.
      const isFirst = place === "first" && query !== "ข้าวเหนียววิธี";
      const rows = found.results.slice(0, isFirst ? 1 : undefined);
      assert(rows.some((row) => row.url === url && !row.missing_terms), query);
      if (total !== undefined) assert.equal(found.total, total, query);
    }
    if (!duplicates) continue;
    const { groups } = await call("find_duplicates", { source_id });
    const urls = groups.map(({ bookmarks }) => bookmarks.map(({ url }) => url));
    assert.deepEqual(urls.sort(), duplicates.sort());
  }
});

Deno.test("a slip inside a hyphenated word is corrected", async () => {
  await using box = new Sandbox();
  const { search } = await libraryOf(box, titled("Self-driving boats", "Boats"));
  const { results, corrections } = await search({ query: "self-drivng boats" });
  assert.deepEqual(results.map(({ title }) => title), ["Self-driving boats"]);
  assert.deepEqual(corrections, [{ typed: "drivng", tried: ["driving"] }]);
});

Deno.test("of the many readings of a syllable, the commonest in the library are kept", async () => {
  await using box = new Sandbox();
  const rare = "世事什仕似使侍势匙十史嗜噬士失始实室尸屎峙市师式弑恃拭拾施时是柿氏湿狮矢石示" +
    "舐莳虱蚀螫视誓识试诗谥豉轼适逝释铈食饰";
  const { titles } = await libraryOf(box, titled(...rare, "驾驶", "行驶"));
  const found = await titles({ query: "shi", limit: 100 });
  assert.equal(found.length, 51);
  assert(found.includes("驾驶") && found.includes("行驶"));
});
