import assert from "node:assert/strict";
import { checkHealth } from "../../src/pages/health.ts";
import { readPageLog } from "../../src/pages/store/page_log.ts";
import { library } from "../finding/support.ts";
import { Random } from "../support/random.ts";
import { article, html } from "../support/sites.ts";
import { FULL } from "./effort.ts";

const KILLS = FULL ? 100 : 3;
const HOSTS = 10;
const PAGES_A_HOST = 4;

Deno.test("a save killed at any moment keeps every page that it has counted as saved", async () => {
  await using it = library();
  const random = new Random(1);
  const page = ({ url }) => html(article(url, `<p>${`The loaf at ${url} rises. `.repeat(20)}</p>`));
  const origins = Array.from({ length: HOSTS }, () => it.sites.add({ "*": page }));
  const logged = () => readPageLog(it.box.path("data/knowledge")).map(({ url }) => url);
  const pagesOf = (round) =>
    origins.flatMap((origin) =>
      Array.from({ length: PAGES_A_HOST }, (_, at) => `${origin}/${round}/${at}`)
    );
  const urls = [];

  for (let round = 0; round < KILLS; round++) {
    const before = logged();
    // Every run has work left when it is killed, and takes up what the last one did not finish.
    if (urls.length - before.length < HOSTS * PAGES_A_HOST) {
      urls.push(...pagesOf(round));
      await it.bookmark(urls);
    }
    const server = await it.box.mcp();
    let acknowledged = 0, timer;
    const onprogress = ({ message }) => {
      acknowledged = Number(/(\d+) saved/.exec(message)?.[1] ?? acknowledged);
      if (acknowledged === 0) return;
      timer ??= setTimeout(() => Deno.kill(server.pid, "SIGKILL"), random.integer(0, 1200));
    };
    await assert.rejects(async () => {
      while (true) await server.call("save_pages", {}, { onprogress });
    }, /closed|not connected/i);

    const after = logged();
    assert(after.length >= before.length + acknowledged, `round ${round}`);
    assert.deepEqual(after.slice(0, before.length), before);
    assert.deepEqual(checkHealth(it.context).filter(({ status }) => status !== "ok"), []);
  }

  const kept = logged().length;
  const { already_saved, saved } = await it.box.json(["save"]);
  assert.deepEqual([already_saved, saved], [kept, urls.length - kept]);
  assert.deepEqual(logged().sort(), urls.sort());
  assert.equal((await it.box.json(["passages", "loaf"])).total, urls.length);
  assert.equal((await it.box.json(["links"])).counts.ok, urls.length);
});
