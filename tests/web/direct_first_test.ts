import assert from "node:assert/strict";
import { linksOf } from "../../src/pages/store/links.ts";
import { QUESTION } from "../support/agent.ts";
import { article } from "../support/sites.ts";
import { article as prose, startStandIns } from "../support/standins/mod.ts";
import { reading } from "./direct/support.ts";

const LONG = article("Rye", `<p>${prose("rye")}</p>`.repeat(5));

Deno.test("fetch-web reads the site itself, saves all of the text, and shows what was asked for", async () => {
  await using web = await startStandIns();
  await using it = reading({}, web.env);
  const [url, gone] = [`${it.sites.add({ "/rye": LONG })}/rye`, `${it.sites.add({})}/gone`];
  const { pages, usage } = await it.box.json(["fetch-web", url, gone, "--max-characters", "100"]);
  const [{ provider, text, next_offset, text_age, total_characters, sha256 }, dead] = pages;
  assert.deepEqual([provider, text.length, next_offset, text_age], ["direct", 100, 100, undefined]);
  assert.equal((await it.box.json(["read-archive", sha256])).text.length, total_characters);
  assert.deepEqual([dead.extraction_status, linksOf(it.context, [gone])[0].status], [
    "not_found",
    "dead",
  ]);

  const named = await it.box.run(["fetch-web", url, "--provider", "exa"]);
  assert.equal(JSON.parse(named.stdout).pages[0].extraction_status, "withheld");
  assert.deepEqual(it.sites.visits.map(({ path }) => path).sort(), ["/gone", "/rye"]);
  assert.deepEqual([usage.tool_calls, web.all.flatMap(({ calls }) => calls)], [0, []]);
});

Deno.test("a host in allow_hosts is named to no provider, also while direct reading is off", async () => {
  await using web = await startStandIns();
  const direct = { enabled: false, allow_hosts: ["club.example", "10.0.0.0/8"] };
  await using it = reading({ direct }, web.env);
  await it.box.run(["fetch-web", "https://wiki.club.example/plans"]);
  await it.box.run(["search-web", "minutes of club.example", "--provider", "exa"]);
  assert.deepEqual(web.all.flatMap(({ calls }) => calls), []);
  await it.box.run(["search-web", "what is new in version 10.2", "--provider", "exa"]);
  assert.equal(web.exa.calls.length, 1);
});

Deno.test("a task reads the site itself for free, unless it names its providers", async () => {
  await using web = await startStandIns();
  await using it = reading({}, web.env);
  const urls = [`${it.sites.add({ "/rye": LONG })}/rye`, `${it.sites.add({})}/gone`];
  const { call, attempt } = await it.box.mcp();
  const start = (more) =>
    call("research_start", { brief: "Rye", questions: [QUESTION], urls, ...more });
  const fetch = async ({ research_id }, which) =>
    (await attempt("research_fetch", {
      research_id,
      operation_id: "a",
      question_id: "q1",
      ...which,
    })).result;

  const task = await start({ budget: { max_fetch_calls: 0 } });
  const { sources, usage } = await fetch(task, { next: 8, max_characters: 100 });
  const { provider, text, total_characters } = sources.find(({ url }) => url === urls[0]);
  assert.deepEqual([provider, text.length, usage.fetch_calls], ["direct", 100, 0]);
  assert(total_characters > 5 * prose("rye").length * 0.9);
  const { research_id } = task;
  const entry = { kind: "unreachable", text: "Gone." };
  assert.equal((await call("research_record", { research_id, entry })).recorded.settled, 1);
  assert.equal((await call("research_verify", { research_id })).status, "ok");

  const named = await fetch(await start({ providers: ["exa"] }), { urls: [urls[0]] });
  assert.equal(named.sources[0].extraction_status, "withheld");
  assert.deepEqual(it.sites.visits.map(({ path }) => path).sort(), ["/gone", "/rye"]);
  assert.deepEqual(web.all.flatMap(({ calls }) => calls), []);
});
