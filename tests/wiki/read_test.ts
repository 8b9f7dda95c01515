import assert from "node:assert/strict";
import { jsonBytes } from "../../src/base/results/paging.ts";
import { Sandbox } from "../support/sandbox.ts";
import { wikiIn } from "./fixture.ts";

/** Writes a page of 16 sections, and reads it as an agent, part by part. */
async function partsOf(box, text, fields) {
  const wiki = await wikiIn(box);
  const claims = ["c1", "c2"].map((claim_id) => ({ research_id: wiki.research_id, claim_id }));
  const sections = Array.from({ length: 16 }, (_, at) => ({ heading: `No. ${at}`, text, claims }));
  await wiki.write("long", { sections, ...fields });
  await wiki.record({ kind: "source_review", source_id: "s2", verdict: "rejected", text: "Old." });
  const agent = await box.mcp();
  const parts = [];
  for (let offset = 0; offset !== null; offset = parts.at(-1).next_offset) {
    parts.push(await agent.call("wiki_get", { page_id: "long", offset }));
    assert(jsonBytes(parts.at(-1)) < 28_000);
  }
  return { parts, whole: await box.json(["wiki", "get", "long"]) };
}

Deno.test("an agent gets a long page in parts that add up to the whole", async () => {
  await using box = new Sandbox();
  const { parts, whole } = await partsOf(box, "word ".repeat(2399) + "end.");
  assert.deepEqual(parts.flatMap(({ page }) => page.sections), whole.page.sections);
  assert.deepEqual(parts.flatMap(({ evidence }) => evidence), whole.evidence);
  assert.deepEqual(parts.flatMap(({ validation }) => validation.issues), whole.validation.issues);
  assert(parts.every(({ partial, validation }) => partial && validation.status === "stale"));
  assert.equal(whole.partial, undefined);
});

Deno.test("a section too long for any part is marked, and names the file that holds it", async () => {
  await using box = new Sandbox();
  const text = "鹭".repeat(12_000);
  const review = { method: "model", reviewer: "An agent", note: "鹭".repeat(4000) };
  const { parts } = await partsOf(box, text, { review });
  const sections = parts.flatMap(({ page }) => page.sections);
  assert.deepEqual(sections.map(({ truncated }) => truncated), Array(16).fill(true));
  assert.equal(JSON.parse(Deno.readTextFileSync(sections[0].file)).page.sections[0].text, text);
});
