// names_test.ts runs these in a network of their own, and says which address each name has.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { connect } from "node:net";
import { recordChecks } from "../../../src/pages/link_checks.ts";
import { readArchived, readPage } from "../../../src/web/direct/mod.ts";
import { counts, library } from "../../finding/support.ts";
import { article, html, redirect } from "../../support/sites.ts";
import { article as prose, startStandIns } from "../../support/standins/mod.ts";
import { NEVER_SEND, PRIVATE, sample, SECRET } from "../wrapped_urls.ts";
import { reading, verdict } from "./support.ts";

const PAGE = article("Rye bread");
const TLS = { cert: Deno.readTextFileSync("site.pem"), key: Deno.readTextFileSync("site.key") };
const NONE_LISTED = { direct: { allow_hosts: [] } };

/** Starts a site at an address, and gives a function for its URL under a name. */
function siteAt({ sites }, hostname, routes = { "/": PAGE }, tls = {}) {
  const origin = sites.add(routes, { hostname, ...tls });
  return (name) => origin.replace(hostname, name);
}

const read = async ({ context }, url) => verdict(await readPage(context, { url }));

Deno.test("a public name is read, and one with a private address is not, also after a redirect", async () => {
  await using it = reading(NONE_LISTED);
  const inner = siteAt(it, "127.0.0.1");
  const outer = siteAt(it, "203.0.113.1", {
    "/": PAGE,
    "/in": redirect(302, inner("inner.example")),
  });
  const outcome = await readPage(it.context, { url: outer("public.example") });
  assert.deepEqual([outcome.status, outcome.online, outcome.private_host], ["ok", true, false]);
  for (
    const url of [inner("inner.example"), inner("both.example"), `${outer("public.example")}/in`]
  ) {
    const refused = await readPage(it.context, { url });
    assert.deepEqual([verdict(refused), refused.private_host], ["skipped private_address", true]);
  }
  assert.deepEqual(it.sites.visits.map(({ host }) => host), ["public.example", "public.example"]);
});

Deno.test("a range admits the names that lie in it, and a proxy tool's range is no literal", async () => {
  await using it = reading();
  const [inner, tunnel] = [siteAt(it, "127.0.0.1"), siteAt(it, "198.18.0.1")];
  assert.equal(await read(it, inner("wiki.lan")), "ok");
  assert.equal((await readPage(it.context, { url: inner("inner.example") })).private_host, true);
  assert.equal(await read(it, siteAt(it, "203.0.113.3")("printer.lan")), "skipped private_address");
  assert.equal(await read(it, tunnel("tunnelled.example")), "ok");
  assert.equal(await read(it, tunnel("198.18.0.1")), "skipped private_address");
});

Deno.test("a never_send host is read only if it is listed too", async () => {
  const privacy = { never_send: ["diary.example"] };
  for (const [allow_hosts, expected] of [[[], "skipped never_send"], [["diary.example"], "ok"]]) {
    await using it = reading({ privacy, direct: { allow_hosts } });
    assert.equal(await read(it, siteAt(it, "203.0.113.1")("diary.example")), expected);
    assert.equal(it.sites.visits.length, allow_hosts.length);
  }
});

Deno.test("a host that does not exist or does not answer is unknown, not dead", async () => {
  await using it = reading(NONE_LISTED);
  const outcomes = await it.readAll(["http://gone.example/a", "http://public.example:81/a"]);
  assert.deepEqual(outcomes.map(verdict), ["unknown no_such_host", "unknown connection"]);
  assert.deepEqual(outcomes.map(({ online }) => online), [false, false]);
});

Deno.test("a certificate must be for the host", async () => {
  await using it = reading(NONE_LISTED);
  assert.equal(await read(it, siteAt(it, "203.0.113.2", undefined, TLS)("secure.example")), "ok");
  const misnamed = siteAt(it, "203.0.113.1", undefined, TLS)("public.example");
  assert.equal(await read(it, misnamed), "unknown tls");
});

Deno.test("a proxy carries requests for public names, and the guard still holds", async () => {
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, client) => {
    tunnels.push(url.split(":")[0]);
    const site = connect(Number(url.split(":")[1]), "203.0.113.2", () => {
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      client.pipe(site).pipe(client);
    });
    for (const socket of [client, site]) socket.on("error", () => {}).unref();
  });
  await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve).unref());
  const https_proxy = `http://proxy.example:${proxy.address().port}`;
  await using it = reading(NONE_LISTED, { https_proxy, NO_PROXY: "secure.example" });
  const site = siteAt(it, "203.0.113.2", undefined, TLS);
  // Only the proxy knows the first name.
  assert.equal(await read(it, site("far.example")), "ok");
  assert.equal(await read(it, site("secure.example")), "ok");
  assert.equal(await read(it, site("inner.example")), "skipped private_address");
  assert.deepEqual(tunnels, ["far.example"]);
  proxy.close();
});

Deno.test("the archive gives its nearest copy with its date, and hears of no private URL", async () => {
  const settings = { direct: { wayback: true, allow_hosts: ["listed.example"] } };
  await using it = reading({ ...settings, privacy: { never_send: ["diary.example"] } });
  const url = "http://gone.example/rye?a=1";
  const wayback = it.sites.add({
    "/web/20200301000000id_/http://gone.example/rye": redirect(
      302,
      `/web/20191224101500id_/${url}`,
    ),
    "/web/20191224101500id_/http://gone.example/rye": PAGE,
  }, { hostname: "127.0.0.1" });
  it.box.env.BOOKMARK_RESEARCH_ENDPOINTS = JSON.stringify({ wayback });
  const ask = (url, private_host = false) =>
    readArchived(it.context, { url, private_host }, new Date("2020-03-01"));

  const hidden = ["listed.example", "diary.example", "wiki.lan", "a.example/?token=1"];
  for (const rest of hidden) assert.equal((await ask(`http://${rest}`)).result, "not_asked");
  assert.equal((await ask(url, true)).result, "not_asked");
  assert.deepEqual(it.sites.visits, []);

  const { page, archived_at, archive_url } = await ask(url);
  assert.deepEqual(
    [page.title, archived_at, archive_url],
    ["Rye bread", "2019-12-24T10:15:00Z", `${wayback}/web/20191224101500/${url}`],
  );
  assert.equal((await ask("http://gone.example/other")).result, "no_copy");
  it.box.write("settings.json", { direct: { enabled: true } });
  assert.equal((await ask(url)).result, "not_asked");
});

Deno.test("a missing host is dead after two runs in which others answered, and never while offline", async () => {
  await using it = library(NONE_LISTED);
  const gone = ["http://gone.example/a", "http://lapsed.example/a"];
  async function save(...flags) {
    const { notes = [] } = await it.box.json(["save", ...flags]);
    return [(await it.box.json(["links"])).counts.dead, /offline/.test(notes.join())];
  }
  await it.bookmark(gone);
  for (let run = 0; run < 3; run++) assert.deepEqual(await save(), [0, true]);
  await it.bookmark([...gone, siteAt(it, "203.0.113.1")("public.example")]);
  assert.deepEqual(await save(), [0, false]);
  assert.deepEqual(await save("--max-age", "0"), [2, false]);
});

Deno.test("save gives a dead link the archive's copy, marked and dated as such", async () => {
  await using it = library({ direct: { allow_hosts: [], wayback: true } });
  const url = `${siteAt(it, "203.0.113.1", {})("public.example")}/rye`;
  const copy = `/web/20191224101500id_/${url}`;
  const wayback = it.sites.add({ [copy]: PAGE, "*": redirect(302, copy) }, {
    hostname: "127.0.0.1",
  });
  it.box.env.BOOKMARK_RESEARCH_ENDPOINTS = JSON.stringify({ wayback });
  await it.bookmark([url]);
  const report = await it.box.json(["save"]);
  assert.deepEqual([counts(report), report.archived_copies], [{ no_text: 1 }, 1]);
  const { caveats, retrieved_at } = await it.box.json(["read-archive", url]);
  assert.deepEqual([caveats, retrieved_at], [["archived_copy"], "2019-12-24T10:15:00Z"]);
  assert.equal((await it.box.json(["links"])).counts.dead, 1);
});

Deno.test("a task reads sites for free, and leaves only a blocked public page to the providers", async () => {
  await using web = await startStandIns();
  web.setAnyPage((url) => ({ title: url, text: prose(url) }));
  await using it = library(NONE_LISTED, web.env);
  const open = siteAt(it, "203.0.113.1")("public.example");
  const walled = siteAt(it, "203.0.113.1", { "/": () => html("No", 403) })("diary.example");
  const inner = siteAt(it, "127.0.0.1")("inner.example");
  const server = await it.box.mcp();
  const { research_id } = await server.call("research_start", {
    brief: "Bread",
    questions: [{ id: "q", question: "How?" }],
  });
  const fetch = (operation_id, urls) =>
    server.call("research_fetch", { research_id, operation_id, question_id: "q", urls });
  const used = async () => (await server.call("research_status", { research_id })).usage;
  const before = await used();
  assert.equal((await fetch("first", [open])).sources[0].provider, "direct");
  assert.equal((await used()).fetch_calls, before.fetch_calls);
  await fetch("second", [walled, inner]);
  assert.equal((await used()).fetch_calls, before.fetch_calls + 1);
  const asked = web.all.flatMap(({ calls }) => calls).flatMap((call) => call.arguments.urls);
  assert.deepEqual(asked.map((url) => new URL(url).host), [new URL(walled).host]);
});

Deno.test("no path takes a wrapped private or secret URL to a site or to the archive", async () => {
  await using web = await startStandIns();
  const direct = { allow_hosts: [], wayback: true };
  await using it = library({ direct, privacy: { never_send: NEVER_SEND } });
  const site = siteAt(it, "203.0.113.1", {})("public.example");
  const wayback = it.sites.add({}, { hostname: "127.0.0.1" });
  it.box.env.BOOKMARK_RESEARCH_ENDPOINTS = JSON.stringify({ ...web.endpoints, wayback });
  const atSite = async (urls) =>
    (await sample(urls, 24)).map((url) => `${site}/to?u=${encodeURIComponent(url)}`);
  const hidden = [...await atSite(PRIVATE), ...await atSite([PRIVATE[0]])];
  const urls = [...hidden, ...await atSite(SECRET)];
  // The archive is asked only for dead links.
  const dead = { status: "dead", reader: "direct", checked_at: new Date().toISOString() };
  recordChecks(it.context, urls.map((url) => ({ url, ...dead, read_failed: true })));

  const server = await it.box.mcp();
  for (const some of Map.groupBy(hidden, (_url, at) => at >> 3).values()) {
    await server.attempt("fetch_web", { urls: some });
    assert.deepEqual(it.sites.visits, []);
  }
  const questions = [{ id: "q", question: "How?" }];
  const { research_id } = await server.call("research_start", { brief: "Bread", questions, urls });
  const next = { research_id, operation_id: "next", question_id: "q", next: 8 };
  await server.call("research_fetch", next);
  await it.bookmark([...urls, `${site}/gone`]);
  await it.box.json(["save"]);
  assert.deepEqual(
    it.sites.visits.map(({ path }) => path),
    ["/robots.txt", "/gone", `/web/20200301000000id_/${site}/gone`],
  );
  assert.deepEqual(web.all.flatMap(({ calls }) => calls), []);
});
