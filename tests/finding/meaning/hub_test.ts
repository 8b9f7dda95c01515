import assert from "node:assert/strict";
import { join } from "node:path";
import { sha256 } from "../../../src/base/hash.ts";
import { listDirectory } from "../../../src/base/storage/files.ts";
import { DEFAULT_MODEL, download, folderOf } from "../../../src/finding/meaning/hub.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { Tmux } from "../../support/tmux.ts";

const CONTENT = new TextEncoder().encode("0123456789".repeat(100));
const MODEL = {
  name: "maker/tiny",
  revision: "abc",
  files: [{ name: "weights", bytes: CONTENT.length, sha256: sha256(CONTENT) }],
};

/** A stand-in on loopback. `answer` gets each request and its number. */
function startHub(answer) {
  const hostname = "127.0.0.1";
  const requests = [];
  const server = Deno.serve({ hostname, port: 0, onListen() {} }, (request) => {
    requests.push([new URL(request.url).pathname, request.headers.get("range")]);
    return answer(request, requests.length);
  });
  const address = `http://${hostname}:${server.addr.port}`;
  return { requests, address, [Symbol.asyncDispose]: () => server.shutdown() };
}

const filesIn = (folder) =>
  listDirectory(folder).map(({ name }) => name).filter((name) => name !== "lock");

for (const knowsRanges of [true, false]) {
  Deno.test(`a cut download ${knowsRanges ? "resumes" : "starts again"}`, async () => {
    await using hub = startHub((_request, number) => {
      if (number === 1) return new Response(CONTENT.slice(0, 400));
      return knowsRanges
        ? new Response(CONTENT.slice(400), { status: 206 })
        : new Response(CONTENT);
    });
    await using box = new Sandbox({ HF_ENDPOINT: `${hub.address}/mirror` });
    const context = box.context(), folder = folderOf(context, MODEL);
    await assert.rejects(download(context, MODEL), /ended after 400 of 1000 bytes.*embed` again/);
    assert.deepEqual(filesIn(folder), ["weights.part"]);
    await download(context, MODEL);
    await download(context, MODEL);
    assert.deepEqual(Deno.readFileSync(join(folder, "weights")), CONTENT);
    const path = "/mirror/maker/tiny/resolve/abc/weights";
    assert.deepEqual(hub.requests, [[path, null], [path, "bytes=400-"]]);
  });
}

Deno.test("a file that was damaged in the cache is fetched again", async () => {
  await using hub = startHub(() => new Response(CONTENT));
  await using box = new Sandbox({ HF_ENDPOINT: hub.address });
  const path = box.write(
    "home/.cache/bookmark-research/models/maker--tiny/weights",
    CONTENT.toReversed(),
  );
  await download(box.context(), MODEL);
  assert.deepEqual(Deno.readFileSync(path), CONTENT);
});

Deno.test("`embed` says the size and waits for consent; no tool downloads", async () => {
  await using hub = startHub(() => new Response(null, { status: 404 }));
  await using box = new Sandbox({ HF_ENDPOINT: hub.address });
  assert.match(await box.error(["embed"]), /download 480 MB from 127.0.0.1:\d+.*Add --yes/);
  await using tmux = await Tmux.start(box);
  await tmux.type("bookmark-research embed", "Enter");
  await tmux.shows(/Download 480 MB from[^]*\[n\]/);
  await tmux.type("", "Enter");
  await tmux.shows(/Nothing was downloaded/);
  const server = await box.mcp();
  assert.match(await server.error("search_bookmarks", { query: "a", in: "meaning" }), /not set up/);
  assert.match(await server.error("library_overview", { topics: true }), /not set up/);
  assert.deepEqual(hub.requests, []);

  assert.match(await box.error(["embed", "--yes"]), /Could not download .*HTTP 404/);
  const { name, revision } = DEFAULT_MODEL;
  assert.deepEqual(hub.requests, [[`/${name}/resolve/${revision}/config.json`, null]]);
});

Deno.test("a file with the wrong hash is refused and deleted, whatever its length", async () => {
  const lengths = [DEFAULT_MODEL.files[0].bytes, 100_000];
  await using hub = startHub((_request, number) => new Response("x".repeat(lengths[number - 1])));
  await using box = new Sandbox({ HF_ENDPOINT: hub.address });
  for (const _length of lengths) {
    assert.match(await box.error(["embed", "--yes"]), /config.json is not the published file/);
    assert.deepEqual(filesIn(folderOf(box.context(), DEFAULT_MODEL)), []);
  }
});

Deno.test("the download is held to the hub's hosts", async () => {
  await using elsewhere = startHub(() => new Response("{}"));
  await using hub = startHub(() => Response.redirect(elsewhere.address));
  await using box = new Sandbox({ HF_ENDPOINT: hub.address });
  assert.match(await box.error(["embed", "--yes"]), /a host that is not the hub's/);
  assert.deepEqual([hub.requests.length, elsewhere.requests.length], [1, 0]);
  assert.match(
    await box.error(["embed", "--yes"], { env: { HF_ENDPOINT: "mirror" } }),
    /HF_ENDPOINT must/,
  );
});
