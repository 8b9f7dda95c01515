import assert from "node:assert/strict";
import { exists, removeTree } from "../../../src/base/storage/files.ts";
import { tryLock } from "../../../src/base/storage/lock.ts";
import { writeLockPath } from "../../../src/library/sources/store.ts";
import { bookmark, CanvasBuilder, manyBookmarks } from "../../support/canvas.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { until } from "../../support/until.ts";
import { linksHtml, writeChromeProfile } from "../library.ts";

function canvasOf(count) {
  const items = Array.from(
    { length: count },
    (_, at) => bookmark("Page", `https://links.example/${at}`),
  );
  return new CanvasBuilder().main(items);
}

/** Runs `watch`, by default so seldom that only file events can explain what it reports. */
function watch(box, interval = "3600") {
  const child = box.spawn([
    "watch",
    "--interval",
    interval,
    "--debounce",
    "0.1",
    "--deletion-grace",
    "0.2",
  ], {
    stdin: "null",
    stderr: "piped",
  });
  let output = "", warnings = "";
  const follow = (stream, write) =>
    stream.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }));
  const reading = Promise.all([
    follow(child.stdout, (text) => void (output += text)),
    follow(child.stderr, (text) => void (warnings += text)),
  ]);
  const changes = () => output.split("\n").slice(0, -1).map((line) => JSON.parse(line));
  return {
    changes,
    warnings: () => warnings,
    reaches: (state, bookmarks) =>
      until(
        () => changes().at(-1)?.state === state && changes().at(-1).counts.bookmarks === bookmarks,
        () => `${state} with ${bookmarks} in ${output}${warnings}`,
      ),
    async [Symbol.asyncDispose]() {
      child.kill("SIGINT");
      await reading;
      assert.equal((await child.status).code, 0);
    },
  };
}

Deno.test("watch follows edits, a directory replaced whole, and one that goes and returns", async () => {
  await using box = new Sandbox();
  const directory = canvasOf(1).writeDirectory(box.path("vault/c"));
  await box.json(["sync", directory, "--mode", "live"]);
  canvasOf(2).writeDirectory(directory);
  await using watcher = watch(box);
  await watcher.reaches("current", 2);

  canvasOf(3).writeDirectory(box.path("next"));
  Deno.renameSync(directory, box.path("old"));
  Deno.renameSync(box.path("next"), directory);
  await watcher.reaches("current", 3);
  canvasOf(4).writeDirectory(directory);
  await watcher.reaches("current", 4);

  box.write(`vault/c/${canvasOf(0).pathOf("permanent-section")}`, "{");
  await watcher.reaches("error", 4);
  removeTree(box.path("vault"));
  await watcher.reaches("unavailable", 4);
  canvasOf(5).writeDirectory(directory);
  await watcher.reaches("current", 5);
  canvasOf(6).writeDirectory(directory);
  await watcher.reaches("current", 6);
  assert(watcher.changes().some(({ state }) => state === "pending"));
});

Deno.test("watch takes up a source that another process adds, whose file is replaced by rename", async () => {
  await using box = new Sandbox();
  await using watcher = watch(box);
  writeChromeProfile(box, "a");
  await box.json(["sync", "--browser", "chrome"]);
  await watcher.reaches("current", 1);
  await box.json(["sync", box.write("links.html", linksHtml(..."vwxyz")), "--mode", "live"]);
  await watcher.reaches("current", 5);
  for (const titles of ["ab", "abc"]) {
    writeChromeProfile(box, ...titles);
    await watcher.reaches("current", titles.length);
  }
});

Deno.test("watch warns of its own failure, and goes on when that is mended", async () => {
  await using box = new Sandbox();
  await box.json(["sync", box.write("links.html", linksHtml("a")), "--mode", "live"]);
  box.write("data/index.sqlite3", "Not a database. ".repeat(100));
  await using watcher = watch(box, "0.05");
  await until(() => watcher.warnings().includes("doctor --repair"), watcher.warnings);
  assert.deepEqual(watcher.changes(), []);
  assert.equal(watcher.warnings().match(/^warning: /gm).length, 1);
  await box.json(["doctor", "--repair"]);
  await watcher.reaches("current", 1);
});

Deno.test("watch refuses a timing that is not positive", async () => {
  await using box = new Sandbox();
  assert.match(await box.error(["watch", "--debounce", "0"]), /--debounce must be a positive/);
});

Deno.test("the server creates nothing, watches after the first sync, and catches up on restart", async () => {
  await using box = new Sandbox();
  const counted = (server, count) =>
    until(async () => (await server.call("index_status")).sources[0].counts.bookmarks === count);
  const first = await box.mcp();
  assert.deepEqual((await first.call("index_status")).monitor, {
    running: true,
    interval_seconds: 30,
    debounce_seconds: 2,
    deletion_grace_seconds: 5,
    error: null,
  });
  assert(!exists(box.data));

  await first.call("sync_package", {
    package_path: box.write("links.html", linksHtml("a")),
    mode: "live",
  });
  box.write("links.html", linksHtml("a", "b"));
  await counted(first, 2);
  await first.client.close();
  box.write("links.html", linksHtml("a", "b", "c"));
  await counted(await box.mcp(), 3);
});

Deno.test("the server answers from the old state while a sync is writing, and reports progress", async () => {
  await using box = new Sandbox();
  const server = await box.mcp();
  const source_id = "main";
  await server.call("sync_package", {
    package_path: canvasOf(1).writeZip(box.path("1.zip")),
    source_id,
  });
  const package_path = new CanvasBuilder().main(manyBookmarks(40_000)).writeZip(box.path("2.zip"));

  const meanwhile = Promise.withResolvers();
  const onprogress = ({ message }) => {
    if (message.startsWith("Indexing 10,000")) meanwhile.resolve(server.call("search_bookmarks"));
  };
  const syncing = server.call("sync_package", { package_path, source_id }, { onprogress });
  assert.equal((await meanwhile.promise).total, 1);
  assert.equal((await syncing).counts.bookmarks, 40_000);
});

Deno.test("a sync that the client cancels changes nothing", async () => {
  await using box = new Sandbox();
  const server = await box.mcp();
  const cancel = new AbortController();
  {
    using _held = tryLock(writeLockPath(box.path("data/index.sqlite3")));
    const onprogress = ({ message }) => message.startsWith("Waiting") && cancel.abort();
    const args = { package_path: box.write("a.html", linksHtml("a")), source_id: "cancelled" };
    await assert.rejects(server.call("sync_package", args, { signal: cancel.signal, onprogress }));
    await server.client.ping();
  }
  await server.call("sync_package", {
    package_path: box.write("b.html", linksHtml("b")),
    source_id: "kept",
  });
  assert.deepEqual((await server.call("index_status")).sources.map(({ source_id }) => source_id), [
    "kept",
  ]);
});
