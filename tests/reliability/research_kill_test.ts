import assert from "node:assert/strict";
import { archivePages } from "../../src/pages/save.ts";
import { loadSettings } from "../../src/settings/settings.ts";
import { overMcp, QUESTION, ScriptedAgent } from "../support/agent.ts";
import { Random } from "../support/random.ts";
import { Sandbox } from "../support/sandbox.ts";
import { article, startStandIns } from "../support/standins/mod.ts";
import { FULL } from "./effort.ts";

const [RUNS, KILLS_PER_RUN] = FULL ? [10, 10] : [1, 5];
const URLS = Array.from({ length: 207 }, (_, at) => `https://site-${at}.example/`);
/** 26 fetches, 26 batches, the answer and the finish. A kill only adds calls. */
const FEWEST_CALLS = 54;
/** 6 searches, 6 batches, the screening, the answer and the finish. */
const FEWEST_SCREENING_CALLS = 15;

/**
 * A server that is killed during the chosen calls, at a random point of the time that the tool last
 * took. It is then started again, and sent the same call.
 */
class DoomedServer {
  kills = 0;
  callsCutShort = 0;
  #calls = 0;
  #durations = new Map();
  #client;

  constructor(box, random, fewestCalls, afterRestart) {
    Object.assign(this, { box, random, afterRestart, doomed: new Set() });
    while (this.doomed.size < KILLS_PER_RUN) this.doomed.add(random.integer(1, fewestCalls));
  }

  call = async (tool, args) => {
    this.#client ??= await this.box.mcp();
    const start = performance.now();
    const reply = overMcp(this.#client)(tool, args);
    if (!this.doomed.has(++this.#calls)) {
      return await reply.finally(() => this.#durations.set(tool, performance.now() - start));
    }
    const outcome = Promise.allSettled([reply]);
    const delay = this.random.next() * (this.#durations.get(tool) ?? 50);
    await new Promise((resume) => setTimeout(resume, delay));
    Deno.kill(this.#client.pid, "SIGKILL");
    this.kills++;
    const [{ status, value, reason }] = await outcome;
    await this.#client.client.close();
    this.#client = await this.box.mcp();
    await this.afterRestart(overMcp(this.#client));
    if (status === "fulfilled") return value;
    assert.match(reason.message, /Connection closed|EPIPE|Broken pipe/i);
    this.callsCutShort++;
    return await this.call(tool, args);
  };
}

async function allItems(call, research_id, section) {
  const items = [];
  for (let offset = 0; offset !== null;) {
    const page = await call("research_status", { research_id, section, offset, limit: 100 });
    items.push(...page.items);
    offset = page.next_offset;
  }
  return items;
}

async function assertIntact(call, { researchId: research_id, quotes }) {
  const claims = await allItems(call, research_id, "claims");
  const saved = new Map(claims.map(({ id, citations }) => [id, citations[0].quote]));
  for (const [id, quote] of quotes) assert.equal(saved.get(id), quote);
  assert.equal((await call("research_verify", { research_id })).status, "ok");
}

/** Every second page speaks of kites. */
async function startOnSavedPages(box) {
  const context = box.context();
  const pages = URLS.map((url, at) => ({
    url,
    title: `Page ${at}`,
    text: `Page ${at} is all about ${at % 2 ? "tides" : "kites"}, and nothing else.`,
    caveats: [],
    retrieved_at: context.now().toISOString(),
  }));
  archivePages(context, loadSettings(context).archive.directory, pages);
  const input = { brief: "Find the kites.", questions: [QUESTION], urls: URLS };
  return (await box.json(["research", "start", "--input", "-"], { input })).research_id;
}

Deno.test("two servers that record the same pages and screening settle each entry once", async () => {
  await using box = new Sandbox();
  const id = await startOnSavedPages(box);
  const calls = [overMcp(await box.mcp()), overMcp(await box.mcp())];
  const agents = calls.map((call, at) => new ScriptedAgent(call, id, `agent${at}`));
  await Promise.all(agents.map((agent) => agent.screen(["kite"])));
  const { outcome, artifacts } = await agents[0].finish("completed");
  assert.equal(outcome, "completed: 104 read, 103 screened");
  const { sources, claims } = JSON.parse(Deno.readTextFileSync(artifacts.sources));
  assert.deepEqual([sources.length, claims.length], [104, 208]);
  for (const agent of agents) await assertIntact(calls[0], agent);
});

for (let seed = 1; seed <= RUNS; seed++) {
  Deno.test(`killed ${KILLS_PER_RUN} times, a task keeps its records and resends nothing (seed ${seed})`, async () => {
    await using web = await startStandIns();
    await using box = new Sandbox(web.keyedEnv);
    web.setAnyPage((url) => ({ text: article(url) }));
    const input = { brief: "Read them all.", questions: [QUESTION], urls: URLS };
    const { research_id } = await box.json(["research", "start", "--input", "-"], { input });

    const server = new DoomedServer(
      box,
      new Random(seed),
      FEWEST_CALLS,
      (call) => assertIntact(call, agent),
    );
    const agent = new ScriptedAgent(server.call, research_id);
    await agent.readAll();
    const { artifacts } = await agent.finish("completed");

    assert.equal(server.kills, KILLS_PER_RUN);
    const { claims, operations, usage } = JSON.parse(Deno.readTextFileSync(artifacts.sources));
    assert.equal(claims.length, URLS.length);
    assert.equal(usage.fetch_calls, operations.length);
    // A request carries no operation ID, but it carries that operation's URLs and no other's.
    const operationsFor = Map.groupBy(operations, ({ urls }) => urls.join());
    for (
      const [urls, requests] of Map.groupBy(web.exa.calls, (each) => each.arguments.urls.join())
    ) {
      assert(requests.length <= operationsFor.get(urls).length, `Sent twice: ${urls}`);
    }
    const lost = operations.filter(({ status }) => status === "unknown_outcome").length;
    assert.equal(operations.length - lost, 26);
    console.log(`${server.callsCutShort} kills cut a call short, and ${lost} a read in flight`);
  });

  Deno.test(`killed ${KILLS_PER_RUN} times, a screened task records each page once (seed ${seed})`, async () => {
    await using box = new Sandbox();
    const id = await startOnSavedPages(box);
    const server = new DoomedServer(
      box,
      new Random(seed),
      FEWEST_SCREENING_CALLS,
      (call) => assertIntact(call, agent),
    );
    const agent = new ScriptedAgent(server.call, id);
    await agent.screen(["kite"]);
    const { outcome, cautions, artifacts } = await agent.finish("completed");

    assert.equal(server.kills, KILLS_PER_RUN);
    assert.deepEqual([outcome, cautions], ["completed: 104 read, 103 screened", []]);
    const { claims, bulk_exclusions } = JSON.parse(Deno.readTextFileSync(artifacts.sources));
    assert.deepEqual([claims.length, bulk_exclusions.length], [104, 1]);
  });
}
