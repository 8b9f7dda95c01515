import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";
import { FINDINGS, pageWrite, taskWith } from "../support/wiki.ts";

const [HERON, WREN] = FINDINGS.map(({ url }) => url);

function syncBookmarks(box, urls) {
  const links = urls.map((url) => `<DT><A HREF="${url}">${new URL(url).host}</A>`).join("\n");
  const file = box.write("queues.html", `<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL>${links}</DL>`);
  return box.json(["sync", file, "--source-id", "queues"]);
}

Deno.test("from a finished task to a page that follows its bookmarks and its evidence", async () => {
  await using box = new Sandbox();
  await syncBookmarks(box, [HERON, WREN]);
  const { call } = await box.mcp();
  const research_id = await taskWith(call, FINDINGS, { source_ids: ["queues"] });
  const finished = await call("research_finish", {
    research_id,
    summary: "Heron.",
    status: "incomplete",
  });
  const claims = finished.wiki_follow_up.eligible_claim_ids.slice(0, 1);
  await call("wiki_write", pageWrite("heron", research_id, { claims }));

  const state = async () => [
    (await call("wiki_get", { page_id: "heron" })).validation.status,
    (await call("wiki_lint", {})).issues.map(({ code }) => code),
    (await call("wiki_search", { query: "heron" })).results.map(({ status }) => status),
  ];
  assert.deepEqual(await state(), ["current", [], ["current"]]);
  await syncBookmarks(box, ["https://unrelated.example/", HERON]);
  assert.deepEqual(await state(), ["current", [], ["current"]]);
  await syncBookmarks(box, ["https://unrelated.example/"]);
  assert.deepEqual(await state(), ["needs_review", ["source_input_changed"], ["needs_review"]]);

  for (
    const entry of [
      { kind: "resume", text: "A doubt about the source." },
      { kind: "source_review", source_id: "s1", verdict: "rejected", text: "Another Heron." },
    ]
  ) await call("research_record", { research_id, entry });
  assert.deepEqual(await state(), ["stale", ["invalid_evidence"], []]);
});

Deno.test("the wiki commands, as a person sees them", async () => {
  await using box = new Sandbox();
  const research_id = await taskWith((await box.mcp()).call);
  const see = async (...words) => (await box.terminal(["wiki", ...words])).text;
  assert.match(await see("list"), /no pages yet/);

  const { page_id, ...input } = pageWrite("heron", research_id, { title: "Heron \x1b[2J" });
  box.write("page.json", input);
  assert.match(await see("write", page_id, "--input", "page.json"), /^Wrote heron, revision 1/);
  assert.match(
    await see("write", page_id, "--input", "page.json"),
    /^error: expected_revision is 0/,
  );
  const page = await see("get", "heron");
  assert.match(page, /^Heron \ufffd\[2J\ntopic · revision 1 · .* current\n/);
  assert.match(
    page,
    /Heron is safe\.\n\[1\][^]*“Heron journals every job\.”\n +https:.*supplied text/,
  );
  assert.match(await see("list"), /heron +topic +1 /);
  assert.match(
    await see("search", "safe", "durability"),
    /heron\n {2}Durability · Heron is safe\./,
  );

  assert.equal((await box.run(["wiki", "lint"])).code, 0);

  const entry = { kind: "retraction", claim_id: "c1", text: "Misread." };
  await box.json(["research", "record", research_id, "--input", "-"], { input: entry });
  assert.match(await see("search", "safe"), /No page holds every term\.\nLeft out 1 stale page/);
  const { code, text } = await box.terminal(["wiki", "lint", "heron"]);
  assert.match(text, /error invalid_evidence[^]*Checked 1 page: 1 error, 0 warnings/);
  assert.equal(code, 1);
});
