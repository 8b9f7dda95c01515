import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { article } from "../support/sites.ts";
import { article as prose, startStandIns } from "../support/standins/mod.ts";
import { taskWith } from "../support/wiki.ts";
import { library } from "./support.ts";

/** The files of the data folder that hold a word. */
function filesWith({ data }, word) {
  return readdirSync(data, { recursive: true }).filter((name) =>
    Deno.statSync(`${data}/${name}`).isFile &&
    Buffer.from(Deno.readFileSync(`${data}/${name}`)).includes(word)
  );
}

Deno.test("forget counts first, then deletes every trace of a page's text, and of no other", async () => {
  await using web = await startStandIns();
  web.setAnyPage((url) => ({ text: `${prose(url)} ${url.includes("diary") ? "quokka" : "tern"}` }));
  await using it = library({}, web.env);
  const { box } = it;
  const words = Array.from({ length: 20_000 }, (_, at) => `w${at}`).join(" ");
  const body = `<p>The quokka sleeps by day. ${words}</p>`;
  const [direct, other] = [article("A quokka", body), article("Rye")]
    .map((page) => `${it.sites.add({ "/a": page })}/a`);
  const [copied, neighbour] = ["https://diary.example/", "https://birds.example/"];
  await box.json(["fetch-web", copied, neighbour, "--provider", "exa"]);
  await it.bookmark([other, neighbour, ...[direct, copied].map((url) => ({ url, folder: "Own" }))]);
  await box.json(["save"]);
  const found = async (word) => (await box.json(["search-archive", word])).results;

  assert.match(await box.error(["forget", "--yes"]), /Say which pages/);
  const counted = await box.run(["forget", "--folder", "Own"]);
  assert.deepEqual(JSON.parse(counted.stdout), { deleted: false, pages: 2, texts: 2 });
  assert.deepEqual([counted.code, (await found("quokka")).length], [1, 2]);

  const { pages, freed_bytes } = await box.json(["forget", "--folder", "Own", "--yes"]);
  assert.equal(pages, 2);
  assert(freed_bytes > 2 * body.length, "The index must give back its room too.");
  assert.deepEqual(filesWith(box, "quokka"), []);
  assert.deepEqual(
    (await found("tern")).map(({ url, text_age }) => [url, text_age]),
    [[neighbour, "provider's copy, age unknown"]],
  );
  assert.equal((await box.json(["read-archive", other])).title, "Rye");
  const { stores } = await box.json(["doctor"]);
  assert.deepEqual(stores.filter(({ status }) => status === "problem"), []);

  assert.equal((await box.json(["forget", "--url", other, "--yes"])).pages, 1);
  assert.equal((await box.json(["forget", "--all", "--yes"])).pages, 1);
  assert.deepEqual(readdirSync(box.path("data/knowledge/pages")), []);
});

Deno.test("a task keeps its evidence, and forget says so", async () => {
  await using web = await startStandIns();
  web.setAnyPage((url) => ({ text: prose(url) }));
  await using it = library({ direct: { enabled: false } }, web.env);
  const server = await it.box.mcp();
  const research_id = await taskWith((tool, input) => server.call(tool, input));
  const { results: [{ url }] } = await server.call("search_archive", { query: "heron" });
  await server.call("fetch_web", { urls: [url] });
  const { pages, kept_by_tasks } = await it.box.json(["forget", "--url", url, "--yes"]);
  assert.deepEqual([pages, kept_by_tasks], [1, 1]);
  assert.equal((await server.call("research_verify", { research_id })).status, "ok");
});
