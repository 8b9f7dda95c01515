import assert from "node:assert/strict";
import { problemOf, UserError } from "../../src/base/errors.ts";
import { argument, say, tool, typedAs } from "../../src/base/message.ts";
import { loadCommands } from "../../src/cli/commands/mod.ts";
import { inCommands } from "../../src/cli/terminal/advice.ts";
import { loadTools } from "../../src/tools/catalogue.ts";
import { Sandbox } from "../support/sandbox.ts";

const vocabulary = { parameters: { item_id: "--item", urls: "--url" }, commands: loadCommands };

Deno.test("every tool has a command that a person can be sent to", async () => {
  for (const { name } of await loadTools()) {
    assert.match(await inCommands(say`${tool(name)}`, vocabulary), /^`[a-z -]+`$/, name);
  }
});

Deno.test("one message names tools and arguments for an agent, and commands and flags for a person", async () => {
  for (
    const [mention, forAgent, forPerson] of [
      [tool("wiki_list"), "wiki_list", "`wiki list`"],
      [tool("search_bookmarks"), "search_bookmarks", "`search`"],
      [
        tool("research_status", { section: "claims" }),
        'research_status with section "claims"',
        "`research status ID --section claims`",
      ],
      [
        tool("research_service_result", { refresh: true }),
        "research_service_result with refresh",
        "`research service result ID --refresh`",
      ],
      [typedAs("refresh: false", "--no-refresh"), "refresh: false (--no-refresh)", "--no-refresh"],
      [argument("item_id"), "item_id", "--item"],
      [argument("urls", 1), "urls[1]", "--url number 2"],
      [argument("other"), "other", "other"],
    ]
  ) {
    const result = { steps: [say`Use ${mention}.`] };
    const asJson = (value) => JSON.parse(JSON.stringify(value));
    assert.deepEqual(asJson(result), { steps: [`Use ${forAgent}.`] });
    assert.deepEqual(asJson(structuredClone(result)), { steps: [`Use ${forAgent}.`] });
    assert.deepEqual(await inCommands(result, vocabulary), { steps: [`Use ${forPerson}.`] });
  }
});

Deno.test("a refusal keeps its code, subject and parts when it is sent to another thread", async () => {
  const sent = new UserError(say`Use ${tool("wiki_list")}.`, {
    code: "not_found",
    subject: "kites",
  });
  const { code, subject, sentence } = UserError.from(structuredClone(problemOf(sent)));
  assert.deepEqual([code, subject], ["not_found", "kites"]);
  assert.equal(await inCommands(sentence, vocabulary), "Use `wiki list`.");
});

Deno.test("a person's own words are never reworded, even where they look like ours", async () => {
  await using box = new Sandbox();
  const { text } = await box.terminal(["research", "status", "wiki_list"]);
  assert.match(text, /no research task "wiki_list"\. `research status` without/);
});

Deno.test("an error in JSON has a code and a subject beside its sentence", async () => {
  await using box = new Sandbox();
  const about = async (...args) => {
    const { code, subject } = JSON.parse((await box.run(args)).stdout);
    return [code, subject];
  };
  assert.deepEqual(await about("wiki", "get", "kites"), ["not_found", "kites"]);
  assert.deepEqual(await about("call", "wiki_get"), ["invalid_arguments", "page_id"]);
  assert.deepEqual(await about("wiki", "nothing"), ["usage", undefined]);
});

Deno.test("a terminal's errors name commands and flags, and all others tools and fields", async () => {
  await using box = new Sandbox();
  const screen = async (...args) => (await box.terminal(args)).text.replaceAll("\n", " ");
  assert.match(await screen("wiki", "get", "kites"), /`wiki list` shows/);
  assert.match(await box.error(["wiki", "get", "kites"]), /wiki_list shows/);
  const start = ["research", "service", "start", "Kites"];
  assert.match(await screen(...start), /Invalid arguments: --operation-id is required/);
  assert.match(await screen(...start, "--input", box.write("job.json", {})), /: operation_id is/);
  assert.match(await screen("call", "wiki_get"), /for wiki_get: page_id is required/);
});

Deno.test("an error wraps between words, and leaves its path whole", async () => {
  await using box = new Sandbox();
  const path = box.path("a folder/".repeat(12), "我的 书签.html");
  assert.equal(
    (await box.terminal(["sync", path])).text,
    `error:\n${path}\ndoes not exist. Check the path.\n`,
  );
});

Deno.test("a forgotten --input or --browser is pointed out", async () => {
  await using box = new Sandbox();
  const input = { page_id: "kites" };
  assert.match(await box.error(["call", "wiki_get"], { input }), /required\. .*--input - for a/);
  assert.doesNotMatch(await box.error(["call", "wiki_get", "--input", "-"], { input }), /--input/);
  assert.match(
    await box.error(["sync", "chrome"]),
    /run `bookmark-research sync --browser chrome`/,
  );
  box.write("chrome", "url\nhttps://a.example/\n");
  assert.equal((await box.json(["sync", "chrome"])).counts.bookmarks, 1);
});

Deno.test("beside --input, what was typed still goes by its name on the command line", async () => {
  await using box = new Sandbox();
  const { text } = await box.terminal([
    "wiki",
    "write",
    "My Page",
    "--input",
    box.write("p.json", {}),
  ]);
  assert.match(text.replaceAll("\n", " "), /: PAGE_ID must be .*; change_note is required/);
});

Deno.test("a file without --input, and all the flags that are missing, are named", async () => {
  await using box = new Sandbox();
  assert.match(await box.error(["evaluate", "suite.json"]), /put --input before it/);
  assert.doesNotMatch(await box.error(["status", "a", "suite.json"]), /--input/);
  assert.match(await box.error(["wiki", "write", "kites"]), /^--input is missing/);
  assert.equal(
    (await box.terminal(["research", "start"])).text,
    "error: --brief and --question are missing.\nSee `bookmark-research research start --help`.\n",
  );
});

Deno.test("a refusal sets in the lines of each reason, and ends in the flag to give", async () => {
  await using box = new Sandbox();
  const start = ["research", "start", "--brief", "Kites", "--question", "Which?"];
  const { text: started } = await box.terminal([...start, "--url", "https://kites.example/"]);
  const [, id] = /fetch (r-\w+) --next 8 --operation-id read-1 --question-id q1\n$/.exec(started);
  const { text } = await box.terminal(["research", "finish", id, "--summary", "None."]);
  assert.match(text, /\n- 1 inventory entry .*\n {2}\S/);
  assert.match(text, /\nOr finish with --status incomplete\.\n$/);
});

Deno.test("the list of tools fits the terminal", async () => {
  await using box = new Sandbox();
  const { text } = await box.terminal(["tools"]);
  assert.match(text, /^research_record +Save one entry/m);
  assert.deepEqual(text.split("\n").filter((line) => line.length > 100), []);
});

Deno.test("the cure for a moved source names the flag of sync, whichever command tells it", async () => {
  await using box = new Sandbox();
  const path = box.write("links.csv", "url\nhttps://a.example/\n");
  await box.json(["sync", path, "--source-id", "links", "--mode", "live"]);
  Deno.removeSync(path);
  for (
    const args of [["find", "a", "--source", "links"], ["search", "links"], ["status"], [
      "find",
      "a",
    ]]
  ) {
    assert.match((await box.terminal(args)).text, /the\ssame\s--source-id\./);
  }
});
