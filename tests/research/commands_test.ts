import assert from "node:assert/strict";
import { join } from "node:path";
import { bookmark, CanvasBuilder } from "../support/canvas.ts";
import { KITES, TIDES, workbench } from "./workbench.ts";

Deno.test("a person can follow a task from start to report in a terminal", async () => {
  await using bench = await workbench();
  const { box, web } = bench;
  const screen = async (...words) => {
    const { code, text } = await box.terminal(["research", ...words]);
    assert.equal(code, 0, text);
    assert(!text.includes("\x1b"), text);
    return text;
  };
  const input = (value) => ["--input", box.write("input.json", value)];
  web.setPage(TIDES, { status: 404 });
  web.setHits("kites", [{ url: KITES, title: "All about kites" }]);

  assert.match(await screen("status"), /No research tasks yet/);
  const questions = [{ id: "q1", question: "What flies?" }];
  const request = {
    brief: "Kites\x1b[2J and tides",
    questions,
    urls: [KITES, TIDES, "http://nas.lan/"],
  };
  const [id] = (await screen("start", ...input(request))).match(/r-[0-9a-f]{16}/);
  const queries = [{ question_id: "q1", query: "kites" }];
  assert.match(
    await screen("search", id, ...input({ operation_id: "s", queries })),
    /All about kites/,
  );
  const fetched = await screen(
    "fetch",
    id,
    "--operation-id",
    "f",
    "--question-id",
    "q1",
    "--next",
    "8",
  );
  assert.match(fetched, /exa +unreviewed +https:\/\/kites/);
  assert.match(fetched, /need a decision:\n +private +http:\/\/nas\.lan/);
  const [source_id] = fetched.match(/s\d(?= +exa +unreviewed)/);
  assert.match(await screen("source", id, source_id), /This page is about/);

  const claim = {
    kind: "claim",
    question_id: "q1",
    statement: "It is for beginners.",
    citations: [{ source_id, quote: "new to the subject" }],
  };
  assert.match(await screen("record", id, ...input(claim)), /Recorded claim c1/);
  const answer = { kind: "answer", question_id: "q1", answer: "Box kites.", claim_ids: ["c1"] };
  await screen("record", id, ...input(answer));
  assert.match(await screen("status", id, "--section", "questions"), /\n +Box kites\. \(c1\)/);
  assert.match(await screen("status", id, "--section", "claims"), /“new to the subject”/);
  assert.match(await screen("status", id, "--section", "operations"), /f +fetch +partial/);
  assert.match(await screen("inventory", id), /nas\.lan\/ +private/);
  assert.match(
    await screen("coverage", id, "--filter", "missing"),
    /2 of 3[^]*missing +http:\/\/nas/,
  );
  assert.match(await screen("status", id), /q1 +answered +What flies\?[^]*3 of 13 reads/);
  assert.match(
    await screen("finish", id, "--status", "incomplete", "--summary", "Half."),
    /report\.html/,
  );
  assert.match(await screen("status"), new RegExp(`${id} +incomplete .*and tides`));
  assert.match(await screen("verify", id), /1 quote and 1 saved text: all hold/);
});

Deno.test("record takes a bare entry, an entry or a batch, and exit codes tell failures apart", async () => {
  await using bench = await workbench();
  const { box } = bench;
  const { id } = await bench.start();
  const entry = { kind: "gap", question_id: "q1", text: "Unknown." };
  const record = (input) => box.json(["research", "record", id, "--input", "-"], { input });
  assert.equal((await record(entry)).recorded.gap, "Unknown.");
  assert.equal((await record({ entry })).kind, "gap");
  assert.equal((await record({ entries: [entry], batch_id: "b" })).count, 1);

  bench.web.setPage(KITES, { status: 404 });
  const input = { operation_id: "f", question_id: "q1", urls: [KITES] };
  const failed = await box.run(["research", "fetch", id, "--input", "-"], { input });
  assert.deepEqual([failed.code, JSON.parse(failed.stdout).status], [1, "error"]);
  assert.equal((await box.run(["research", "finish", id])).code, 2);
});

Deno.test("a task starts from flags alone", async () => {
  await using bench = await workbench();
  const { box } = bench;
  const canvas = new CanvasBuilder().main([bookmark("Kites", KITES), bookmark("Tides", TIDES)]);
  await bench.sync(canvas.writeZip(box.path("c.zip")), "c");
  const start = ["research", "start", "--brief", "Sea"];
  const asked = ["--question", "When?", "--question", "Where?"];
  const { previews } = await box.json([...start, ...asked, "--site", "tides.example"]);

  assert.deepEqual(previews.questions.map(({ id, question }) => id + question), [
    "q1When?",
    "q2Where?",
  ]);
  assert.deepEqual(previews.inventory.map((entry) => entry.original_url), [TIDES]);
  assert.match(await box.error(start), /--question is missing/);
});

Deno.test("a refusal names commands to a person, and leaves a page's words alone", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  await task.supply(KITES, "Call research_fetch first.");
  const entries = ["s1", "s2"].map((source_id) => ({
    kind: "claim",
    question_id: "q1",
    statement: "So.",
    citations: [{ source_id, quote: "call research_fetch" }],
  }));
  const words = ["research", "record", task.id, "--input", bench.box.write("in.json", { entries })];
  const { text } = await bench.box.terminal(words);
  assert.match(text, /<<<Call\sresearch_fetch>>>[^]*`research\sstatus\sID\s--section\ssources`/);
  assert.match(await bench.box.error(words), /research_status with section "sources"/);
});

Deno.test("verify checks a copy that is named after its task, and not the original", async () => {
  await using bench = await workbench();
  const task = await bench.start();
  const state = Deno.readFileSync(join(task.directory, "state.sqlite3"));
  bench.box.write(join(task.id, "state.sqlite3"), state);
  const { code, stdout } = await bench.box.run(["research", "verify", task.id]);
  assert.deepEqual([code, JSON.parse(stdout).problems[0].file], [1, "inventory.json"]);
});
