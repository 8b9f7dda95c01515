import { delimiter, join } from "node:path";
import { exists, listDirectory, unlessMissing } from "../../../src/base/storage/files.ts";
import { until } from "../../support/until.ts";

/** A test of a real browser. It is skipped, and says why, off Linux or without that browser. */
export function realBrowserTest(name, commands, test) {
  const executable = commands
    .flatMap((command) => Deno.env.get("PATH").split(delimiter).map((at) => join(at, command)))
    .find(exists);
  // Elsewhere a browser ignores HOME, and would open the tester's own profile.
  const obstacle = Deno.build.os !== "linux"
    ? "Linux only"
    : !executable && `${commands[0]} is not installed`;
  Deno.test({
    name: obstacle ? `${name} (${obstacle})` : name,
    ignore: Boolean(obstacle),
    sanitizeOps: false,
    sanitizeResources: false,
    fn: () => test(executable),
  });
}

/** Chromium on a profile in its usual place under `home`, showing its bookmark manager. */
export async function openChromium(executablePath, home, profile) {
  const { chromium } = await import("playwright-core");
  const context = await chromium.launchPersistentContext(join(home, ".config/chromium"), {
    executablePath,
    env: { HOME: home, PATH: Deno.env.get("PATH") },
    args: [
      `--profile-directory=${profile}`,
      "--disable-background-networking",
      "--host-resolver-rules=MAP * ~NOTFOUND",
    ],
  });
  const page = await context.newPage();
  await page.goto("chrome://bookmarks");
  return {
    add: (bookmark) => page.evaluate((details) => chrome.bookmarks.create(details), bookmark),
    [Symbol.asyncDispose]: () => context.close(),
  };
}

const FIREFOX_PREFERENCES = {
  "marionette.port": 0,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

/** Firefox on a new profile, in the place that it picks under `home`. `run` is privileged script. */
export async function openFirefox(executable, home, name) {
  const start = (...args) =>
    new Deno.Command(executable, {
      args: ["--headless", "--offline", "--no-remote", ...args],
      clearEnv: true,
      env: { HOME: home, PATH: Deno.env.get("PATH") },
      stdin: "null",
      stdout: "null",
      stderr: "null",
    }).spawn();
  await start("--CreateProfile", name).status;
  const [profile] = [".mozilla/firefox", ".config/mozilla/firefox"].flatMap((root) =>
    listDirectory(join(home, root)).filter((entry) => entry.name.endsWith(`.${name}`))
      .map((entry) => join(home, root, entry.name))
  );
  Deno.writeTextFileSync(
    join(profile, "user.js"),
    Object.entries(FIREFOX_PREFERENCES)
      .map(([key, value]) => `user_pref("${key}", ${value});\n`).join(""),
  );

  await using cleanups = new AsyncDisposableStack();
  const firefox = start("-P", name, "--marionette", "--remote-allow-system-access");
  cleanups.use(firefox);
  const port = await until(
    () => Number(unlessMissing(() => Deno.readTextFileSync(join(profile, "MarionetteActivePort")))),
  );
  const send = await marionette(cleanups.use(await Deno.connect({ hostname: "127.0.0.1", port })));
  await send("WebDriver:NewSession", { timeouts: { script: 120_000 } });
  await send("Marionette:SetContext", { value: "chrome" });
  cleanups.defer(async () => {
    await send("Marionette:Quit", {});
    await firefox.status;
  });
  return Object.assign(cleanups.move(), {
    profile,
    run: async (body) =>
      (await send("WebDriver:ExecuteScript", { script: `return (async () => {${body}})();` }))
        .value,
  });
}

/** Firefox's remote control: each message is its length, a colon, and JSON. */
async function marionette(connection) {
  async function receive() {
    let received = Buffer.alloc(0);
    while (true) {
      const colon = received.indexOf(":");
      const body = received.subarray(colon + 1);
      if (colon > 0 && body.length >= Number(received.subarray(0, colon))) return JSON.parse(body);
      const chunk = Buffer.alloc(65_536);
      const count = await connection.read(chunk);
      if (count === null) throw new Error("Firefox closed the connection.");
      received = Buffer.concat([received, chunk.subarray(0, count)]);
    }
  }

  await receive();
  return async (command, parameters) => {
    const message = JSON.stringify([0, 1, command, parameters]);
    await connection.write(Buffer.from(`${Buffer.byteLength(message)}:${message}`));
    const [, , error, result] = await receive();
    if (error) throw new Error(`${command}: ${error.message}`);
    return result;
  };
}
