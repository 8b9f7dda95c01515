// `deno task test:npm`: installs what is committed, as a user would, and then deletes the checkout.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { exists } from "../../src/base/storage/files.ts";
import { execute, servedTools, succeed } from "../support/commands.ts";
import { brokenLinks, manualPages } from "../support/manual.ts";
import { startPracticeSite } from "../support/practice_site.ts";
import { CHECKOUT, SAMPLES } from "../support/program.ts";
import { Sandbox } from "../support/sandbox.ts";

/** With an empty cache, since what an earlier `npx` left there can hide a fault. */
function npm(box, args, cwd) {
  return succeed(["npm", ...args], { cwd, env: { npm_config_cache: box.path("npm-cache") } });
}

const ROUTES = {
  async "a packed tarball"(box, clone) {
    await npm(box, ["pack", "--pack-destination", box.root], clone);
    const { version } = JSON.parse(Deno.readTextFileSync(join(clone, "package.json")));
    return [box.path(`bookmark-research-${version}.tgz`)];
  },
  "a git URL": (_box, clone) => ["--install-links", `git+file://${clone}`],
};

/** A real export where the samples are at hand, and else the invented canvas. */
function bookmarks() {
  const sample = join(SAMPLES, "imports/firefox-nested.html");
  return exists(sample) ? sample : join(CHECKOUT, "demo/canvas");
}

for (const [route, prepare] of Object.entries(ROUTES)) {
  Deno.test(`installed from ${route}, it works without the checkout`, async () => {
    await using box = new Sandbox();
    const clone = box.path("clone");
    const prefix = box.path("npm prefix 书");
    await succeed(["git", "clone", "--quiet", CHECKOUT, clone]);
    const source = await prepare(box, clone);
    await npm(box, ["install", "--global", "--prefix", prefix, ...source], box.root);
    Deno.removeSync(clone, { recursive: true });

    // Only Node is on PATH, and Deno's cache is empty.
    Deno.mkdirSync(box.path("path"));
    const node = await succeed(["node", "-p", "process.execPath"]);
    Deno.symlinkSync(node.trim(), box.path("path/node"));
    const env = { ...box.env, PATH: box.path("path"), DENO_DIR: box.path("deno") };
    const options = { cwd: box.root, clearEnv: true, env };
    const command = join(prefix, "bin/bookmark-research");
    const json = async (...args) => JSON.parse(await succeed([command, ...args], options));

    assert((await json("sync", bookmarks())).counts.bookmarks > 10);
    const { results } = await json("search");
    const found = await json("find", results[0].title);
    assert(found.results.some(({ url }) => url === results[0].url));
    assert.equal((await execute([command, "no-such-command"], options)).code, 2);

    // The manual is where --help says, and none of its links needs the checkout.
    const [, readme] = /The manual starts at (.*)/.exec(
      await succeed([command, "--help"], options),
    );
    assert(readme.startsWith(prefix), readme);
    const manual = manualPages(dirname(readme));
    assert.equal(manual.length, manualPages(CHECKOUT).length);
    assert.deepEqual(brokenLinks(manual), []);

    // Saving starts the bundled workers that fetch and parse pages.
    await using _site = await startPracticeSite(join(dirname(readme), "demo/site.js"), box.root);
    await json("sync", "bookmarks.html", "--source-id", "practice");
    const urlsFor = async (...words) =>
      (await json("find", ...words, "--source", "practice")).results
        .map(({ url }) => new URL(url).pathname);
    assert.deepEqual(await urlsFor("grey", "liquid"), []);
    await json("config", "set", "direct.enabled=true", "direct.allow_hosts=127.0.0.1");
    const { saved, links } = await json("save", "--source", "practice");
    assert.deepEqual([saved, links.dead, links.moved], [4, 1, 1]);
    assert.deepEqual(await urlsFor("grey", "liquid"), ["/starter-care"]);

    const tools = await servedTools([command, "serve"], options);
    assert(tools.includes("search_bookmarks"));

    const { directory } = await json("export", "--format", "claude", "--output", "plugin");
    const entry = [join(directory, "bin/bookmark-research"), "serve"];
    assert.deepEqual(await servedTools(entry, { ...options, env: { ...env, PATH: "" } }), tools);
  });
}
