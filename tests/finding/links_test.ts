import assert from "node:assert/strict";
import { article, redirect } from "../support/sites.ts";
import { library } from "./support.ts";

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
      assert.match(text, /\/dead\n {3}link: dead\n[^]*\n1 bookmark\n/);
      assert.equal(
        (await server.call("search_passages", { queries: ["a"], link: "moved" })).scope.urls,
        1,
      );
    },
  );
});
