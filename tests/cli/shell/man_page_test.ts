import assert from "node:assert/strict";
import { syntaxOf } from "../../../src/cli/command/syntax.ts";
import { loadCommands } from "../../../src/cli/commands/mod.ts";
import { execute } from "../../support/commands.ts";
import { Sandbox } from "../../support/sandbox.ts";

Deno.test("man shows every command, flag and example as it is typed, without a warning", async () => {
  await using box = new Sandbox();
  const page = box.write("page.1", (await box.run(["man"])).stdout);
  const env = { MANWIDTH: "400", LC_ALL: "C.UTF-8" };
  const { stdout, stderr } = await execute(["man", "--warnings", "-l", page], { env });
  assert.equal(stderr, "");
  const sections = stdout.split(/^ {3}(?=\S)/m);
  for (const command of await loadCommands()) {
    const section = sections.find((text) => text.startsWith(`${command.name}\n`));
    assert(section.includes(`bookmark-research ${command.example}`), section);
    for (const { name } of syntaxOf(command).flags) assert(section.includes(`--${name}`), name);
  }
  assert.match((await box.terminal(["man"])).text, /^To read the manual now/);
});
