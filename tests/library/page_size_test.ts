import assert from "node:assert/strict";
import { jsonBytes } from "../../src/base/results/paging.ts";
import { removeTree } from "../../src/base/storage/files.ts";
import { AGENT_PAGE_BYTES } from "../../src/settings/context.ts";
import { getContextTool } from "../../src/tools/library/context.ts";
import { libraryOverviewTool } from "../../src/tools/library/queries.ts";
import { indexStatusTool } from "../../src/tools/library/sources.ts";
import { bookmark, CanvasBuilder, folder } from "../support/canvas.ts";
import { Library } from "./library.ts";

function agentLibrary() {
  const box = new Library();
  box.shared.pageBytes = AGENT_PAGE_BYTES;
  return box;
}

function fitting(result) {
  assert(jsonBytes(result) <= 28_000, `${jsonBytes(result)} bytes`);
  return result;
}

Deno.test("a huge description, text card, label, tag or folder name is clipped", async () => {
  await using box = agentLibrary();
  const huge = "长".repeat(20_000);
  const page = bookmark("Rye", "https://bread.example/", { id: "rye", tags: [huge] });
  const canvas = new CanvasBuilder().main([folder(huge, [page])], { description: huge })
    .text("note", huge).edge("note", "permanent-section", { label: huge });
  await box.sync(canvas.writeZip(box.path("c.zip")));

  const around = fitting(await box.call(getContextTool, { item_id: "rye" }));
  for (const list of ["items", "sections", "edges", "related_nodes"]) {
    assert.equal(around[list][0].clipped, true, list);
  }
  const { folders, tags, sites } = fitting(await box.call(libraryOverviewTool));
  assert.deepEqual([folders, tags, sites].map(([row]) => row.clipped), [true, true, undefined]);
});

Deno.test("a hundred long targets keep their counts", async () => {
  await using box = agentLibrary();
  await box.sync(box.write("links.md", `[7${"长".repeat(2000)}](https://links.example/)`));
  const targets = Array.from({ length: 100 }, (_, at) => at + "长".repeat(2000));
  const result = fitting(await box.search({ targets }));
  assert.deepEqual([result.targets.length, result.targets[7].total], [100, 1]);
});

Deno.test("hundreds of pending or retained files crowd out no answer", async () => {
  await using box = agentLibrary();
  const canvas = new CanvasBuilder().main([bookmark("Rye", "https://bread.example/")]);
  for (let at = 0; at < 200; at++) canvas.card(`A-${at}`, [], { title: "长".repeat(70), at: null });
  const directory = box.writeCanvas("c", canvas);
  await box.sync(directory, { mode: "live", completeness: "complete" });
  removeTree(box.path("c/Temporary"));
  const { source, results } = fitting(await box.search());
  assert.deepEqual([source.state, source.pending_files.length, results.length], ["pending", 20, 1]);

  await box.sync(directory, { completeness: "partial" });
  const [status] = fitting(await box.call(indexStatusTool)).sources;
  const { retained_missing_files, omitted } = status.source;
  assert.equal(retained_missing_files.length + omitted.retained_missing_files, 200);
});
