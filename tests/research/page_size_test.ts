// The workbench fails any result over 28,000 bytes. These tests fill every field to its limit.
import assert from "node:assert/strict";
import { SECTIONS } from "../../src/research/task/fields.ts";
import { KITES, manyUrls, workbench } from "./workbench.ts";

const wide = (length) => "😀".repeat(length / 2);
const han = (length) => "长".repeat(length);
const longUrl = (at) => `https://site-${at}.example/${han(8000)}`;

async function allPages(task, tool, args) {
  const items = [];
  for (let offset = 0; offset !== null;) {
    const page = await task.call(tool, { ...args, offset, limit: 100 });
    items.push(...page.items);
    offset = page.next_offset;
  }
  return items;
}

Deno.test("the largest records fit a page, or point to their file", async () => {
  await using bench = await workbench();
  const questions = Array.from({ length: 24 }, (_, at) => ({ id: `q${at}`, question: han(4000) }));
  const urls = [...Array(3000).fill(KITES), ...[1, 2, 3].map(longUrl)];
  const task = await bench.start({ brief: han(12_000), scope: wide(12_000), questions, urls });
  const source = await task.supply(KITES, han(200_000), { title: han(2000) });
  const citations = Array.from(
    { length: 12 },
    (_, at) => ({ source_id: "s1", quote: han(4000 - at) }),
  );
  await task.answer(await task.claim(source, "", { statement: han(4000), citations }));
  await task.call("record", {
    entries: questions.map(({ id }) => ({ kind: "gap", question_id: id, text: han(4000) })),
  });
  const misquotes = Array(50).fill({
    kind: "claim",
    question_id: "q1",
    statement: "s",
    citations: [{ source_id: "s1", quote: `${han(3999)}!` }],
  });
  const refusal = await task.refuses(
    () => task.call("record", { entries: misquotes }),
    /closest passage/,
  );
  assert(new Blob([refusal]).size < 28_000);

  const { counts, truncated, previews_cut } = await task.call("status");
  assert(truncated && previews_cut.includes("questions"));
  for (const section of SECTIONS) {
    assert.equal((await allPages(task, "status", { section })).length, counts[section]);
  }
  assert.equal((await allPages(task, "coverage")).length, 4);
  const kites = (await allPages(task, "inventory")).find((entry) => entry.original_url === KITES);
  const { entries } = JSON.parse(Deno.readTextFileSync(kites.file));
  assert.equal(entries.find(({ id }) => id === kites.id).instances.length, 3000);
  assert.notEqual(
    (await task.call("source", { source_id: "s1", limit: 50_000 })).next_offset,
    null,
  );
  await task.call("finish", {
    status: "incomplete",
    summary: han(16_000),
    limitations: Array(100).fill(han(4000)),
  });
});

Deno.test("paging a large inventory gives every entry once", async () => {
  await using bench = await workbench();
  const task = await bench.start({ urls: manyUrls(450) });
  for (const tool of ["inventory", "coverage"]) {
    assert.deepEqual(
      (await allPages(task, tool)).map((each) => each.original_url).sort(),
      manyUrls(450).sort(),
    );
  }
  assert(JSON.stringify(task.started).length < 5000);
});

Deno.test("a fetch of long pages through five readers fits, with even previews", async () => {
  await using bench = await workbench({ DEEPSEEK_API_KEY: "key" });
  const providers = ["exa", "parallel", "tavily", "deepseek", "jina"];
  const urls = Array.from(
    { length: 8 },
    (_, at) => `https://site-${at}.example/${"a".repeat(1500)}`,
  );
  const task = await bench.start({ urls, providers, budget: { max_fetch_calls: 99 } });
  bench.web.setAnyPage(() => ({ status: 404 }));
  bench.web.jina.setAnyPage(() => ({ title: han(500), text: han(30_000) }));
  const { sources } = await task.fetch({ next: 8, preview_characters: 50_000 });

  assert.equal(sources.length, 40);
  const lengths = sources.filter(({ text }) => text).map(({ text }) => text.length);
  assert.equal(lengths.length, 8);
  assert(
    Math.min(...lengths) > 200 && Math.max(...lengths) - Math.min(...lengths) <= 2,
    String(lengths),
  );
});

Deno.test("the largest search fits, and its file holds the rest", async () => {
  await using bench = await workbench();
  const questions = Array.from({ length: 12 }, (_, at) => ({ id: `q${at}`, question: "?" }));
  const task = await bench.start({ questions, budget: { max_search_calls: 24 } });
  bench.web.setAnyHits(() =>
    manyUrls(20).map((url) => ({ url, title: han(200), snippet: han(1200) }))
  );
  const queries = questions.map(({ id }) => ({ question_id: id, query: han(200) + id }));
  const { result } = await task.call("search", {
    operation_id: "s",
    queries,
    limit_per_target: 20,
  });
  assert.deepEqual(result.targets.map(({ target }) => target), questions.map(({ id }) => id));
  assert.equal(
    JSON.parse(Deno.readTextFileSync(result.file)).result.targets[11].results.length,
    20,
  );
});
