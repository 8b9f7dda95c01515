import assert from "node:assert/strict";
import { tryLock } from "../../src/base/storage/lock.ts";
import { writeLockPath } from "../../src/library/sources/store.ts";
import { Calls } from "../../src/mcp/calls.ts";
import { getSettingsTool } from "../../src/tools/settings.ts";
import { Sandbox } from "../support/sandbox.ts";
import { until } from "../support/until.ts";

const holdIndex = (box) => tryLock(writeLockPath(box.path("data/index.sqlite3")));
const linkFile = (box, name) => box.write(`${name}.txt`, `https://${name}.example/\n`);

Deno.test("a call past the time limit is answered, goes on, and gives its result when repeated", async () => {
  await using box = new Sandbox();
  const server = await box.mcp("--time-limit", "1");
  const package_path = linkFile(box, "kites");
  {
    using _held = holdIndex(box);
    const { isError, result } = await server.attempt("sync_package", {
      package_path,
      source_id: "kites",
    });
    assert(isError && result.still_running);
    assert.match(result.error, /goes on.*again with the same arguments/);
  }
  await until(async () => (await server.call("index_status")).sources?.length === 1);
  const result = await until(async () => {
    const { result } = await server.attempt("sync_package", { source_id: "kites", package_path });
    return !result.still_running && result;
  });
  // A second sync would have found nothing new.
  assert.deepEqual([result.from_earlier_call, result.changed_files.length], [true, 1]);
});

Deno.test("a tool hears of the deadline in time to answer with what it has", async () => {
  await using box = new Sandbox();
  const run = (_args, { deadline }) =>
    new Promise((resolve) => deadline.addEventListener("abort", () => resolve({ left: 1 })));
  const caller = { signal: new AbortController().signal, progress() {} };
  assert.deepEqual(
    await new Calls(box.context(), 1).answer({ ...getSettingsTool, run }, {}, caller),
    { result: { left: 1 }, failed: false },
  );
});

Deno.test("syncs that arrive together run one after another", async () => {
  await using box = new Sandbox();
  const server = await box.mcp();
  const names = ["a", "b", "c"], started = new Set(), waiting = Promise.withResolvers();
  let syncs;
  {
    using _held = holdIndex(box);
    syncs = names.map((name) =>
      server.call("sync_package", { package_path: linkFile(box, name), source_id: name }, {
        onprogress({ message }) {
          started.add(name);
          if (message.startsWith("Waiting")) waiting.resolve();
        },
      })
    );
    await waiting.promise;
    assert.deepEqual([...started], ["a"]);
  }
  assert.deepEqual((await Promise.all(syncs)).map(({ source_id }) => source_id), names);
});

Deno.test("the server answers other calls while it writes a large task's reports", async () => {
  await using box = new Sandbox();
  const server = await box.mcp();
  const { research_id } = await server.call("research_start", {
    brief: "Read them all.",
    questions: [{ id: "q", question: "What do they say?" }],
    urls: Array.from({ length: 5000 }, (_none, at) => `https://site-${at}.example/`),
  });
  const answered = [];
  const request = { research_id, summary: "Nothing was read.", status: "incomplete" };
  const onprogress = () => server.client.ping().then(() => answered.push("ping"));
  await server.call("research_finish", request, { onprogress });
  assert(answered.includes("ping"));
});
