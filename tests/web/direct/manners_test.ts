import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { readPage, readPages } from "../../../src/web/direct/mod.ts";
import { article, html } from "../../support/sites.ts";
import { until } from "../../support/until.ts";
import { reading, verdict } from "./support.ts";

const PAGE = article("Rye");
const text = (body) => () => new Response(body);

function leastGap(visits) {
  return Math.min(...visits.slice(1).map(({ at }, before) => at - visits[before].at));
}

Deno.test("sixteen requests are under way at once, and a host gets one a second", async () => {
  await using it = reading();
  const full = Promise.withResolvers();
  let [open, mostOpen] = [0, 0];
  async function slow() {
    mostOpen = Math.max(mostOpen, ++open);
    if (open === 16) setTimeout(full.resolve, 200);
    await full.promise;
    open--;
    return new Response("Rye needs a sour dough.");
  }
  const sites = Array.from({ length: 24 }, () => it.sites.add({ "/a": slow, "/b": slow }));
  const outcomes = await it.readAll(sites.flatMap((site) => [`${site}/a`, `${site}/b`]));
  assert.deepEqual(outcomes.map(verdict), Array(48).fill("ok"));
  assert.equal(mostOpen, 16);
  for (const site of sites) {
    assert.deepEqual(it.sites.pathsAt(site), ["/robots.txt", "/a", "/b"]);
    assert(leastGap(it.sites.visitsTo(site)) >= 1000);
  }
});

Deno.test("robots.txt holds a bulk run, and not a page that was named", async () => {
  await using it = reading();
  const rules = "User-agent: *\nDisallow: /\n\nUser-agent: bookmark-research\n" +
    "Disallow: /shut*\nAllow: /shut/ajar\nCrawl-delay: 2";
  const strict = it.sites.add({ "/robots.txt": text(rules), "*": PAGE });
  const ailing = it.sites.add({ "/robots.txt": () => html("", 500), "*": PAGE });
  const paths = ["/shut/a", "/shut/ajar", "/open"];
  const outcomes = await it.readAll([...paths.map((path) => strict + path), `${ailing}/a`]);
  assert.deepEqual(outcomes.map(verdict), ["blocked robots", "ok", "ok", "unknown http_error"]);
  assert.deepEqual(it.sites.pathsAt(strict), ["/robots.txt", "/shut/ajar", "/open"]);
  assert.deepEqual(it.sites.pathsAt(ailing), ["/robots.txt"]);
  assert(leastGap(it.sites.visitsTo(strict)) >= 2000);
  assert.equal(verdict(await readPage(it.context, { url: `${strict}/shut/a` })), "ok");
});

Deno.test("a short Retry-After is waited out, and a long one leaves the host for later", async () => {
  await using it = reading();
  let asked = 0;
  const later = (seconds) => html("", 429, { "retry-after": seconds });
  const brief = it.sites.add({ "/a": () => asked++ === 0 ? later("2") : html(PAGE) });
  const long = it.sites.add({ "/a": () => later("3600"), "/b": PAGE });
  const outcomes = await it.readAll([`${brief}/a`, `${long}/a`, `${long}/b`]);
  assert.deepEqual(outcomes.map(verdict), ["ok", "blocked rate_limited", "unchecked host_busy"]);
  assert(leastGap(it.sites.visitsTo(brief).slice(1)) >= 2000);
  assert.deepEqual(it.sites.pathsAt(long), ["/robots.txt", "/a"]);
});

Deno.test("reading keeps step with its caller, and stops when the caller leaves", async () => {
  await using it = reading();
  const urls = Array.from({ length: 120 }, () => `${it.sites.add({ "/a": text("Rye.") })}/a`);
  const pagesAsked = () => it.sites.visits.filter(({ path }) => path === "/a").length;
  for await (const _first of readPages(it.context, urls.map((url) => ({ url })))) {
    await sleep(1500);
    break;
  }
  await sleep(300);
  assert(pagesAsked() > 1 && pagesAsked() < 60, `${pagesAsked()} pages were asked for`);
});

Deno.test("a deadline gives what there is, and a cancellation throws", async () => {
  await using it = reading();
  const [hanging, alsoHanging] = [1, 2].map(() => it.sites.add({ "*": it.sites.hang }));
  const targets = [{ url: hanging }, { url: it.sites.add({ "/": text("Rye.") }) }];
  const stop = new AbortController();
  const read = [];
  for await (const { url } of readPages({ ...it.context, deadline: stop.signal }, targets)) {
    read.push(url);
    stop.abort();
  }
  assert.deepEqual(read, [targets[1].url]);
  const late = await readPage({ ...it.context, deadline: AbortSignal.timeout(50) }, targets[0]);
  assert.equal(verdict(late), "unchecked deadline");

  const cancel = new AbortController();
  const context = { ...it.context, signal: cancel.signal };
  const run = Array.fromAsync(readPages(context, [{ url: alsoHanging }]));
  await until(() => it.sites.visitsTo(alsoHanging).length > 0);
  cancel.abort();
  await assert.rejects(run, { name: "AbortError" });
});
