import assert from "node:assert/strict";
import { exists } from "../../src/base/storage/files.ts";
import { keyTerms } from "../../src/wiki/key_terms.ts";
import { Sandbox } from "../support/sandbox.ts";
import { FINDINGS } from "../support/wiki.ts";
import { wikiIn } from "./fixture.ts";

async function followUp({ call, research_id }) {
  const args = { research_id, summary: "So far.", status: "incomplete" };
  return (await call("research_finish", args)).wiki_follow_up;
}

Deno.test("key terms leave out numbers, stop words and short words", () => {
  const texts = ["Is the queue in Go durable? 2031", "The Queue keeps 400 jobs, for jobs and x86."];
  assert.deepEqual(keyTerms(texts, 6), ["jobs", "queue", "durable", "keeps", "x86"]);
  assert.deepEqual(keyTerms(["数据的质量如何，和数据的来源是什么"], 6), ["数据", "来源", "质量"]);
});

Deno.test("a finish suggests eligible claims and the five nearest pages", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box, [...FINDINGS, { url: "https://c.example/", quote: "Owls hoot." }]);
  await wiki.write("z-best", { text: "Heron keeps jobs." });
  await wiki.write("unrelated", { text: "Tea." });
  for (const id of ["e", "d", "c", "b", "a"]) await wiki.write(id, { text: "Jobs." });
  await wiki.record({ kind: "source_review", source_id: "s2", verdict: "uncertain", text: "Old." });
  await wiki.record({ kind: "retraction", claim_id: "c3", text: "Beside the point." });

  const advice = await followUp(wiki);
  assert.deepEqual([advice.policy, advice.eligible_claim_ids], ["suggest", ["c1"]]);
  assert.match(advice.next_action, /only if the user agrees/);
  assert.deepEqual(advice.candidates.map(({ page_id }) => page_id), ["z-best", "a", "b", "c", "d"]);
  assert.deepEqual(advice.candidates[0].matched_terms, ["jobs", "keeps", "heron", "job"]);
});

Deno.test("auto tells the agent to write, off says nothing, and neither writes", async () => {
  for (const policy of ["auto", "off"]) {
    await using box = new Sandbox();
    const wiki = await wikiIn(box);
    await wiki.call("update_settings", { changes: { wiki: { after_research: policy } } });
    const advice = await followUp(wiki);
    if (policy === "off") assert.deepEqual(advice, { policy });
    else assert.match(advice.next_action, /^Keep the findings with wiki_write/);
    assert(!exists(wiki.root));
  }
});

Deno.test("without an eligible claim, the agent is not told to write", async () => {
  await using box = new Sandbox();
  const advice = await followUp(await wikiIn(box, []));
  assert.deepEqual(advice.eligible_claim_ids, []);
  assert.match(advice.next_action, /No claim can go into the Wiki/);
});

Deno.test("a broken Wiki empties the candidates and does not fail the finish", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("heron");
  Deno.writeTextFileSync(wiki.path("index.json"), "{");
  const advice = await followUp(wiki);
  assert.deepEqual([advice.candidates, advice.eligible_claim_ids], [[], ["c1", "c2"]]);
  assert.match(advice.wiki_error, /index\.json/);
});
