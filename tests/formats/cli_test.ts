import assert from "node:assert/strict";
import { basename } from "node:path";
import { sampleTest } from "../support/program.ts";
import { Sandbox } from "../support/sandbox.ts";
import { assertMatches, idLessSamples, importSamples } from "./expected.ts";
import { FILES } from "./fixtures.ts";
import { SERVICE_FILES } from "./service_fixtures.ts";
import { indexedRows } from "./support.ts";

/** Syncs a file with the CLI, twice, and gives the first result once the second changed nothing. */
async function syncTwice(box, path) {
  const command = ["sync", path, "--source-id", basename(path)];
  const first = await box.json(command);
  const { version_id, items_inserted, items_updated, items_deleted } = await box.json(command);
  assert.deepEqual([version_id, items_inserted, items_updated, items_deleted], [
    first.version_id,
    0,
    0,
    0,
  ], path);
  return first;
}

Deno.test("every format reaches the index whole, and a second sync changes nothing", async () => {
  await using box = new Sandbox();
  for (const { format, name, content, rows } of [...FILES, ...SERVICE_FILES]) {
    const result = await syncTwice(box, box.write(name, content));
    assert.equal(result.format, format);
    assert.deepEqual(await indexedRows(box, name), rows, name);
  }
});

sampleTest("real exports give their known bookmarks through the CLI", async () => {
  await using box = new Sandbox();
  for (const [path, expected] of importSamples()) {
    const { counts, skipped } = await syncTwice(box, path);
    assert.equal(counts.unique_urls, expected.unique_urls, path);
    assert.equal(skipped.count, expected.entries - expected.bookmarks, path);
    assertMatches(await indexedRows(box, basename(path)), expected, path);
  }
});

sampleTest(
  "canvas exports without IDs give their known counts and hits through the CLI",
  async () => {
    await using box = new Sandbox();
    for (const [path, expected] of idLessSamples()) {
      const { counts } = await syncTwice(box, path);
      assert.equal(counts.folders, expected.folders, path);
      assertMatches(await indexedRows(box, basename(path)), expected, path);
      const flags = expected.queries.map(({ q }) => `--target=${q}`);
      const { targets } = await box.json(["search", basename(path), ...flags]);
      assert.deepEqual(
        targets.map(({ target, total }) => [target, total]),
        expected.queries.map(({ q, hits }) => [q, hits]),
        path,
      );
    }
  },
);
