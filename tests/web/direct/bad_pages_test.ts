import assert from "node:assert/strict";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { LIMITS } from "../../../src/web/direct/limits.ts";
import { readPage } from "../../../src/web/direct/mod.ts";
import { article, html, redirect } from "../../support/sites.ts";
import { reading, verdict } from "./support.ts";

function drip() {
  let timer;
  return html(
    new ReadableStream({
      start: (body) => void (timer = setInterval(() => body.enqueue(Buffer.from("<p>a")), 100)),
      cancel: () => clearInterval(timer),
    }),
  );
}

Deno.test("a page that hangs, drips or redirects in a circle costs only its own attempt", async () => {
  await using it = reading({ timeout_seconds: 3 });
  const routes = [it.sites.hang, drip, redirect(302, "/a"), article("Rye")];
  const outcomes = await it.readAll(routes.map((route) => `${it.sites.add({ "/a": route })}/a`));
  assert.deepEqual(
    outcomes.map(verdict),
    ["unknown timeout", "unknown timeout", "unknown bad_redirect", "ok"],
  );
});

Deno.test("a decompression bomb is read only up to the limit, and marked as cut", async () => {
  await using it = reading();
  const block = Buffer.alloc(32 * 2 ** 20, "rye ");
  const bombs = {
    gzip: Buffer.concat(Array(64).fill(gzipSync(block))),
    br: brotliCompressSync(block, { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } }),
  };
  for (const [encoding, body] of Object.entries(bombs)) {
    const headers = { "content-type": "text/plain", "content-encoding": encoding };
    const url = it.sites.add({ "/": () => new Response(body, { headers }) });
    const { page } = await readPage(it.context, { url });
    assert.deepEqual([page.text.length, page.cut], [LIMITS.characters, true], encoding);
  }
});

Deno.test("a body that breaks off is not taken for the page", async () => {
  await using it = reading();
  const half = gzipSync(article("Rye")).subarray(0, 200);
  const url = it.sites.add({ "/": () => html(half, 200, { "content-encoding": "gzip" }) });
  assert.equal(verdict(await readPage(it.context, { url })), "unknown connection");
});

Deno.test("a PDF over the limit is a good link without text", async () => {
  await using it = reading();
  const body = Buffer.alloc(LIMITS.pdfBytes + 1, "%PDF-1.4\n");
  const url = it.sites.add({ "/": () => new Response(body) });
  assert.equal(verdict(await readPage(it.context, { url })), "ok too_large");
});
