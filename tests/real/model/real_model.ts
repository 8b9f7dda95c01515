// Downloads the default model unless the user's cache has it, and runs it: `deno task test:model`.
import assert from "node:assert/strict";
import { dirname } from "node:path";
import { ModelWorker } from "../../../src/finding/meaning/model_worker.ts";
import { cosine } from "../../../src/finding/meaning/vectors.ts";
import { NETWORK_VARIABLES } from "../../../src/hosts/package/launch.ts";
import { cacheFolder } from "../../../src/settings/locations.ts";
import { Sandbox } from "../../support/sandbox.ts";
import texts from "./texts.json" with { type: "json" };

const TITLES = [
  "Dependency cooldowns: let new releases age before you install them",
  "Reviving a neglected sourdough starter",
  "Tide tables for the north coast",
  "手冲咖啡入门：水温与研磨",
  "怎样给自行车换内胎",
  "Choosing a first telescope",
];

/** A sandbox has none of our environment, so it is given the way to the hub and the cache. */
function withHub() {
  const passed = ["HF_ENDPOINT", "SSL_CERT_FILE", "SSL_CERT_DIR", ...NETWORK_VARIABLES].filter((
    name,
  ) => Deno.env.has(name));
  return new Sandbox({
    ...Object.fromEntries(passed.map((name) => [name, Deno.env.get(name)])),
    XDG_CACHE_HOME: dirname(cacheFolder(Deno.env.get, Deno.env.get("HOME"))),
  });
}

Deno.test("the default model", async ({ step }) => {
  await using box = withHub();
  const links = TITLES.map((title, at) => `- [${title}](https://page-${at}.example/)`);
  await box.json(["sync", box.write("marks.md", links.join("\n"))]);
  const { model, embedded } = await box.json(["embed", "--yes"]);
  assert.equal(embedded, TITLES.length);

  await step("finds paraphrases and the other language, and nothing for nonsense", async () => {
    const server = await box.mcp();
    const first = async (query) =>
      (await server.call("search_bookmarks", { query, in: "meaning" })).results[0]?.title;
    assert.equal(await first("wait before upgrading packages"), TITLES[0]);
    assert.equal(await first("天文望远镜怎么选"), TITLES[5]);
    assert.equal(await first("brewing coffee by hand"), TITLES[3]);
    assert.equal(await first("xqzt vvkp jjwr"), undefined);
  });

  await step("gives the vectors of sentence-transformers", async () => {
    const reference = Deno.readTextFileSync(new URL("reference.txt", import.meta.url)).trim()
      .split("\n").map((line) => new Float16Array(Uint8Array.fromBase64(line).buffer));
    using worker = new ModelWorker(model);
    const cosines = (await worker.encode(texts)).map((ours, at) => cosine(ours, reference[at]));
    console.log(
      `The least cosine of ${cosines.length} texts is ${Math.min(...cosines).toFixed(4)}.`,
    );
    assert.equal(cosines.length, 50);
    assert.deepEqual(texts.filter((_, at) => !(cosines[at] > 0.97)), []);
  });
});
