import assert from "node:assert/strict";
import { join } from "node:path";
import { Database } from "../../../src/base/storage/sqlite.ts";
import { thawInto } from "../../compatibility/frozen/zip.ts";
import { recordsOf } from "../../compatibility/releases.ts";
import { workbench } from "../workbench.ts";

Deno.test("a task of format 1 is upgraded by its first change, and its reading is unknown", async () => {
  await using bench = await workbench();
  const { tasks } = thawInto(bench.box, Deno.readFileSync(recordsOf("7735831").stores));
  const { research_id } = tasks.find(({ brief }) => brief === "Incomplete");
  const call = (name, args) => bench.call(`research_${name}`, { research_id, ...args });
  const { directory, coverage } = await call("status");
  const format = () => {
    using state = new Database(join(directory, "state.sqlite3"), { readOnly: true });
    return state.formatVersion;
  };
  const { items } = await call("status", { section: "sources" });
  const source_id = items.find(({ body_file, inventory_ids }) => body_file && inventory_ids[0]).id;
  const { source, text } = await call("source", { source_id });
  assert.equal((await call("verify")).status, "ok");
  assert.deepEqual([format(), coverage.reading, coverage.cautions[0].code], [
    1,
    null,
    "reading_unknown",
  ]);

  await call("record", { entry: { kind: "resume", text: "Later." } });
  assert.equal(format(), 2);
  await call("source", { source_id });
  const claims = [{ statement: "So.", quote: text.slice(0, 60) }];
  await call("record", { entry: { kind: "page", url: source.url, outcome: "relevant", claims } });
  const finished = await call("finish", { status: "incomplete", summary: "Further on." });
  assert.deepEqual([finished.reading, finished.cautions[0].code], [null, "reading_unknown"]);
});
