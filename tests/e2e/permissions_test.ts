import assert from "node:assert/strict";
import { OPENER } from "../../src/cli/command/permissions.ts";
import { program } from "../support/program.ts";
import { Sandbox } from "../support/sandbox.ts";
import { article, Sites } from "../support/sites.ts";

// Loaded into the real program. When the command has run, it tries what the command gave up: from
// the main thread, and through each network worker that the command started.
const probe = (provider, site) => `
  const workers = {};
  globalThis.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      if (options.deno) workers[url.pathname.split(/[/.]/).at(-2)] = this;
    }
    terminate() {}
  };
  const ask = (name, request) => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data.refused ? "NotCapable" : data.status);
    workers[name].postMessage(request, [port2]);
  });
  const exit = Deno.exit;
  const outcome = (attempt) => attempt().then(() => "allowed", (error) => error.name);
  Deno.exit = async () => {
    const seen = {
      net: await outcome(async () => (await fetch("${provider}")).text()),
      newWorker: await outcome(async () =>
        new Worker("data:text/javascript,", { type: "module", deno: { permissions: { net: true } } })
      ),
      run: await outcome(async () => await new Deno.Command("claude", { clearEnv: true }).output()),
      opener: await outcome(async () => await new Deno.Command("${
  OPENER[0]
}", { clearEnv: true }).output()),
      shell: Deno.permissions.querySync({ name: "run", command: "sh" }).state,
      ffi: Deno.permissions.querySync({ name: "ffi" }).state,
      variable: Deno.env.get("UNRELATED_SECRET") ?? "hidden",
      workers: Object.keys(workers),
    };
    if (workers.fetch) {
      seen.provider = await ask("fetch", { url: "${provider}" });
      seen.siteAsProvider = await ask("fetch", { url: "${site}" });
    }
    if (workers.sites) {
      seen.site = await ask("sites", { url: "${site}", allowHosts: ["127.0.0.0/8"], timeoutSeconds: 30 });
    }
    await Deno.writeTextFile("outcome.json", JSON.stringify(seen));
    exit(0);
  };`;

const REFUSED = "NotCapable";
const OFFLINE = {
  net: REFUSED,
  newWorker: REFUSED,
  run: REFUSED,
  opener: REFUSED,
  shell: "prompt",
  ffi: "prompt",
  variable: "hidden",
  workers: [],
};
const PROVIDERS = { ...OFFLINE, workers: ["fetch"], provider: 200, siteAsProvider: REFUSED };
const SITES = { ...PROVIDERS, workers: ["fetch", "sites"], site: 200 };

for (
  const [command, enabled, reach, expected] of [
    ["status", true, "nothing", OFFLINE],
    ["call index_status", true, "nothing", OFFLINE],
    ["serve --offline", true, "nothing", OFFLINE],
    ["setup --skip-checks", true, "nothing", OFFLINE],
    ["readiness --offline", true, "nothing", OFFLINE],
    ["install claude --dry-run", true, "the hosts' CLIs", { ...OFFLINE, run: "allowed" }],
    ["find rye", true, "nothing", OFFLINE],
    ["open rye", true, "the opener", { ...OFFLINE, opener: "allowed" }],
    ["call search_web", true, "the providers", PROVIDERS],
    ["serve", false, "the providers", PROVIDERS],
    ["serve", true, "the providers and sites", SITES],
  ]
) {
  Deno.test({
    name: `with direct reading ${enabled ? "on" : "off"}, \`${command}\` can reach ${reach}`,
    // A compiled program takes no --preload.
    ignore: program.args.length === 0,
    async fn() {
      await using box = new Sandbox();
      await using sites = new Sites();
      const provider = sites.add({ "/": "{}" }, { hostname: "127.0.0.1" });
      const site = sites.add({ "/": article("Rye") });
      Deno.chmodSync(box.write("bin/claude", "#!/bin/sh\necho '[]'\n"), 0o755);
      Deno.chmodSync(box.write(`bin/${OPENER[0]}`, "#!/bin/sh\n"), 0o755);
      const preload = ["--preload", box.write("probe.js", probe(provider, site))];
      const args = [...program.args.toSpliced(1, 0, ...preload), ...command.split(" ")];
      const env = {
        PATH: box.path("bin"),
        UNRELATED_SECRET: "seen",
        BOOKMARK_RESEARCH_CONFIG: box.write("settings.json", { direct: { enabled } }),
      };
      await box.spawn([], { args, env, stdin: "null" }).output();

      assert.deepEqual(JSON.parse(Deno.readTextFileSync(box.path("outcome.json"))), expected);
      assert.equal(sites.visitsTo(provider).length, expected.provider ? 1 : 0);
      assert.equal(sites.visitsTo(site).length, expected.site ? 1 : 0);
    },
  });
}
