import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { exists, listDirectory } from "../../src/base/storage/files.ts";
import { servedTools } from "../support/commands.ts";
import { Sandbox } from "../support/sandbox.ts";

const KEY = "a-key-that-must-not-be-written";
const readJson = (...path) => JSON.parse(Deno.readTextFileSync(join(...path)));

/** The program's relative path, as each format's manifest gives it. */
const ENTRIES = {
  claude: (folder) =>
    readJson(folder, ".mcp.json").mcpServers.bookmark.command.replace("${CLAUDE_PLUGIN_ROOT}/", ""),
  codex: (folder) => readJson(folder, ".codex-plugin/plugin.json").mcpServers.bookmark.command,
  pi: (folder) => `bin/${listDirectory(join(folder, "bin"))[0].name}`,
  dsh: (folder) =>
    /Root \+ '\/(bin.*)'/.exec(Deno.readTextFileSync(join(folder, "bundle.patch.yml")))[1],
  "agent-plugin": (folder) => readJson(folder, "mcp.json").mcpServers.bookmark.command,
};

for (const [format, entryOf] of Object.entries(ENTRIES)) {
  Deno.test(`the ${format} package holds no key, its links hold, and it starts once moved`, async () => {
    await using box = new Sandbox({ EXA_API_KEY: KEY });
    const { directory, files } = await box.json(["export", "--format", format, "--output", "a/b"]);

    for (const name of ["README.md", "docs/guide.en.md", "docs/guide.zh.md"]) {
      assert(files.includes(name));
    }
    for (const name of files.filter((name) => !/^(bin|lib)\//.test(name))) {
      const text = Deno.readTextFileSync(join(directory, name));
      assert(!text.includes(KEY), name);
      for (const [, link] of name.endsWith(".md") ? text.matchAll(/\]\(([^):#]+)[^):]*\)/g) : []) {
        assert(exists(join(directory, dirname(name), link)), `${name} links to ${link}`);
      }
    }

    const moved = box.path("it's $my 书签");
    Deno.renameSync(directory, moved);
    const options = { cwd: box.root, clearEnv: true, env: box.env };
    const tools = await servedTools([join(moved, entryOf(moved)), "serve"], options);
    assert(tools.includes("search_bookmarks"));
  });
}

Deno.test("export refuses a folder that is not free, and writes nothing", async () => {
  await using box = new Sandbox();
  const refusal = (output) => box.error(["export", "--format", "pi", "--output", output]);
  box.write("full/notes.txt", "mine");
  box.write("plugin/.claude-plugin/plugin.json", {});

  assert.match(await refusal("full"), /full is not empty/);
  assert.match(await refusal("full/notes.txt"), /is a file/);
  assert.match(await refusal("plugin/inner"), /inside the plugin directory/);
  assert.match(await refusal(box.data), /your own data/);
  assert.match(await refusal(" "), /blank/);
  assert.deepEqual(listDirectory(box.path("full")).map(({ name }) => name), ["notes.txt"]);
  assert(!exists(box.data) && !exists(box.path("plugin/inner")));
});

const CLIENTS = [
  ["claude-desktop", "mcpServers", undefined],
  ["cursor", "mcpServers", "${env:EXA_API_KEY}"],
  ["vscode", "servers", "${env:EXA_API_KEY}"],
  ["gemini", "mcpServers", "${EXA_API_KEY}"],
];

Deno.test("mcp-config prints an entry that starts the server, and names keys only", async () => {
  await using box = new Sandbox({ EXA_API_KEY: KEY });
  for (const [client, root, reference] of CLIENTS) {
    const { command, args, env, type } = (await box.json(["mcp-config", client]))[root].bookmark;
    assert.equal(env?.EXA_API_KEY, reference);
    assert.equal(type, client === "vscode" ? "stdio" : undefined);
    const tools = await servedTools([command, ...args], { clearEnv: true, env: box.env });
    assert(tools.includes("search_bookmarks"));
  }
});
