import assert from "node:assert/strict";
import { checkHealth } from "../../src/library/health.ts";
import { Library } from "../library/library.ts";
import { CanvasBuilder, manyBookmarks } from "../support/canvas.ts";
import { Random } from "../support/random.ts";
import { FULL } from "./effort.ts";

const KILLS = FULL ? 100 : 6;
const SIZES = [1000, 1500];

Deno.test("a sync killed at any moment leaves the old source or the new, whole", async () => {
  await using box = new Library();
  const random = new Random(1);
  // Each round's content is new, so that each has a snapshot to write.
  const commandOf = (round) => {
    const canvas = new CanvasBuilder().main(manyBookmarks(SIZES[round % 2], round));
    return ["sync", canvas.writeZip(box.path("canvas.zip")), "--source-id", "main"];
  };
  await box.json(commandOf(0));
  let command = commandOf(1), started = performance.now();
  await box.json(command);
  let duration = performance.now() - started;

  for (let round = 2; round < 2 + KILLS; round++) {
    const before = box.content();
    command = commandOf(round);
    const child = box.spawn(command, { stdin: "null" });
    const timer = setTimeout(() => child.kill("SIGKILL"), duration * (0.3 + random.next() * 0.8));
    const { success } = await child.output().finally(() => clearTimeout(timer));

    const survived = box.content();
    assert.equal(
      (await box.search({ targets: ["pages"] })).total,
      (await box.status()).counts.bookmarks,
    );
    assert.deepEqual(checkHealth(box.shared).filter(({ status }) => status !== "ok"), []);
    started = performance.now();
    const { items_inserted } = await box.json(command);
    if (items_inserted > 0) duration = performance.now() - started;
    assert.deepEqual(survived, success || items_inserted === 0 ? box.content() : before);
  }
});
