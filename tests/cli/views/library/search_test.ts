import assert from "node:assert/strict";
import { displayWidth } from "../../../../src/base/text/width.ts";
import { libraryOf, titled } from "../../../library/search/support.ts";
import { Sandbox } from "../../../support/sandbox.ts";

async function marked(box, ...args) {
  const { text } = await box.terminal(args, { env: { NO_COLOR: "" } });
  return text.split("\x1b[33;4m").slice(1).map((rest) => rest.split("\x1b")[0]);
}

Deno.test("matches are marked as they are written", async () => {
  await using box = new Sandbox();
  await libraryOf(box, titled("Straße Café: parsed PostgreSQL 的数据库"));
  assert.deepEqual(await marked(box, "find", "cafe", "parsing", "sql", "数据"), [
    "Café",
    "parsed",
    "SQL",
    "数据",
  ]);
  assert.deepEqual(await marked(box, "find", "strase"), ["Straße"]);
  assert.deepEqual(await marked(box, "search", "--target", "sse caf"), ["ße Caf"]);
});

Deno.test("a result is safe to print, fits the width, and shows a match deep in a note", async () => {
  await using box = new Sandbox();
  const note = `${"长 filler ".repeat(60)}the otter ${"more ".repeat(60)}`;
  await libraryOf(box, [{ title: "Bell\x07 \x1b]0;owned", url: "https://h.test/", note }]);
  const { text } = await box.terminal(["find", "otter", "zebra"]);
  assert(!text.includes("\x07") && !text.includes("\x1b"));
  assert(text.split("\n").every((line) => displayWidth(line) <= 100));
  assert.match(text, /….*the otter more/);
  assert.match(text, /lacks: zebra/);
});

Deno.test("with no sources, a person is shown how to add one", async () => {
  await using box = new Sandbox();
  for (const command of [["find", "x"], ["search"], ["overview"], ["duplicates"], ["context"]]) {
    const { text } = await box.terminal(command);
    assert.match(text, /no sources yet[^]*bookmark-research sync/);
    assert.doesNotMatch(text, /sync_package|No bookmark/);
  }
});

Deno.test("a note that copies of a page share is shown once", async () => {
  await using box = new Sandbox();
  const copies = ["same note", "same note", "other note"]
    .map((note) => ({ title: "Otters", url: "https://h.test/", note }));
  await libraryOf(box, copies);
  const { text } = await box.terminal(["find", "otters"]);
  assert.deepEqual(text.match(/\w+ note/g), ["same note", "other note"]);
});

Deno.test("a word given to search as its source is pointed to find", async () => {
  await using box = new Sandbox();
  await libraryOf(box, titled("Otters"));
  assert.match(await box.error(["search", "otters"]), /no source.*`bookmark-research find otters`/);
  assert.doesNotMatch(await box.error(["search", "min", "--target", "otters"]), /find/);
});

Deno.test("a page filed very often is summed up among the duplicates", async () => {
  await using box = new Sandbox();
  await libraryOf(box, Array(50).fill({ title: "Otters", url: "https://h.test/" }));
  const { text } = await box.terminal(["duplicates"]);
  assert.match(text, /^ 1 Otters ×50\n.*\n( +top level\n){12} +and 38 more/);
});

Deno.test("find takes operators as words, says how it read them, and sets close matches apart", async () => {
  await using box = new Sandbox();
  const children = titled("River otters", "River others", "River otters and seals");
  await libraryOf(box, [{ title: "Day job", children }]);
  const { text } = await box.terminal(["find", "otters", "-seal", "folder:Day job"]);
  assert.match(text, /^Understood as: otters; not seal; in the folder Day job\n/);
  assert.match(text, /River otters\n[^]*These come close:\n+ 2 River others\n[^]*lacks: otters/);
  assert.doesNotMatch(text, /seals|No bookmark has/);
  assert.match(await box.error(["find", "otters", "--sight"]), /no flag --sight/);
});

Deno.test("a word that is written apart is marked as one", async () => {
  await using box = new Sandbox();
  await libraryOf(box, titled("Wi-Fi cheat sheets"));
  assert.deepEqual(await marked(box, "find", "wifi", "cheatsheet"), ["Wi-Fi", "cheat sheets"]);
});
