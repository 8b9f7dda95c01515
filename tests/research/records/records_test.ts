import assert from "node:assert/strict";
import { join } from "node:path";
import { sha256 } from "../../../src/base/hash.ts";
import { KITE_TEXT, KITES, TIDES, workbench } from "../workbench.ts";

const claimOn = (source, quote, more = {}) => ({
  kind: "claim",
  question_id: "q1",
  statement: "So.",
  citations: [{ source_id: source.id, quote }],
  ...more,
});

Deno.test("supplied text is saved unchanged, linked by retrieval key, and replayed", async () => {
  await using bench = await workbench();
  const task = await bench.start({ urls: [`${KITES}#a`, "HTTPS://KITES.example", TIDES] });
  const text = "\ufeffLine one\r\n😀 two ";
  const provenance = { kind: "archived_page", provider: "exa", text_sha256: sha256(text), own: 1 };
  const request = { operation_id: "i", question_id: "q1", url: KITES, text, provenance };
  const { sources: [source] } = await task.call("import_evidence", request);

  assert.deepEqual([source.origin, source.evidence_kind, source.inventory_ids.length], [
    "supplied",
    "page",
    2,
  ]);
  assert.equal((await task.call("source", { source_id: "s1" })).text, text);
  const page = await task.call("source", { source_id: "s1", offset: 11, limit: 2 });
  assert.deepEqual([page.text, page.total_characters, page.next_offset], ["😀 ", 17, 13]);
  const manifest = JSON.parse(Deno.readTextFileSync(join(task.directory, source.manifest_file)));
  assert.deepEqual(manifest.provenance, provenance);
  assert.deepEqual(await task.call("import_evidence", request), {
    status: "ok",
    sources: [source],
    replayed: true,
  });
  await task.refuses(
    () => task.call("import_evidence", { ...request, text: "other" }),
    /other arguments/,
  );
});

Deno.test("an import must fit its kind, its hash and the entries that it names", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  const inventory_ids = (await task.items("inventory")).map(({ id }) => id);
  const refusals = [
    [KITES, { provenance: { kind: "page", text_sha256: "0" } }, /does not match/],
    [KITES, { provenance: { kind: "page", big: "x".repeat(64_000) } }, /at most 64000/],
    [KITES, { provenance: { kind: "page", provider: 7 } }, /provenance\.provider must be a string/],
    ...["May 5", "2026-02-30", "2026-02-30T09:00Z", "2026-03", "2026-03-14T09:26"].map((time) => [
      KITES,
      { provenance: { kind: "page", retrieved_at: time } },
      /retrieved_at must be a date/,
    ]),
    [KITES, { inventory_ids }, /is for https:\/\/tides/],
    [KITES, { question_id: "q9" }, /no question "q9"/],
    ["file:///a.txt", {}, /url must be an http/],
  ];
  for (const [url, more, pattern] of refusals) {
    await task.refuses(() => task.supply(url, "text", more), pattern);
  }

  const retrieved_at = "2026-03-14T01:00+02:00";
  const provenance = { kind: "local_document", retrieved_at, big: "😀".repeat(63_000) };
  const document = await task.supply("file:///a.txt", "text", { provenance });
  assert.equal(document.retrieved_at, "2026-03-13T23:00:00.000Z");
  const report = await task.supply(KITES, "text", {
    provenance: { kind: "external_report" },
    inventory_ids,
  });
  assert.deepEqual(report.inventory_ids, []);
  assert.equal((await task.call("coverage")).metrics.accounted_for.count, 0);
});

Deno.test("a quote must be verbatim, and the passage in the refusal mends it in one step", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  const source = await task.supply();
  const refusal = await task.refuses(
    () => task.claim(source, "steady wind. They're slow to launch - but"),
    /not in the saved text of s1/,
  );
  const claim = await task.claim(source, ` ${refusal.match(/<<<(.*)>>>/s)[1]}\n`);
  assert.deepEqual(claim, {
    id: "c1",
    question_id: "q1",
    statement: "So.",
    citations: [{ source_id: "s1", quote: "steady wind.\nThey’re slow to launch — but" }],
    confidence: "medium",
    inference: false,
    status: "active",
    retraction: null,
  });
  await task.refuses(() => task.claim(source, "风筝"), /Nothing there is like it/);
  await task.judge(source, "rejected");
  await task.refuses(() => task.claim(source), /s1 is rejected/);
});

Deno.test("a malformed entry is refused with the shape of its kind", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  const refusals = [
    [{ entry: { kind: "idea" } }, /kind must be one of source_review, claim/],
    [
      { entry: { kind: "claim", quote: "x" } },
      /no field "quote".*citations\*: \[\{source_id\*, quote\*\}\]/,
    ],
    [
      { entry: { kind: "answer", question_id: "q1", answer: "a", claim_ids: ["c1", "c1"] } },
      /repeats/,
    ],
    [
      { entry: { kind: "retraction", claim_id: "c1", text: "x" } },
      /no claim "c1".*section "claims"/,
    ],
    [{ entry: { kind: "question", id: "q1", question: "?" } }, /already/],
    [{}, /exactly one of entry and entries/],
    [{ entry: {}, batch_id: "b" }, /only with entries/],
    [{ entries: [{ kind: "resume", text: "x" }] }, /entries\[0\]: Send resume alone/],
  ];
  for (const [args, pattern] of refusals) {
    await task.refuses(() => task.call("record", args), pattern);
  }

  const question = (_, at) => ({ kind: "question", id: `more-${at}`, question: "?" });
  await task.refuses(
    () => task.call("record", { entries: Array.from({ length: 24 }, question) }),
    /entries\[23\].*at most 24/,
  );
});

Deno.test("a batch sees its own entries, replays by ID, and is saved whole or not at all", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  const source = await task.supply();
  const entries = [
    claimOn(source, "Box kites", { ref: "a" }),
    claimOn(source, "stable", { ref: "b" }),
    { kind: "conflict", ref: "clash", claim_ids: ["@a", "@b"], text: "They differ." },
    { kind: "resolution", conflict_id: "@clash", claim_ids: ["@b"], text: "The later." },
    { kind: "retraction", claim_id: "@a", text: "Wrong." },
  ];
  const send = (entries, batch_id) => () => task.call("record", { entries, batch_id });

  const twoBad = [claimOn(source, "Box bikes", { ref: "a" }), ...entries.slice(1, 3), {
    kind: "gap",
  }];
  const refusal = await task.refuses(send(twoBad, "b1"), /Nothing was saved/);
  assert.deepEqual(refusal.match(/^entries\[\d\]/gm), ["entries[0]", "entries[3]"]);
  await task.refuses(send(entries.slice(2)), /entries\[0\]: @a is not the ref/);
  await task.refuses(send([entries[0], entries[0]]), /entries\[1\].*used twice/);
  await task.refuses(send([entries[0], { ...entries[2], claim_ids: ["@a", "c1"] }]), /twice/);

  const saved = await send(entries, "b1")();
  assert.deepEqual(saved.results.map(({ id }) => id), ["c1", "c2", "x1", "x1", "c1"]);
  await task.finish("cancelled");
  assert.deepEqual(await send(entries, "b1")(), { ...saved, replayed: true });
  await task.refuses(send(entries.slice(0, 1), "b1"), /used for other entries/);
  assert.deepEqual(
    (await task.items("events")).map(({ kind }) => kind),
    ["start", "import", "claim", "claim", "conflict", "resolution", "retraction", "finish"],
  );
});

for (const fall of ["rejection", "retraction"]) {
  Deno.test(`a ${fall} reopens the question and the conflict that relied on it, and no other`, async () => {
    await using bench = await workbench();
    const questions = ["q1", "q2"].map((id) => ({ id, question: "?" }));
    const task = await bench.start({ urls: [KITES, TIDES], questions });
    const [weak, sound] = [await task.supply(), await task.supply(TIDES)];
    const [falling, other] = [
      await task.claim(weak),
      await task.claim(sound, "wind", { question_id: "q2" }),
    ];
    await task.refuses(() => task.answer(other), /belongs to question q2/);
    await task.answer(falling);
    await task.record({ kind: "answer", question_id: "q2", answer: "Yes.", claim_ids: [other.id] });
    for (const winner of ["c1", "c2"]) {
      const { id } = await task.record({ kind: "conflict", claim_ids: ["c1", "c2"], text: "?" });
      await task.record({
        kind: "resolution",
        conflict_id: id,
        claim_ids: [winner],
        text: "This.",
      });
    }

    if (fall === "rejection") await task.judge(weak, "rejected");
    else await task.record({ kind: "retraction", claim_id: falling.id, text: "Misread." });

    const [first, second] = await task.items("questions");
    assert.deepEqual([first.status, first.answer, first.needs_revision], [
      "unresolved",
      "Kites.",
      true,
    ]);
    assert.match(first.gap, /Claim c1/);
    assert.equal(second.status, "answered");
    assert.deepEqual((await task.items("conflicts")).map(({ status }) => status), [
      "open",
      "resolved",
    ]);
    await task.refuses(() => task.answer(falling), /Claim c1/);
    const again = await task.answer(await task.claim(sound));
    assert.deepEqual([again.status, again.gap, again.needs_revision], ["answered", null, false]);
  });
}

Deno.test("each rule of a substantive review is enforced", async () => {
  await using bench = await workbench();
  const questions = ["q1", "q2"].map((id) => ({ id, question: "?" }));
  const task = await bench.start({ urls: [KITES, TIDES], questions });
  const { source, entry } = await task.review();
  const tides = await task.review(TIDES, "Tides turn twice a day.");
  const unjudged = await task.supply();
  const report = await task.supply(KITES, KITE_TEXT, { provenance: { kind: "external_report" } });
  await task.judge(report, "accepted");
  const mixed = await task.claim(source, "", {
    citations: [source, unjudged].map(({ id }) => ({ source_id: id, quote: "wind" })),
  });
  const refusals = [
    [{ question_ids: [] }, /needs question_ids/],
    [{ source_ids: [] }, /needs source_ids/],
    [{ claim_ids: [] }, /needs claim_ids or citations/],
    [{ source_ids: [source.id, unjudged.id] }, /s3 is unreviewed/],
    [{ source_ids: [source.id, tides.source.id] }, /s2 is not a reading of/],
    [{ source_ids: [source.id, report.id] }, /external report/],
    [{ citations: [{ source_id: "s2", quote: "Tides" }] }, /s2 is cited, but not in source_ids/],
    [{ citations: [{ source_id: "s1", quote: "Tides" }] }, /not in the saved text/],
    [{ question_ids: ["q2"] }, /belongs to question q1/],
    [{ claim_ids: [tides.claim.id] }, /cites none of source_ids/],
    [{ claim_ids: [mixed.id] }, /s3 is unreviewed/],
    [{ disposition: "excluded" }, /needs a reason_code/],
    [{ inventory_id: "u-0" }, /no inventory entry "u-0"/],
  ];
  for (const [change, pattern] of refusals) {
    await task.refuses(() => task.record({ ...entry, ...change }), pattern);
  }

  const events = (await task.items("events")).length;
  assert.equal((await task.call("record", { entry })).replayed, true);
  assert.equal((await task.items("events")).length, events);
  await task.record({ ...entry, claim_ids: [], citations: [{ source_id: "s1", quote: "wind" }] });
  assert.equal((await task.call("coverage")).metrics.substantive_review.count, 2);
});

Deno.test("an external run keeps its provider, learns its ID once, and never goes back", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  const run = { kind: "external_run", id: "w", provider: "host", run_id: "local:1", text: "Note." };
  const note = (status, more) => () => task.record({ ...run, status, ...more });

  await note("pending")();
  await task.refuses(note("prepared"), /cannot return to prepared/);
  await task.refuses(note("queued", { provider: "other" }), /belongs to host/);
  await note("queued", { run_id: "real-1" })();
  await task.refuses(note("completed", { run_id: "real-2" }), /has the run_id real-1/);
  await note("in_progress", { id: "seen" })();
  await note("unknown_outcome", { id: "seen" })();
  await task.refuses(note("completed", { id: "seen", run_id: "late" }), /has the run_id local:1/);
  const alias = bench.box.path("alias.md");
  Deno.linkSync(join(task.directory, "state.sqlite3"), alias);
  const huge = bench.box.write("huge.md", "");
  Deno.truncateSync(huge, 513 * 2 ** 20);
  const otherState = join((await bench.start()).directory, "state.sqlite3");
  const unfit = [bench.box.root, "work/none.md", bench.box.write("empty.md", ""), huge];
  for (const artifact_path of [...unfit, "state.sqlite3", alias, otherState]) {
    await task.refuses(note("completed", { id: "x", artifact_path, result: {} }), /artifact_path/);
  }

  const secret = bench.box.write("home/.vault/key", "A secret");
  Deno.symlinkSync(secret, bench.box.path("link.md"));
  const hidden = [secret, `${secret}.none`, bench.box.write("home/.netrc", "A secret")];
  for (const artifact_path of [...hidden, bench.box.path("link.md")]) {
    await task.refuses(note("completed", { id: "x", artifact_path }), /in a hidden folder/);
  }

  const artifact_path = bench.box.write("out.md", "A report");
  const { result, artifact } = await note("completed", {
    run_id: "real-1",
    result: { a: 1 },
    artifact_path,
  })();
  assert.equal(sha256(Deno.readFileSync(join(task.directory, result.path))), result.sha256);
  assert.equal(artifact.sha256, sha256("A report"));
  bench.box.write("out.md", "Edited");
  await task.refuses(() => task.finish("cancelled"), /out\.md is gone or no longer matches/);
});

Deno.test("a budget only goes up", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  const raise = (budget) => () => task.record({ kind: "budget", budget, text: "More." });
  await task.refuses(raise({ max_rounds: 9, max_fetch_calls: 1 }), /max_fetch_calls is 13/);
  await task.refuses(raise({}), /at least one/);
  assert.deepEqual(await raise({ max_rounds: 9 })(), {
    max_search_calls: 16,
    max_rounds: 9,
    max_fetch_calls: 13,
  });
});

Deno.test("a task holds a bounded number of claims and events, and can still finish", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  const fifty = (entry) => task.call("record", { entries: Array(50).fill(entry) });
  const claim = claimOn(await task.supply(), "wind");
  for (let batch = 0; batch < 20; batch++) await fifty(claim);
  await task.refuses(() => task.record(claim), /limit of 1000 claims/);
  const gap = { kind: "gap", question_id: "q1", text: "?" };
  for (let batch = 0; batch < 79; batch++) await fifty(gap);
  await task.refuses(() => fifty(gap), /limit of 5000 events/);
  assert.equal((await task.finish("incomplete")).status, "incomplete");
});
