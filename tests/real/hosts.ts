// `deno task test:hosts`: the real hosts, in scratch profiles, with no login and no network.
import assert from "node:assert/strict";
import { join } from "node:path";
import { exists } from "../../src/base/storage/files.ts";
import { execute } from "../support/commands.ts";
import { program } from "../support/program.ts";
import { Sandbox } from "../support/sandbox.ts";
import { installHostClis } from "./host_clis.ts";

const PATH = await installHostClis();
const SKILL = "skills/bookmark-research/SKILL.md";

/** A new user, whose data folder has a space, both quotes and Chinese in its name. */
class Profile extends Sandbox {
  data = this.path(`my 'own" 书签`);
  cwd = this.path("project");

  constructor() {
    super({ PATH });
    for (const folder of ["tmp", "project"]) Deno.mkdirSync(this.path(folder));
    Object.assign(this.env, { TMPDIR: this.path("tmp"), BOOKMARK_RESEARCH_DATA_DIR: this.data });
  }

  /** Runs any program in a network namespace of its own. */
  async offline(words, input) {
    const options = { cwd: this.cwd, clearEnv: true, env: this.env, input };
    const { code, stdout, stderr } = await execute(["unshare", "-rn", ...words], options);
    return { code, stdout, stderr, output: stdout + stderr };
  }

  run(args) {
    return this.offline([program.command, ...program.args, ...args]);
  }

  async host(...words) {
    const { code, stdout, output } = await this.offline(words);
    assert.equal(code, 0, output);
    return stdout;
  }

  async statuses(...args) {
    return (await this.json(args)).hosts.map(({ status }) => status);
  }

  package(host, file = "") {
    return join(this.data, "installations", host, file);
  }
}

/** What each host has loaded, from the host itself. `server` is whether it lists our tools. */
const LOADED = {
  async claude(user, ...flags) {
    const prompt = ["claude", ...flags, "-p", "hi", "--output-format", "stream-json", "--verbose"];
    const { stdout } = await user.offline(prompt);
    const init = JSON.parse(stdout.split("\n").find((line) => line.includes('"subtype":"init"')));
    return {
      skill: init.skills.includes("bookmark-research:bookmark-research"),
      server: init.tools.includes("mcp__plugin_bookmark-research_bookmark__search_bookmarks"),
      workflow: init.slash_commands.includes("bookmark-research:batch"),
    };
  },

  async codex(user) {
    const patience = ["-c", "mcp_optional_startup_grace_ms=30000"];
    const prompt = await user.host("codex", ...patience, "debug", "prompt-input");
    return {
      skill: prompt.includes("bookmark-research:bookmark-research"),
      server: prompt.includes("mcp__bookmark"),
    };
  },

  async pi(user) {
    const rpc = ["pi", "--offline", "--mode", "rpc", "--no-session"];
    const { stdout } = await user.offline(rpc, '{"type":"get_commands"}\n');
    const { commands } =
      JSON.parse(stdout.split("\n").find((line) => line.includes("commands"))).data;
    return { skill: commands.some(({ name }) => name === "skill:bookmark-research") };
  },

  async dsh(user, ...flags) {
    const probe = { id: "probe", name: join(import.meta.dirname, "dsh_probe.js") };
    const patch = user.write("probe.yml", [{ insert: [probe] }]);
    const boot = ["dsh", "--profile", "headless", ...flags, "--patch", patch, "hi"];
    const { output } = await user.offline(boot);
    assert.match(output, /^LOADED /m);
    const { skills, tools } = JSON.parse(/^LOADED (.*)/m.exec(output)[1]);
    return {
      skill: skills.includes("bookmark-research"),
      server: tools.includes("mcp__bookmark__search_bookmarks"),
    };
  },
};

async function assertLoaded(user, host, expected) {
  const loaded = await LOADED[host](user);
  for (const part in loaded) assert.equal(loaded[part], expected, `${host}: ${part}`);
}

for (const host of Object.keys(LOADED)) {
  Deno.test(`${host}: install, verify, update and uninstall`, async () => {
    await using user = new Profile();
    const where = host === "dsh" ? [host, "--profile", "headless"] : [host];
    await user.json(["sync", user.write("links.txt", "https://kept.example/\n")]);

    assert.deepEqual(await user.statuses("install", ...where, "--dry-run"), ["installed"]);
    assert.match(await user.error(["verify", ...where]), /not installed/);

    assert.deepEqual(await user.statuses("install", ...where), ["installed"]);
    await assertLoaded(user, host, true);
    assert.deepEqual(await user.statuses("verify"), ["verified"]);

    Deno.writeTextFileSync(user.package(host, SKILL), "\nAn older release.\n", { append: true });
    if (host === "codex") {
      await user.host("codex", "plugin", "add", "bookmark-research@bookmark-research");
    }
    assert.match(await user.error(["verify"]), /SKILL\.md/);
    assert.deepEqual(await user.statuses("update"), ["updated"]);
    assert.deepEqual(await user.statuses("verify"), ["verified"]);

    assert.deepEqual(await user.statuses("uninstall", host), ["uninstalled"]);
    await assertLoaded(user, host, false);
    assert(!exists(user.package(host)));
    assert.equal((await user.json(["find", "kept"])).total, 1);
  });

  Deno.test(`${host}: a package whose data folder was deleted can still be uninstalled`, async () => {
    await using user = new Profile();
    await user.json(["install", host]);
    Deno.removeSync(user.data, { recursive: true });
    assert.deepEqual(await user.statuses("uninstall", host), ["uninstalled"]);
    assert.deepEqual(await user.statuses("uninstall", host), ["not_installed"]);
  });
}

const BY_HAND = {
  claude: (folder) => ["plugin", "marketplace", "add", folder],
  codex: (folder) => ["plugin", "marketplace", "add", folder],
  pi: (folder) => ["install", folder],
  dsh: (folder) => ["plugin", "--profile", "web", "add", folder],
};

for (const [host, register] of Object.entries(BY_HAND)) {
  Deno.test(`${host}: a registration that points elsewhere is left alone`, async () => {
    await using user = new Profile();
    const { directory } = await user.json(["export", "--format", host, "--output", "../by hand"]);
    await user.host(host, ...register(directory));
    for (const action of ["install", "uninstall", "update"]) {
      assert((await user.error([action, host])).includes(`from ${directory}, which`));
    }
    assert(!exists(user.package(host)));
  });
}

for (const host of ["claude", "pi"]) {
  Deno.test(`${host}: the package stays until its last scope is uninstalled`, async () => {
    await using user = new Profile();
    await user.json(["install", host, "--scope", "project"]);
    await user.json(["install", host]);
    assert.deepEqual(await user.statuses("update"), ["updated", "updated"]);
    user.cwd = user.path("tmp");
    assert.deepEqual(await user.statuses("uninstall", host, "--scope", "user"), ["uninstalled"]);
    assert.deepEqual(await user.statuses("verify"), ["verified"]);
    assert.deepEqual(await user.statuses("uninstall", host), ["uninstalled"]);
    user.cwd = user.path("project");
    await assertLoaded(user, host, false);
    const settings = Deno.readTextFileSync(user.path(`project/.${host}/settings.json`));
    assert.doesNotMatch(settings, /installations/);
  });
}

Deno.test("claude: an export loads for one conversation", async () => {
  await using user = new Profile();
  const { directory } = await user.json(["export", "--format", "claude", "--output", "../plugin"]);
  const loaded = await LOADED.claude(user, "--plugin-dir", directory);
  assert.deepEqual(loaded, { skill: true, server: true, workflow: true });
});

Deno.test("dsh: the legacy patch starts the server without installing", async () => {
  await using user = new Profile();
  const { directory } = await user.json([
    "export",
    "--format",
    "dsh",
    "--output",
    user.path(`a "b" 书`),
  ]);
  const loaded = await LOADED.dsh(user, "--patch", join(directory, "cordis.patch.yml"));
  assert.deepEqual(loaded, { skill: false, server: true });
});

Deno.test("agent-plugin: Codex loads it, given a marketplace", async () => {
  await using user = new Profile();
  const { directory } = await user.json([
    "export",
    "--format",
    "agent-plugin",
    "--output",
    "../plugin",
  ]);
  const plugins = [{ name: "bookmark-research", source: { source: "local", path: "./" } }];
  user.write("plugin/.agents/plugins/marketplace.json", { name: "mine", plugins });
  await user.host("codex", "plugin", "marketplace", "add", directory);
  await user.host("codex", "plugin", "add", "bookmark-research@mine");
  await assertLoaded(user, "codex", true);
});

Deno.test("the MCP Inspector calls a tool on revision 2026-07-28", async () => {
  await using user = new Profile();
  await user.json(["export", "--format", "agent-plugin", "--output", user.path("package")]);
  const output = await user.host(
    ...["mcp-inspector", "--cli", user.path("package/bin/bookmark-research"), "serve"],
    ...["--protocol-era", "modern", "--method", "tools/call", "--tool-name", "index_status"],
  );
  assert.deepEqual(JSON.parse(output).structuredContent.sources, []);
});
