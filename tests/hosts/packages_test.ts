import assert from "node:assert/strict";
import { join } from "node:path";
import { FORMATS, HOSTS, named } from "../../src/hosts/known/mod.ts";
import { entryFor } from "../../src/hosts/package/entry.ts";
import { bundleFlags } from "../../src/hosts/package/launch.ts";
import { ABOUT } from "../../src/hosts/package/manifest.ts";
import { CREDENTIAL_NAMES } from "../../src/settings/credentials.ts";
import { execute, servedTools, succeed } from "../support/commands.ts";
import { CHECKOUT } from "../support/program.ts";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("the flags that start the bundle grant exactly what deno.json does", async () => {
  await using box = new Sandbox({ PATH: Deno.env.get("PATH") });
  const asked = [
    ...["read", "write", "net", "env", "run", "sys", "ffi"].map((name) => ({ name })),
    ...["HOME", "PATH"].map((variable) => ({ name: "env", variable })),
    { name: "run", command: "sh" },
  ];
  const probe = box.write(
    "probe.js",
    `for (const one of ${JSON.stringify(asked)}) {
      console.log(Object.values(one).join(" "), Deno.permissions.querySync(one).state);
    }`,
  );
  const states = (flags) => succeed([Deno.execPath(), "run", ...flags, probe], { env: box.env });
  const byFlags = await states(bundleFlags());
  assert.equal(byFlags, await states(["-q", "-P", "--config", join(CHECKOUT, "deno.json")]));
  assert.match(byFlags, /^net granted$/m);
  assert.doesNotMatch(byFlags, /(sys|sh|ffi) granted/);
});

Deno.test("under those flags no remote module is even asked for", async () => {
  await using box = new Sandbox();
  let requests = 0;
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
    requests++;
    return new Response("", { headers: { "content-type": "text/javascript" } });
  });
  const probe = box.write("probe.js", "await import(Deno.args[0]);");
  // Deno grants imports from a few hosts by default. The extra flag puts this server among them.
  const flags = [...bundleFlags(), "--allow-import=127.0.0.1"];
  const url = `http://127.0.0.1:${server.addr.port}/module.js`;
  const { stderr } = await execute([Deno.execPath(), "run", ...flags, probe, url]);
  assert.match(stderr, /--no-remote/);
  assert.equal(requests, 0);
});

Deno.test("hosts that filter the environment are given every key and location by name", () => {
  const codex = JSON.parse(named(HOSTS, "codex").files("bin/x", "/p")[".codex-plugin/plugin.json"]);
  const dsh = named(HOSTS, "dsh").files("bin/x", "/p")["bundle.patch.yml"];
  const locations = ["CONFIG", "CREDENTIALS", "DATA_DIR", "ENDPOINTS"]
    .map((name) => `BOOKMARK_RESEARCH_${name}`);
  for (const name of [...CREDENTIAL_NAMES, ...locations, "XDG_CONFIG_HOME", "XDG_DATA_HOME"]) {
    assert(codex.mcpServers.bookmark.env_vars.includes(name), name);
    assert(dsh.includes(`${name}: !!js process.env.${name} ?? ''`), name);
  }
});

Deno.test("Codex and the plain clients are told to pass on the proxy and the certificates", async () => {
  await using box = new Sandbox();
  await box.json(["export", "--format", "codex", "--output", "codex"]);
  const manifest = JSON.parse(Deno.readTextFileSync(box.path("codex/.codex-plugin/plugin.json")));
  const names = ["HTTPS_PROXY", "https_proxy", "no_proxy", "ALL_PROXY", "all_proxy", "DENO_CERT"];
  for (const name of names) assert(manifest.mcpServers.bookmark.env_vars.includes(name), name);
  assert.doesNotMatch(
    named(HOSTS, "dsh").files("bin/x", "/p")["bundle.patch.yml"],
    /proxy|DENO_CERT/i,
  );
  const { env } = (await box.json(["mcp-config", "vscode"])).servers.bookmark;
  for (const name of names) assert.equal(env[name], `\${env:${name}}`);
});

Deno.test("every package starts the server so that it lists only what is enabled", () => {
  for (const host of FORMATS.filter(({ name }) => name !== "pi")) {
    const manifests = Object.entries(host.files("bin/x", "/p"))
      .filter(([name]) => /\.(json|yml)$/.test(name));
    assert(manifests.some(([, text]) => /serve"?,\s*"?--only-enabled/.test(text)));
  }
});

Deno.test("an executable is copied whole, and Windows gets its own kinds of entry", async () => {
  await using box = new Sandbox();
  const bytes = new Uint8Array([0, 1, 2]);
  const compiled = { kind: "executable", command: box.write("program", bytes), args: [] };
  assert.deepEqual(entryFor(compiled, "linux").files, { "bin/bookmark-research": bytes });
  assert.equal(entryFor(compiled, "windows").path, "bin/bookmark-research.exe");

  box.write("workers/fetch.js", bytes);
  const bundle = { kind: "bundle", command: "C:\\100%\\deno.exe", args: ["run", compiled.command] };
  assert.deepEqual(entryFor(bundle, "windows").files, {
    "bin/bookmark-research.cmd":
      '@"C:\\100%%\\deno.exe" "run" "%~dp0../lib/bookmark-research.js" %*\r\n',
    "lib/bookmark-research.js": bytes,
    "lib/workers/fetch.js": bytes,
  });
});

Deno.test("a package exported from the source runs that checkout", async () => {
  await using box = new Sandbox();
  // `deno task test` would otherwise hand its own INIT_CWD down.
  const options = { cwd: box.root, env: box.env, clearEnv: true };
  const start = [Deno.execPath(), "task", "-q", "--config", join(CHECKOUT, "deno.json"), "start"];
  await succeed([...start, "export", "--format", "pi", "--output", "package"], options);
  const tools = await servedTools([box.path("package/bin/bookmark-research"), "serve"], options);
  assert(tools.includes("search_bookmarks"));
});

Deno.test("package.json has the program's version, and one Deno throughout", () => {
  const read = (name) => Deno.readTextFileSync(join(CHECKOUT, name));
  const { name, version, description, scripts, optionalDependencies } = JSON.parse(
    read("package.json"),
  );
  assert.deepEqual({ name, version, description }, ABOUT);
  const [deno, ...others] = new Set(Object.values(optionalDependencies));
  assert.deepEqual(others, []);
  assert(scripts.prepare.includes(`deno@${deno} `));
  assert(read(".github/workflows/release.yml").includes(`deno-version: ${deno}\n`));
});

Deno.test("the program may run each host's CLI and each system's opener, and no other", () => {
  const { permissions } = JSON.parse(Deno.readTextFileSync(join(CHECKOUT, "deno.json")));
  const openers = ["xdg-open", "open", "rundll32"];
  assert.deepEqual(permissions.default.run, [...HOSTS.map(({ name }) => name), ...openers]);
});

Deno.test("claude and claude_code name one host, in every command and tool", async () => {
  await using box = new Sandbox({ PATH: "/nowhere" });
  const server = await box.mcp();
  for (const host of ["claude", "claude_code"]) {
    assert.equal((await box.json(["export", "--format", host, "--output", host])).format, "claude");
    assert.match(await box.error(["install", host]), /^Claude Code: `claude` is not on PATH/);
    const readiness = await box.json(["readiness", "--offline", "--host", host]);
    assert.match(JSON.stringify(readiness.host_integrations), /claude mcp add/);
    const request = { host, depth: "agentic", observed_tools: ["Task"] };
    assert.match(JSON.stringify(await server.call("research_route", request)), /host_subagents/);
  }
});
