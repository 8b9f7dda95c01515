import assert from "node:assert/strict";
import { filesUnder } from "../support/files.ts";
import { article, html, redirect } from "../support/sites.ts";
import { article as prose, startStandIns } from "../support/standins/mod.ts";
import { pageWrite } from "../support/wiki.ts";
import { counts, library } from "./support.ts";

/** A library whose links are each named after the status that a run of save gave them. */
async function checkedLibrary() {
  const it = library();
  const at = (name, route) => `${it.sites.add(route ? { [`/${name}`]: route } : {})}/${name}`;
  const newHome = at(
    "new",
    article("Spelt", `<p>${"Spelt is an old kind of wheat. ".repeat(9)}</p>`),
  );
  const urls = {
    ok: at("ok", article("Rye")),
    moved: at("moved", redirect(301, newHome)),
    dead: at("dead"),
  };
  await it.bookmark(Object.values(urls));
  await it.box.json(["save"]);
  urls.unchecked = at("unchecked");
  await it.bookmark(Object.values(urls));
  return { ...it, urls, newHome };
}

Deno.test("a checked library", async ({ step }) => {
  await using it = await checkedLibrary();
  const { box, urls, newHome } = it;

  await step(
    "a search filters by the link's status, and marks the rows that are not ok",
    async () => {
      const server = await box.mcp();
      for (const [link, url] of Object.entries(urls)) {
        const { results } = await server.call("search_bookmarks", { link });
        assert.deepEqual(results.map((row) => row.url), [url]);
      }
      const { results } = await box.json(["search"]);
      assert.deepEqual(results.map(({ link }) => link), [undefined, "moved", "dead", undefined]);
      assert.equal(results[1].moved_to, newHome);
      const { text } = await box.terminal(["find", "mark", "--link", "dead"]);
      assert.match(text, /\/dead\n {3}link: dead\n[^]*\n1 bookmark\b/);
      assert.equal(
        (await server.call("search_passages", { queries: ["a"], link: "moved" })).scope.urls,
        1,
      );
    },
  );

  await step("links counts every status, and lists the dead and the moved", async () => {
    const health = await box.json(["links"]);
    assert.deepEqual(
      Object.entries(health.counts).filter(([, count]) => count > 0),
      Object.keys(urls).map((status) => [status, 1]),
    );
    assert.deepEqual(
      health.results.map(({ url, http_status, moved_to }) => [url, http_status, moved_to]),
      [[urls.dead, 404, undefined], [urls.moved, 200, newHome]],
    );
    const { stdout } = await box.run(["links", "--link", "unchecked", "--format", "urls"]);
    assert.equal(stdout, `${urls.unchecked}\n`);
    const { text } = await box.terminal(["links"]);
    assert.match(text, /^4 links\n█+▓+x+·+\n1 ok · 1 moved · 1 dead · 1 unchecked\n/);
    assert.match(text, /dead since \d{4}-\d\d-\d\d\n +The site says that the page is not there/);
  });

  await step("read-archive takes a URL", async () => {
    const page = await box.json(["read-archive", `${urls.moved}#top`]);
    assert.deepEqual([page.url, page.title, page.text_age], [urls.moved, "Spelt", undefined]);
    assert.match(page.text, /Spelt is an old kind of wheat/);
    assert.match(await box.error(["read-archive", urls.dead]), /No text is saved for/);
  });
});

Deno.test("a link keeps its history, and its text outlives it", async () => {
  await using it = library();
  let status = 200;
  const url = `${it.sites.add({ "/a": () => html(article("Oats"), status) })}/a`;
  await it.bookmark([url]);
  await it.box.json(["save"]);
  status = 410;
  await it.box.json(["save", "--max-age", "0"]);
  const { results: [{ history }] } = await it.box.json(["links", "--url", url]);
  assert.deepEqual(history.map((one) => [one.status, one.http_status]), [["ok", 200], [
    "dead",
    410,
  ]]);
  assert.equal((await it.box.json(["read-archive", url])).title, "Oats");
});

Deno.test("a cut text and a provider's copy say so in every search and reading", async () => {
  await using web = await startStandIns();
  web.setAnyPage((url) => ({ title: url, text: prose(url) }));
  await using it = library({}, web.env);
  const { box } = it;
  const endless = article("Long", `<p>Kelp grows fast.</p>${"<br>".repeat(60_000)}<p>End.</p>`);
  const [cut, copied] = [`${it.sites.add({ "/a": endless })}/a`, "https://kites.example/"];
  await it.bookmark([cut]);
  assert.deepEqual(counts(await box.json(["save"])), { saved: 1 });
  await box.json(["fetch-web", copied, "--provider", "exa"]);
  await it.bookmark([cut, copied]);

  const server = await box.mcp();
  for (
    const [url, word, expected] of [
      [cut, "kelp", [["cut"], undefined]],
      [copied, "kites", [undefined, "provider's copy, age unknown"]],
    ]
  ) {
    const { results: [hit] } = await server.call("search_archive", { query: word });
    const { pages: [page] } = await server.call("search_passages", { queries: [word] });
    const byUrl = await server.call("read_archive", { url });
    const byHash = await server.call("read_archive", { sha256: hit.sha256 });
    for (const { caveats, text_age } of [hit, page, byUrl, byHash]) {
      assert.deepEqual([caveats, text_age], expected);
    }
  }
  assert.match((await box.terminal(["read-archive", cut])).text, /text was cut/);
  assert.match((await box.terminal(["search-archive", "kites"])).text, /copy, age unknown/);
});

Deno.test("a Wiki page says that a quote is from a provider's copy", async () => {
  await using web = await startStandIns();
  web.setAnyPage((url) => ({ text: `${prose(url)} Heron is safe.` }));
  await using it = library({ direct: { enabled: false } }, web.env);
  const { call } = await it.box.mcp();
  const questions = [{ id: "q", question: "Is it safe?" }];
  const { research_id } = await call("research_start", { brief: "Queues", questions });
  const urls = ["https://heron.example/"];
  await call("research_fetch", { research_id, operation_id: "read", question_id: "q", urls });
  const citations = [{ source_id: "s1", quote: "Heron is safe." }];
  const entries = [
    { kind: "source_review", source_id: "s1", verdict: "accepted", text: "The right page." },
    { kind: "claim", question_id: "q", statement: "It is safe.", citations },
  ];
  await call("research_record", { research_id, entries });
  await call("wiki_write", pageWrite("heron", research_id));
  assert.match((await it.box.terminal(["wiki", "get", "heron"])).text, /copy, age unknown/);
  const page = filesUnder(it.box.data).find((path) => path.endsWith("heron.md"));
  assert.match(Deno.readTextFileSync(page), /copy, age unknown/);
});
