import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { hashJson } from "../../src/base/hash.ts";
import { holdsPrivateUrl, urlKind } from "../../src/base/url_privacy.ts";
import { openTask } from "../../src/research/task/locate.ts";
import { workbench } from "../research/workbench.ts";
import { KITES } from "./support.ts";
import { NEVER_SEND, PRIVATE, sample, SECRET, WRAPPERS } from "./wrapped_urls.ts";

Deno.test("a wrapper is as private as the URL inside it, and a public one stays public", async () => {
  const open = [KITES, "https://medium.example/@kim/a?utm_source=x", "https://bücher.example/蕨"];
  for (const [kind, urls] of [["private", PRIVATE], ["sensitive", SECRET], ["web", open]]) {
    for (const url of await sample(urls, 1000)) {
      assert.equal(urlKind(url, NEVER_SEND), kind, url);
      assert.equal(holdsPrivateUrl(`what is at ${url}, please`, NEVER_SEND), kind !== "web", url);
    }
  }
});

Deno.test("the spellings of real wrappers are seen through", () => {
  for (
    const url of [
      "https://filter.example/v2/url?u=https-3A__printer.lan_x&d=1",
      "https://filter.example/v3/__http://printer.lan__;!!abc$",
      "https://wiki-corp-example.translate.goog/x",
      "https://search.example/amp/s/wiki.corp.example/x",
      "https://web.archive.example/web/2020/http:/10.0.0.7/x",
      "https://go.example/?to=//nas/x",
      "https://go.example/?u=postgres://kim:FAKE@db.example/",
      "https://go.example/?u=redis%3A%2F%2F%3AFAKE%40cache.example",
      `https://go.example/?u=http%${"25".repeat(100_000)}3A//nas/`,
    ]
  ) assert.equal(urlKind(url, NEVER_SEND), "private", url.slice(0, 80));
});

Deno.test("no path takes a wrapped private or secret URL to a provider", async () => {
  await using bench = await workbench({ EXA_API_KEY: "invented-key" });
  await bench.configure({ privacy: { never_send: NEVER_SEND } });
  const [hidden, secret] = [await sample(PRIVATE, 40), await sample(SECRET, 24)];
  const task = await bench.start({ urls: [...hidden, ...secret, KITES] });
  assert.equal((await task.fetch({ next: 8 })).remaining_entries, 0);
  for (const urls of Map.groupBy([...hidden, ...secret], (_url, at) => at >> 3).values()) {
    await bench.call("search_web", { targets: urls });
    const queries = urls.map((query) => ({ question_id: "q1", query }));
    await task.call("search", { operation_id: hashJson(urls).slice(0, 9), queries });
    if (secret.includes(urls[0])) continue;
    await bench.call("fetch_web", { urls });
    await task.fetch({ urls });
  }
  const successor = await task.update();
  await successor.fetch({ next: 8 });
  await bench.sync(bench.box.write("list.txt", [...hidden, ...secret].join("\n")), "list");
  for (const scope of [{ research_id: successor.id }, { source_id: "list" }]) {
    const saving = await bench.call("save_pages", { ...scope, via: "providers", limit: 200 });
    assert(saving.not_for_providers > 40);
  }
  const sent = () => bench.web.all.flatMap(({ calls }) => calls.map((call) => call.arguments.urls));
  assert.deepEqual(sent(), [[KITES]]);

  const job = { provider: "openai", research_id: task.id, input: "Kites?" };
  const { payload } = await bench.call("research_service_prepare", job);
  assert.deepEqual(payload.input.match(/http\S+/g), [KITES]);
  for (const input of [...hidden, ...secret]) {
    await assert.rejects(bench.call("research_service_prepare", { ...job, input }), /private URL/);
  }

  await bench.call("fetch_web", { urls: [secret[0]] });
  assert.deepEqual(sent(), [[KITES], [secret[0]]]);
});

Deno.test("a task that an earlier rule classified is classified again before it reads", async () => {
  await using bench = await workbench();
  const wrapper = WRAPPERS[2]("http://admin:FAKE@nas/");
  const task = await bench.start({ urls: [wrapper, KITES] });
  {
    using stored = openTask(bench.context, task.id);
    stored.write(() => stored.update({ privacy_sha256: hashJson([]) }));
    const file = [...Deno.readDirSync(task.directory)].find(({ name }) => /\.sqlite3$/.test(name));
    using database = new DatabaseSync(`${task.directory}/${file.name}`);
    database.exec("UPDATE queue SET url_kind = 'web'");
  }
  const { undecided_entries: [entry] } = await task.fetch({ next: 8 });
  assert.deepEqual(bench.web.exa.calls.map((call) => call.arguments.urls), [[KITES]]);
  assert.deepEqual([entry.original_url, entry.url_kind], [wrapper, "private"]);
});
