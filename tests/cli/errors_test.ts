import assert from "node:assert/strict";
import { loadCommands } from "../../src/cli/commands/mod.ts";
import { COMMAND_OF_TOOL, inCommands } from "../../src/cli/terminal/advice.ts";
import { loadTools } from "../../src/tools/catalogue.ts";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("every tool is known by a command, and by one that calls it", async () => {
  const commands = await loadCommands();
  const tools = (await loadTools()).map(({ name }) => name);
  assert.deepEqual(new Set(COMMAND_OF_TOOL.keys()), new Set(tools));
  for (const [tool, name] of COMMAND_OF_TOOL) {
    const command = commands.find((each) => each.name === name);
    assert(command, name);
    if (command.calls) assert.equal(command.calls.tool, tool);
  }
});

Deno.test("advice names commands and flags", () => {
  const usage = { parameters: { item_id: "--item", urls: "--url" } };
  for (
    const [advice, expected] of [
      ["Use wiki_list, then wiki_get.", "Use `wiki list`, then `wiki get`."],
      [
        'research_status with section "claims" lists',
        "`research status ID --section claims` lists",
      ],
      [
        "Call research_service_result with refresh.",
        "Call `research service result ID --refresh`.",
      ],
      ["Use sync_package (`bookmark-research sync PATH`);", "Use `bookmark-research sync PATH`;"],
      ["Pass refresh: false (--no-refresh).", "Pass --no-refresh."],
      ["Give item_id: each bookmark's item_id.", "Give --item: each bookmark's item_id."],
      [
        "Invalid arguments for fetch_web: urls[1] must be urls; other is required.",
        "Invalid arguments: --url number 2 must be urls; other is required.",
      ],
    ]
  ) assert.equal(inCommands(advice, usage), expected);
});

Deno.test("a person's paths, names and passages are never reworded", () => {
  for (
    const text of [
      "~/research_source is not a task folder.",
      "/home/ada/my research_source copy/report.md is gone, as is research_source.md.",
      "C:\\Users\\research_source and https://a.example/?q=(wiki_list) failed.",
      'There is no folder "all wiki_list things".',
      "The closest passage is: <<<Call\nwiki_list first.>>>",
      "There is no file research_status.",
    ]
  ) assert.equal(inCommands(text, { typed: ["research_status"] }), text);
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
