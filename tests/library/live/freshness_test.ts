import assert from "node:assert/strict";
import { removeTree } from "../../../src/base/storage/files.ts";
import { tryLock } from "../../../src/base/storage/lock.ts";
import { checkSource } from "../../../src/library/live/check.ts";
import { declareWatching } from "../../../src/library/live/freshness.ts";
import { USUAL_TIMINGS } from "../../../src/library/live/timings.ts";
import { requireSource } from "../../../src/library/sources/registry.ts";
import { readIndex, writeLockPath } from "../../../src/library/sources/store.ts";
import { bookmark, CanvasBuilder } from "../../support/canvas.ts";
import { until } from "../../support/until.ts";
import { Library, linksHtml, writeChromeProfile } from "../library.ts";

const link = (name) => bookmark(name, `https://links.example/${name}`);
const canvasOf = (...names) => new CanvasBuilder().main(names.map(link));
const MAIN = canvasOf().pathOf("permanent-section");
const stateOf = async (box) => (await box.status()).source.state;

/** The state that a watcher's check ends in, that many seconds later. */
async function tick(box, seconds) {
  box.time += seconds * 1000;
  const source = readIndex(box.shared, (index) => requireSource(index, "main"));
  return (await checkSource(box.shared, source, USUAL_TIMINGS)).state;
}

Deno.test("a snapshot source outlives its input", async () => {
  await using box = new Library();
  await box.sync(box.writeCanvas("c", canvasOf("a")));
  removeTree(box.path("c"));
  assert.deepEqual(await box.titles(), ["a"]);
  const { state, input_exists } = (await box.status()).source;
  assert.deepEqual([state, input_exists], ["snapshot", false]);
});

Deno.test("a query refreshes at once; status and refresh: false never do", async () => {
  await using box = new Library();
  await box.sync(box.writeCanvas("c", canvasOf("a")), { mode: "live" });
  box.writeCanvas("c", canvasOf("b"));
  await box.status();
  assert.deepEqual(await box.titles({ refresh: false }), ["a"]);
  assert.deepEqual(await box.titles(), ["b"]);
});

Deno.test("current becomes unchecked after ten seconds, unless something is watching", async () => {
  await using box = new Library();
  await box.sync(box.writeCanvas("c", canvasOf("a")), { mode: "live" });
  box.time += 11_000;
  {
    using _watching = declareWatching(box.database);
    assert.equal(await stateOf(box), "current");
  }
  assert.equal(await stateOf(box), "unchecked");
  await box.search();
  assert.equal(await stateOf(box), "current");
});

Deno.test("checking an unchanged source needs no lock", async () => {
  await using box = new Library();
  await box.sync(box.writeCanvas("c", canvasOf("a")), { mode: "live" });
  using _held = tryLock(writeLockPath(box.database));
  assert.equal((await box.search()).source.state, "current");
});

Deno.test("an edit in the second of the sync is found, though it keeps size and time", async () => {
  await using box = new Library();
  // Deno gives the time of a change of status in whole seconds, so start early in one.
  await until(() => Date.now() % 1000 < 200);
  const path = box.write("links.html", linksHtml("old"));
  const { mtime } = Deno.statSync(path);
  await box.sync(path, { mode: "live" });
  box.write("links.html", linksHtml("new"));
  Deno.utimeSync(path, mtime, mtime);
  await until(() => Date.now() > Deno.statSync(path).ctime.getTime() + 1100);
  assert.deepEqual(await box.titles(), ["new"]);

  const syncedAt = () => box.rows("SELECT synced_at FROM sources");
  const settled = syncedAt();
  await box.search();
  assert.deepEqual(syncedAt(), settled, "it is read again only once");
});

Deno.test("a change is imported once it has rested, and a further one restarts the wait", async () => {
  await using box = new Library();
  await box.sync(box.writeCanvas("c", canvasOf("a")), { mode: "live" });
  box.writeCanvas("c", canvasOf("ab"));
  assert.equal(await tick(box, 0), "pending");
  assert((await box.status()).source.pending_files.includes(MAIN));
  box.writeCanvas("c", canvasOf("abc"));
  assert.deepEqual([await tick(box, 1.5), await tick(box, 1.5), await tick(box, 0.6)], [
    "pending",
    "pending",
    "current",
  ]);
  assert.deepEqual(await box.titles({ refresh: false }), ["abc"]);
});

Deno.test("a browser that never rests is imported after ten seconds", async () => {
  await using box = new Library();
  await box.sync(writeChromeProfile(box, "a"));
  const states = [];
  for (let count = 1; count <= 8; count++) {
    writeChromeProfile(box, "b".repeat(count * 9));
    states.push(await tick(box, 1.5));
  }
  assert.deepEqual(states, [...Array(7).fill("pending"), "current"]);
});

Deno.test("a query honours the deletion grace, and an explicit sync does not", async () => {
  await using box = new Library();
  const terms = { mode: "live", completeness: "complete" };
  const deleteCard = async () => {
    await box.sync(box.writeCanvas("c", canvasOf("a").card("A-1", [link("b")])), terms);
    box.writeCanvas("c", canvasOf("a"));
  };
  await deleteCard();
  for (const [seconds, state, total] of [[0, "pending", 2], [4, "pending", 2], [1, "current", 1]]) {
    box.time += seconds * 1000;
    const result = await box.search();
    assert.deepEqual([result.source.state, result.total], [state, total]);
  }
  await deleteCard();
  assert.equal((await box.sync(box.path("c"))).counts.bookmarks, 1);
});

for (
  const lock of [
    "worktrees/one/index.lock",
    "worktrees/one/HEAD.lock",
    "packed-refs.lock",
    "shallow.lock",
  ]
) {
  Deno.test(`nothing is imported while Git holds ${lock}`, async () => {
    await using box = new Library();
    box.write("tree/.git", "gitdir: ../repository/worktrees/one\n");
    box.write("repository/worktrees/one/commondir", "../..\n");
    await box.sync(box.writeCanvas("tree/c", canvasOf("a")));
    const path = box.write(`repository/${lock}`, "");
    box.writeCanvas("tree/c", canvasOf("b"));

    await box.refuses(box.path("tree/c"), {}, /Git holds .*\.lock/);
    const { source, results } = await box.search();
    assert.deepEqual([source.state, source.pending_files, results[0].title], [
      "pending",
      [path],
      "a",
    ]);
    Deno.removeSync(path);
    assert.deepEqual(await box.titles(), ["b"]);
  });
}

Deno.test("a live input that changes during the import is refused", async () => {
  await using box = new Library();
  await box.sync(box.writeCanvas("c", canvasOf("a")), { mode: "live" });
  const held = tryLock(writeLockPath(box.database));
  // The sync has read its input by the time that it reports waiting for the lock.
  box.shared.progress = (message) => {
    if (!message.startsWith("Waiting")) return;
    box.writeCanvas("c", canvasOf("changed"));
    held[Symbol.dispose]();
  };
  await box.refuses(box.path("c"), {}, /changed while it was being read/);
});

const FAULTS = {
  "a vanished directory": ["unavailable", (box) => removeTree(box.path("c"))],
  "an emptied directory": ["unavailable", (box) => {
    removeTree(box.path("c"));
    box.write("c/README.txt", "");
  }],
  "a half-written card": ["error", (box) => box.write(`c/${MAIN}`, '{"format": "bookmark-can')],
};

for (const [name, [state, spoil]] of Object.entries(FAULTS)) {
  Deno.test(`${name} shows as ${state}, and the last good index stays in service`, async () => {
    await using box = new Library();
    await box.sync(box.writeCanvas("c", canvasOf("a")), { mode: "live", completeness: "complete" });
    await box.sync(box.write("links.html", linksHtml("other")), { source_id: "other" });
    spoil(box);

    await assert.rejects(box.search(), /"main" cannot be refreshed.*refresh: false/);
    const stale = await box.search({ refresh: false });
    assert.deepEqual([stale.total, stale.source.state, await stateOf(box)], [1, state, state]);
    const everything = await box.search({ source_id: undefined });
    assert.equal(everything.total, 2);
    assert.match(String(everything.warnings[0]), new RegExp(`"main" \\(${state}\\)`));

    box.writeCanvas("c", canvasOf("b"));
    assert.deepEqual(await box.titles(), ["b"]);
    assert.equal((await box.status()).source.error, null);
  });
}

Deno.test("queries that find one change together share one import", async () => {
  await using box = new Library();
  await box.sync(box.writeCanvas("c", canvasOf("a")), { mode: "live" });
  box.writeCanvas("c", canvasOf("b"));
  using held = tryLock(writeLockPath(box.database));
  let waiting = 0;
  box.shared.progress = () => waiting++;
  const answers = Promise.all([box.titles(), box.titles(), box.titles()]);
  await until(() => waiting > 0);
  await new Promise((resume) => setTimeout(resume, 200));
  held.unlockSync();
  assert.deepEqual([await answers, waiting], [[["b"], ["b"], ["b"]], 1]);
});
