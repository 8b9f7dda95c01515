import assert from "node:assert/strict";
import { parseValues } from "../../src/cli/command/parse.ts";
import { COMMAND_GROUPS, loadCommands } from "../../src/cli/commands/mod.ts";
import { helpFor } from "../../src/cli/help.ts";
import { syntaxOf } from "../../src/cli/command/syntax.ts";
import { selectCommand } from "../../src/cli/select.ts";
import { createStyle } from "../../src/cli/terminal/style.ts";
import { Sandbox } from "../support/sandbox.ts";
import { shellWords } from "../support/shell_words.ts";

Deno.test("bad usage exits with 2 and says what was meant", async () => {
  await using box = new Sandbox();
  for (
    const [args, message] of [
      [["docter"], /no command "docter"\. Did you mean "doctor"\?/],
      [["config", "sho"], /no command "config sho"\. Did you mean "show"\?/],
      [["doctor", "--repiar"], /Did you mean "--repair"\? See `bookmark-research doctor --help`/],
      [["doctor", "now"], /"now" is one argument too many/],
      [["call"], /TOOL is missing/],
      [["config", "set", "--max-characters", "many"], /must be a whole number, not "many"/],
      [["config", "set", "--archive-dir", "--json"], /--archive-dir needs a value/],
      [["import", "links.html"], /Did you mean "sync"\?/],
      [["config", "get"], /Did you mean "config show"\?/],
      [["sourdough"], /run `bookmark-research find sourdough`/],
      [["config", "everything"], /After "config" comes one of show, set, unset\./],
      [["--frob"], /There is no flag --frob/],
      [["mcp-config"], /CLIENT is missing: one of claude-desktop, cursor/],
      [["config", "set"], /Name a setting to change/],
    ]
  ) {
    const { code, stdout } = await box.run(args);
    assert.equal(code, 2);
    assert.match(JSON.parse(stdout).error, message);
  }
});

Deno.test("a terminal gets text, in colour unless NO_COLOR, and JSON with --json", async () => {
  await using box = new Sandbox();
  assert.match((await box.terminal(["config", "show"])).text, /^timeout_seconds +30$/m);
  assert(
    (await box.terminal(["config", "show"], { env: { NO_COLOR: "" } })).text.includes("\x1b[36m"),
  );
  assert.equal(
    JSON.parse((await box.terminal(["config", "show", "--json"])).text).config_exists,
    false,
  );
  const failed = await box.terminal(["call", "get\x1b[2J"]);
  assert.equal(failed.code, 1);
  assert.match(failed.text, /^error: There is no tool "get\ufffd\[2J"/);
});

Deno.test("--version and --help work", async () => {
  await using box = new Sandbox();
  for (const args of [["--version"], ["-V"], ["--db", "x", "--version"]]) {
    assert.match((await box.run(args)).stdout, /^bookmark-research \d+\.\d+\.\d+\n$/);
  }
  assert.match((await box.run(["--help"])).stdout, /doctor +Check the program/);
  assert.match(
    (await box.run(["config", "set", "--help"])).stdout,
    /Example\n +bookmark-research config set/,
  );
});

Deno.test("--help fits 30 lines and leads with find, and help --all has every command", async () => {
  await using box = new Sandbox();
  const short = await helpFor("", [], createStyle(false, 80));
  assert(short.split("\n").length <= 30, short);
  assert.match(short, /Every day\n +find /);
  const { stdout } = await box.run(["help", "--all"]);
  for (const { name } of await loadCommands()) assert(stdout.includes(`\n  ${name} `), name);
});

Deno.test("help wraps to the terminal, and a no- flag says what it turns off", async () => {
  const narrow = createStyle(false, 80);
  const commands = await loadCommands();
  for (const name of ["", "research", ...commands.map((command) => command.name)]) {
    const tooWide = (await helpFor(name, commands, narrow)).split("\n")
      // A command line must stay whole to be copied.
      .filter((line) => line.length > 80 && !/^(Usage:| ) bookmark-research /.test(line));
    assert.deepEqual(tooWide, [], name);
  }
  assert.match(await helpFor("find", commands, narrow), /--no-refresh +Do not check/);
});

Deno.test("call reads arguments from a file, also as PowerShell saves it", async () => {
  await using box = new Sandbox();
  const text = '\ufeff{"changes": {"timeout_seconds": 12}}\r\n';
  box.write(
    "args.json",
    new Uint8Array(Uint16Array.from(text, (unit) => unit.charCodeAt(0)).buffer),
  );
  const { settings } = await box.json(["call", "update_settings", "--input", "args.json"]);
  assert.equal(settings.timeout_seconds, 12);
  assert.match(
    await box.error(["call", "get_settings", "--input", "gone.json"]),
    /no file gone\.json/,
  );
});

Deno.test("tools shows one tool's whole schema", async () => {
  await using box = new Sandbox();
  const { inputSchema } = await box.json(["tools", "update_settings"]);
  assert.deepEqual([inputSchema.required, inputSchema.additionalProperties], [["changes"], false]);
});

Deno.test("every group names the first words of its commands", async () => {
  for (const { words, load } of COMMAND_GROUPS) {
    const declared = (await load()).commands.map(({ name }) => name.split(" ")[0]);
    assert.deepEqual(new Set(declared), new Set(words));
  }
});

Deno.test("every command's example parses as that command", async () => {
  for (const command of await loadCommands()) {
    const { name, rest } = await selectCommand(shellWords(command.example));
    assert.equal(name, command.name);
    parseValues(rest, syntaxOf(command));
  }
});

Deno.test("run bare with no sources, it names the profiles that it sees", async () => {
  await using box = new Sandbox();
  box.write("home/.config/chromium/Default/Bookmarks", { roots: {} });
  assert.match(
    (await box.terminal([])).text,
    /no sources yet[^]*sync --browser chromium:Default[^]*--help/,
  );
});
