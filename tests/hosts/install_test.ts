import assert from "node:assert/strict";
import { join } from "node:path";
import { exists } from "../../src/base/storage/files.ts";
import { shellQuote } from "../../src/base/text/strings.ts";
import { CHECKOUT, program } from "../support/program.ts";
import { Sandbox } from "../support/sandbox.ts";
import { terminalCommand } from "../support/terminal.ts";

const OTHERS = { marketplaces: { other: "/elsewhere" }, plugins: { "notes@other": true } };
const ID = "bookmark-research@bookmark-research";

/** A user who has Codex, with one other plugin in it, and no other host. */
class CodexUser extends Sandbox {
  data = this.path(`it's "my" 书签`);
  directory = join(this.data, "installations/codex");

  constructor(state = OTHERS) {
    super();
    const fake = [
      Deno.execPath(),
      "run",
      "-A",
      "--no-config",
      join(CHECKOUT, "tests/support/fake_codex.ts"),
    ];
    Deno.chmodSync(
      this.write("bin/codex", `#!/bin/sh\nexec ${fake.map(shellQuote).join(" ")} "$@"`),
      0o755,
    );
    this.write("home/codex.json", state);
    Object.assign(this.env, { PATH: this.path("bin"), BOOKMARK_RESEARCH_DATA_DIR: this.data });
  }

  get codex() {
    return JSON.parse(Deno.readTextFileSync(this.path("home/codex.json")));
  }

  async outcome(args, options) {
    return (await this.json(args, options)).hosts[0];
  }
}

Deno.test("install and uninstall touch only our own entries, and keep the user's data", async () => {
  await using user = new CodexUser();
  await user.json(["sync", user.write("links.txt", "https://kept.example/")]);

  assert.equal((await user.outcome(["install", "codex"])).status, "installed");
  assert.deepEqual(user.codex, {
    marketplaces: { ...OTHERS.marketplaces, "bookmark-research": user.directory },
    plugins: { ...OTHERS.plugins, [ID]: true },
  });
  // The plugin now lies inside the data folder, which must stay fit for our own files.
  await user.json(["sync", user.write("more.txt", "https://kept.example/more")]);
  const again = await user.outcome(["install", "codex"]);
  assert.deepEqual([again.status, again.changed_files], ["updated", []]);

  assert.equal((await user.outcome(["uninstall", "--yes"])).status, "uninstalled");
  assert.deepEqual(user.codex, OTHERS);
  assert(!exists(user.directory));
  assert.equal((await user.json(["find", "kept"])).total, 2);
});

Deno.test("a dry run names the commands and changes nothing", async () => {
  await using user = new CodexUser();
  const { commands, changed_files } = await user.outcome(["install", "--dry-run"]);
  assert.deepEqual(commands, [
    `codex plugin marketplace add ${shellQuote(user.directory)}`,
    `codex plugin add ${ID}`,
  ]);
  assert(changed_files.includes("bin/bookmark-research"));
  assert.deepEqual(user.codex, OTHERS);
  assert(!exists(user.data));

  await user.json(["install", "codex"]);
  assert.equal((await user.outcome(["uninstall", "--dry-run"])).commands.length, 2);
  assert.equal((await user.outcome(["verify"])).status, "verified");
});

Deno.test("uninstall succeeds where nothing is installed", async () => {
  await using user = new Sandbox();
  assert.deepEqual((await user.json(["uninstall"])).hosts, []);
  assert.match((await user.terminal(["uninstall"])).text, /nothing to remove/);
  const { hosts } = await user.json(["uninstall", "codex"], { env: { PATH: user.path("empty") } });
  assert.equal(hosts[0].status, "not_installed");
});

Deno.test("a host that refuses the package is left as it was", async () => {
  await using user = new CodexUser();
  const error = await user.error(["install", "codex"], { env: { REFUSE: "plugin add" } });
  assert.equal(error, `Codex: \`codex plugin add ${ID}\` exited with 1: Error: refused by policy`);
  assert.deepEqual(user.codex, OTHERS);
  assert(!exists(user.directory));
  assert.match(await user.error(["update"]), /installed in no host/);
});

Deno.test("verify names a changed file, a refused update keeps it, and update mends it", async () => {
  await using user = new CodexUser();
  await user.json(["install", "codex"]);
  const readme = join(user.directory, "README.md");
  Deno.writeTextFileSync(readme, "an older release");
  Deno.chmodSync(join(user.directory, "bin/bookmark-research"), 0o644);
  Deno.writeTextFileSync(join(user.directory, "obsolete.md"), "");
  assert.match(
    await user.error(["verify"]),
    /bin\/bookmark-research, README\.md\. Run `.* update codex`/,
  );

  await user.error(["update"], { env: { REFUSE: "plugin add" } });
  assert.equal(Deno.readTextFileSync(readme), "an older release");

  assert.deepEqual((await user.outcome(["update"])).changed_files, [
    "README.md",
    "bin/bookmark-research",
  ]);
  assert(!exists(join(user.directory, "obsolete.md")));
  assert.equal((await user.outcome(["verify"])).status, "verified");

  user.write("home/codex.json", { ...user.codex, plugins: { [ID]: false } });
  assert.match(await user.error(["verify"]), /switched off in Codex/);
});

Deno.test("a registration that points elsewhere is left alone", async () => {
  const theirs = { marketplaces: { "bookmark-research": "/by/hand" }, plugins: { [ID]: true } };
  await using user = new CodexUser(theirs);
  for (const action of ["install", "update", "verify", "uninstall"]) {
    assert.match(await user.error([action, "codex"]), /from \/by\/hand.*codex plugin remove/);
  }
  assert.deepEqual(user.codex, theirs);
});

Deno.test("uninstall drops our package once the user has registered another in its place", async () => {
  await using user = new CodexUser();
  await user.json(["install", "codex"]);
  const theirs = { marketplaces: { "bookmark-research": "/by/hand" }, plugins: { [ID]: true } };
  user.write("home/codex.json", theirs);
  assert.equal((await user.outcome(["uninstall", "codex"])).status, "not_installed");
  assert.deepEqual(user.codex, theirs);
  assert.match(await user.error(["update"]), /installed in no host/);
});

Deno.test("a lost package is named by verify, and uninstalled even once all data is gone", async () => {
  await using user = new CodexUser();
  const installed = await user.terminal(["install", "codex"], {
    env: { PATH: `${user.env.PATH}:/usr/bin:/bin` },
  });
  assert.match(installed.text, /^Codex: installed\n +Wrote \d+ files to\n.*\n\nRestart Codex to/);
  Deno.removeSync(user.directory, { recursive: true });
  assert.match(await user.error(["verify"]), /is gone\. Run `bookmark-research update codex`/);

  Deno.removeSync(user.data, { recursive: true });
  await user.error(["uninstall", "codex"], { env: { REFUSE: "remove" } });
  assert(!exists(user.directory));
  assert.equal((await user.outcome(["uninstall", "codex"])).status, "uninstalled");
  assert.deepEqual(user.codex, OTHERS);
  assert(!exists(user.directory));
});

Deno.test("for a host that has been removed, the error says what to delete", async () => {
  await using user = new CodexUser();
  await user.json(["install", "codex"]);
  Deno.removeSync(user.path("bin/codex"));
  const [, ...paths] = /delete (.*) and (.*)\.$/.exec(await user.error(["uninstall", "--yes"]));
  for (const path of paths) Deno.removeSync(path, { recursive: true });
  assert.match(await user.error(["update"]), /installed in no host/);
});

Deno.test("a host that is on PATH but broken is heard out", async () => {
  await using user = new CodexUser();
  user.write("bin/codex", "#!/bin/sh\necho 'needs a newer Node' >&2; exit 1");
  assert.match(await user.error(["install", "--yes"]), /exited with 1: needs a newer Node/);
});

Deno.test("a missing host fails alone, and leaves no package", async () => {
  await using user = new CodexUser();
  const { code, stdout } = await user.run(["install", "claude", "pi", "dsh", "codex"]);
  const { hosts } = JSON.parse(stdout);
  assert.equal(code, 1);
  assert.equal(hosts.pop().status, "installed");
  for (const { host, error, directory } of hosts) {
    assert.equal(error, `\`${host}\` is not on PATH. Install it first, then try again.`);
    assert(!exists(directory));
  }
  assert.match(await user.error(["install"], { env: { PATH: user.path("home") } }), /mcp-config/);
});

Deno.test("bad requests are refused before any host is changed", async () => {
  await using user = new CodexUser();
  const refusals = [
    [["install"], /Found codex\. Name the hosts to install, or add --yes/],
    [["install", "cursor"], /must be one of claude, codex, pi, dsh/],
    [["install", "codex", "--scope", "project"], /only for Claude Code and Pi/],
    [["install", "pi", "--scope", "local"], /Pi has no local scope/],
    [["install", "codex", "--profile", "web"], /only for DSH/],
    [["install", "dsh", "--profile", "../web"], /Invalid --profile/],
    [["update", "codex"], /not installed in Codex/],
  ];
  for (const [args, message] of refusals) assert.match(await user.error(args), message);
  assert.match(await user.error(["install", "codex"], { env: { GARBLE: "?" } }), /unknown form/);

  Deno.writeTextFileSync(`${user.directory}.json`, '{"format_version": 2}');
  assert.match(await user.error(["install", "codex"]), /format version 2/);
  assert.deepEqual(user.codex, OTHERS);
});

Deno.test("a host is started while loader variables are set", async () => {
  await using user = new CodexUser();
  const env = { LD_LIBRARY_PATH: user.path("home"), DYLD_LIBRARY_PATH: user.path("home") };
  assert.equal((await user.outcome(["install", "codex"], { env })).status, "installed");
});

Deno.test("bare install asks on standard error which of the hosts found to use", async () => {
  await using user = new CodexUser();
  const words = [
    "/bin/sh",
    "-c",
    'exec "$@" >result.json',
    "sh",
    program.command,
    ...program.args,
    "install",
  ];
  const env = { ...user.env, NO_COLOR: "1", PATH: `${user.env.PATH}:/usr/bin:/bin` };
  const child = terminalCommand(words, user.root, env, "piped").spawn();
  const keys = child.stdin.getWriter();
  let screen = "", answered = false;
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    screen += text;
    if (answered || !/\[.*codex.*\]/.test(screen)) continue;
    answered = true;
    await keys.write(new TextEncoder().encode("codex\r"));
  }
  await keys.close().catch(() => {});
  assert.equal((await child.status).code, 0);
  assert.match(screen, /Install into which hosts\?/);
  const { hosts } = JSON.parse(Deno.readTextFileSync(user.path("result.json")));
  assert.deepEqual(hosts.map(({ host, status }) => [host, status]), [["codex", "installed"]]);
});
