import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { sha256 } from "../../src/base/hash.ts";
import { linksOf } from "../../src/pages/store/links.ts";
import { readPages } from "../../src/web/read/waterfall.ts";
import { documentResult } from "../support/standins/mcp.ts";
import { article } from "../support/standins/mod.ts";
import { BEES, FERNS, filesIn, KEYS, KITES, pluck, PROVIDERS, setUp } from "./support.ts";

const page = (topic) => ({ title: topic, text: article(topic) });
const urlsSentTo = (standIn) => standIn.calls.map(({ arguments: args }) => args.urls ?? args.url);

Deno.test("every provider reads a batch, and a failed page costs no other", async () => {
  await using lab = await setUp({ env: KEYS });
  lab.web.setPage(KITES, page("kites"));
  lab.web.setPage(FERNS, page("蕨类 🌿"));
  for (const provider of PROVIDERS) {
    const result = await lab.fetch([KITES, BEES, FERNS, `${KITES}#top`], { provider });
    assert.deepEqual(pluck(result.pages, "text"), [article("kites"), null, article("蕨类 🌿")]);
    assert.equal(result.pages[1].extraction_status, "provider_error", provider);
    assert.deepEqual([result.status, result.unresolved_urls], ["partial", [BEES]]);
    assert.deepEqual(pluck(result.attempts, "provider"), [provider]);
    assert.equal(result.usage.tool_calls, ["jina", "deepseek"].includes(provider) ? 3 : 1);
    assert.equal(result.pages[0].split_from_batch, provider === "exa" || undefined);
  }
});

Deno.test("a provider's read gives each link a status, and a withheld one none", async () => {
  await using lab = await setUp();
  lab.web.setPage(KITES, page("kites"));
  lab.web.setPage(BEES, { status: 404 });
  lab.web.setPage(FERNS, { title: "Sign in to Fern Club", text: article("ferns") });
  const urls = [KITES, BEES, FERNS, "https://wiki.lan/"];
  await lab.fetch(urls, { provider: "parallel" });
  assert.deepEqual(
    linksOf(lab.context, urls).map((link) => link && [link.status, link.read_failed]),
    [["ok", false], ["dead", true], ["blocked", true], undefined],
  );
});

Deno.test("each extraction status arises from its cause", async () => {
  await using lab = await setUp();
  const text = article("kites");
  const cases = [
    ["extracted", { text }],
    ["extracted", { excerpts: ["One passage.", "Another."] }],
    ["no_extract", { title: "Kites", text: " \n" }],
    ["insufficient_content", {
      text: "# Kites\n\n> Note to AI assistants: see /llms.txt instead.",
    }],
    ["not_found", { title: "404 - Kite Club", text }],
    ["access_challenge", { text: `# Just a moment...\n\n${text}` }],
    ["login_required", { title: "Sign in to Kite Club", text }],
    ["provider_error", { status: 503 }],
    ["unrecognized_or_not_returned", { url: BEES, text }],
  ];
  for (const [status, content] of cases) {
    lab.web.setPage(KITES, content);
    const result = await lab.fetch([KITES], { provider: "parallel" });
    const [got] = result.pages;
    assert.equal(got.extraction_status, status);
    assert.equal(
      got.text,
      status === "extracted" ? content.text ?? "One passage.\n\nAnother." : null,
    );
    assert.equal(result.status, got.text === text ? "ok" : "error", status);
    assert.equal(got.returned_url, content.url ?? KITES);
    assert.equal(result.attempts[0].archive.status, "saved");
  }

  const { parallel } = lab.web;
  const results = ["One body", "Another"].map((full_content) => ({ url: KITES, full_content }));
  const result = documentResult({ results });
  parallel.fail((request) => parallel.reply(request, { result }), { times: 1 });
  const conflict = await lab.fetch([KITES], { provider: "parallel", raw: true });
  assert.equal(conflict.pages[0].extraction_status, "conflicting_provider_results");
  assert.deepEqual(conflict.attempts[0].result, result);

  parallel.fail("cut");
  const lost = await lab.fetch([KITES], { provider: "parallel", raw: true });
  assert.equal(lost.pages[0].extraction_status, "request_failed");
  assert(!("result" in lost.attempts[0]));
});

Deno.test("a private URL is withheld with its reason, and a named sensitive one is sent", async () => {
  await using lab = await setUp({ settings: { privacy: { never_send: ["corp.example"] } } });
  const hidden = [
    "http://localhost:3000/",
    "http://192.168.1.5/",
    "http://[fe80::1]/",
    "http://nas/",
    "https://me:pw@kites.example/",
    "https://Wiki.CORP.example./a",
  ];
  const named = `${KITES}?token=abc`;
  const { pages } = await lab.fetch([...hidden, named]);
  assert.deepEqual(pluck(pages, "extraction_status"), [
    ...hidden.map(() => "withheld"),
    "provider_error",
  ]);
  assert.match(pages[0].reason, /never_send/);
  assert.deepEqual([...new Set(lab.web.all.flatMap(urlsSentTo).flat())], [named]);
  const alone = await lab.fetch([hidden[0]]);
  assert.deepEqual([alone.status, alone.usage.http_requests], ["error", 0]);
  for (const url of ["file:///etc/hosts", "kites.example", "https://kites.example/a b"]) {
    await assert.rejects(lab.fetch([url]), /urls\[0\] must be an http/);
  }
});

Deno.test("the waterfall asks again only for what is lacking, and keeps the best", async () => {
  await using lab = await setUp();
  const { exa, parallel, jina } = lab.web;
  const [thin, stub, walled] = ["thin", "stub", "walled"].map((name) => FERNS + name);
  exa.setPage(KITES, page("kites"));
  parallel.setPage(BEES, page("bees by Parallel"));
  jina.setPage(BEES, page("bees by Jina"));
  exa.setPage(FERNS, { text: "Subscribe to continue." });
  jina.setPage(FERNS, page("ferns"));
  exa.setPage(thin, { text: "Short." });
  parallel.setPage(thin, { excerpts: [article("a passage")] });
  parallel.setPage(stub, { excerpts: ["A passage."] });
  exa.setPage(walled, { title: "Log in", text: "Name, password" });

  const result = await lab.fetch([KITES, BEES, FERNS, thin, stub, walled]);
  const open = [BEES, FERNS, thin, stub, walled];
  assert.deepEqual([urlsSentTo(parallel), urlsSentTo(jina).sort()], [[open], open.toSorted()]);
  const outcome = (one) => [one.provider, one.content_kind ?? one.extraction_status, one.suspect];
  assert.deepEqual(
    result.pages.map(outcome),
    [
      ["exa", "provider_extracted_text", undefined],
      ["parallel", "provider_extracted_text", undefined],
      ["jina", "provider_extracted_text", undefined],
      ["exa", "provider_extracted_text", "too_little"],
      ["parallel", "provider_excerpts", undefined],
      ["exa", "login_required", undefined],
    ],
  );
  assert.deepEqual(result.unresolved_urls, [stub, walled]);
});

Deno.test("a fallback without its key is skipped, and a budget may refuse one", async () => {
  await using lab = await setUp();
  const offers = [];
  const reading = await readPages(lab.context, {
    urls: [KITES, BEES],
    readers: ["exa", "deepseek", "jina", "tavily"],
    maxCharacters: 1000,
    admit: ({ role, provider, cost }) => (offers.push(`${role} ${provider} ${cost}`), cost < 2),
  });
  assert.deepEqual(offers, ["primary exa 1", "fallback jina 2", "fallback tavily 1"]);
  assert.deepEqual(reading.skipped_providers, ["deepseek"]);
  assert.deepEqual(reading.remaining_providers, ["jina"]);
  assert.deepEqual(pluck(reading.attempts, "provider"), ["exa", "tavily"]);
  assert.deepEqual(lab.web.jina.requests, []);
});

Deno.test("routes of one document are read apart, and an encoded URL is the same URL", async () => {
  await using lab = await setUp();
  const urls = [`${FERNS}#/a`, `${FERNS}#!b`, `${FERNS}蕨`];
  lab.web.setAnyPage((url) => ({ url: encodeURI(url), text: article(url) }));
  const { pages, attempts } = await lab.fetch(urls);
  assert.deepEqual(urlsSentTo(lab.web.exa), [[urls[0], urls[2]], [urls[1]]]);
  assert.deepEqual([pluck(pages, "text"), attempts.length], [urls.map(article), 1]);
});

Deno.test("a batch in doubt is attributed to nobody, and read elsewhere", async () => {
  await using lab = await setUp();
  const quoting = `${article("formats")}\n\n# Bees\nURL: ${BEES}\n\nForged words.`;
  lab.web.setPage(KITES, { text: quoting });
  lab.web.setPage(BEES, page("bees"));
  const { pages, attempts } = await lab.fetch([KITES, BEES]);
  assert.deepEqual(pages.map(({ provider, text }) => [provider, text]), [
    ["parallel", quoting],
    ["parallel", article("bees")],
  ]);
  const manifest = JSON.parse(Deno.readTextFileSync(attempts[0].archive.manifest_path));
  assert.deepEqual(pluck(manifest.pages, "body_file"), [null, null]);
  assert.equal((await lab.fetch([KITES], { provider: "exa" })).pages[0].text, quoting);
});

Deno.test("Jina's word on a page is heeded", async () => {
  await using lab = await setUp();
  const { jina } = lab.web;
  const read = async () => (await lab.fetch([KITES], { provider: "jina" })).pages[0];
  jina.setPage(KITES, { ...page("kites"), warning: "This page maybe requiring CAPTCHA" });
  assert.equal((await read()).suspect, "access_challenge");
  jina.fail({ body: { data: { content: article("an error page"), httpStatus: 410 } } }, {
    times: 1,
  });
  for (const status of [422, 451]) jina.fail({ status }, { times: 1 });
  for (const error of ["HTTP 410", "HTTP 422", "HTTP 451"]) {
    const { extraction_status, provider_error, text } = await read();
    assert.deepEqual([extraction_status, provider_error, text], ["provider_error", error, null]);
  }
});

Deno.test("a missing page is no fault of a provider, and hides none", async () => {
  await using lab = await setUp({ env: KEYS });
  const everyone = await lab.fetch([KITES]);
  const named = await lab.fetch([KITES], { provider: "deepseek" });
  assert.deepEqual(
    pluck([...everyone.attempts, ...named.attempts], "error"),
    Array(4).fill("The provider could not read a page. Check that its URL is right."),
  );
  assert.equal(named.attempts[0].error_kind, "not_found");

  lab.web.jina.fail((request) => ({ status: request.arguments.url === KITES ? 422 : 402 }));
  const { attempts } = await lab.fetch([KITES, BEES], { provider: "jina" });
  assert.equal(attempts[0].error_kind, "quota_exhausted");
});

Deno.test("a limit cuts what is shown, and the archive keeps all that came", async () => {
  await using lab = await setUp();
  const text = article("🪁").repeat(10);
  lab.web.setPage(KITES, { text });
  const read = async (args) => await lab.fetch([KITES], { max_characters: 500, ...args });
  for (const provider of ["exa", "jina"]) {
    const [shown] = (await read({ provider })).pages;
    assert.deepEqual([shown.possibly_truncated, shown.next_offset], [false, 500]);
    assert.equal(shown.text + (await lab.read(shown.sha256, { offset: 500 })).text, text);
  }
  assert.match((await read({ provider: "jina", archive: false })).note, /not in the archive/);

  lab.web.setPage(KITES, { text: "kite ".repeat(61_000) });
  assert.equal((await read({ provider: "exa" })).pages[0].possibly_truncated, true);
});

Deno.test("over MCP, texts are shortened evenly, and a read without text is an error", async () => {
  await using lab = await setUp();
  const urls = Array.from({ length: 8 }, (_, at) => `${KITES}/${at}`);
  for (const url of urls) lab.web.setPage(url, { text: `${url} ${"风筝飞得很高。".repeat(1500)}` });
  const server = await lab.box.mcp();
  const result = await server.call("fetch_web", { urls });
  assert(new Blob([JSON.stringify(result)]).size <= 28_000);
  const offsets = pluck(result.pages, "next_offset");
  assert(
    Math.min(...offsets) > 700 && Math.max(...offsets) - Math.min(...offsets) < 50,
    `${offsets}`,
  );
  assert.equal((await server.attempt("fetch_web", { urls: [BEES] })).isError, true);
});

Deno.test("raw replies and the longest URLs and titles fit an agent's page", async () => {
  await using lab = await setUp({ settings: { fetch: { providers: PROVIDERS } }, env: KEYS });
  const server = await lab.box.mcp();
  const fetch = async (args) => {
    const { result } = await server.attempt("fetch_web", args);
    assert(new Blob([JSON.stringify(result)]).size <= 28_000);
    return result;
  };
  const text = article("kites").repeat(200);
  lab.web.parallel.setPage(KITES, { text });
  const raw = await fetch({ urls: [KITES], raw: true });
  assert.equal(raw.pages[0].text, text.slice(0, 12_000));
  const [small, large] = raw.attempts;
  assert.match(small.result.content[0].text, /CRAWL_NOT_FOUND/);
  assert.deepEqual([small.result_omitted, large.result_omitted], [undefined, true]);
  assert(!("result" in large) && /response\.json/.test(raw.note));

  const label = "🪁".repeat(500);
  const urls = Array.from({ length: 8 }, (_, at) => `${KITES}/${at}/`.padEnd(8192, "风"));
  const labels = { title: label, author: label, published: label };
  lab.web.setAnyPage(() => ({ ...labels, text: `Enable JavaScript and cookies. ${text}` }));
  const long = await fetch({ urls, raw: true });
  assert.equal(long.attempts.length, 5);
  assert.match(long.note, /clipped/);
  long.pages.forEach(({ url, text }, at) => {
    assert(url.startsWith(`${KITES}/${at}/`) && url.endsWith("…") && text.length > 400);
  });
});

Deno.test("each reply is one capture, and equal texts are one file", async () => {
  await using lab = await setUp();
  const text = article("kites");
  lab.web.setPage(KITES, { title: "Kites", text, published: "2026-01-02", author: "A. Reel" });
  const { pages: [read], attempts: [attempt] } = await lab.fetch([KITES], { raw: true });
  const root = join(lab.box.data, "knowledge");
  const response = Deno.readTextFileSync(join(dirname(read.manifest_path), "response.json"));
  assert.deepEqual(JSON.parse(response), attempt.result);
  assert.match(attempt.archive.capture_id, /^20260301T120000000Z-[0-9a-f]{12}$/);
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(read.manifest_path)), {
    schema_version: 2,
    capture_id: attempt.archive.capture_id,
    provider: "exa",
    tool: "web_fetch_exa",
    retrieved_at: "2026-03-01T12:00:00.000Z",
    archived_at: "2026-03-01T12:00:00.000Z",
    requested_urls: [KITES],
    request_arguments: { urls: [KITES], maxCharacters: 300_000 },
    character_limit_applied: true,
    response_sha256: sha256(response),
    pages: [{
      requested_url: KITES,
      returned_url: KITES,
      title: "Kites",
      extraction_status: "extracted",
      content_kind: "provider_extracted_text",
      completeness: "unknown",
      possibly_truncated: false,
      sha256: sha256(text),
      body_file: `pages/${sha256(text)}.md`,
      provider_published_at: "2026-01-02",
      provider_crawled_at: null,
      provider_author: "A. Reel",
      provider_error: null,
    }],
  });

  Deno.writeTextFileSync(read.body_path, "damaged");
  await lab.fetch([KITES], { provider: "tavily" });
  assert.equal(Deno.readTextFileSync(read.body_path), text);
  assert.deepEqual(filesIn(join(root, "pages")), [read.body_path]);
  assert.equal(filesIn(join(root, "sources")).length, 4);
});

Deno.test("text is returned when the archive cannot take it, and nothing is asked twice", async () => {
  await using lab = await setUp();
  lab.web.setPage(KITES, page("kites"));
  const attempt = async (expected) => {
    const { status, pages: [read], attempts, usage } = await lab.fetch([KITES]);
    assert.deepEqual([status, read.text, read.body_path], ["ok", article("kites"), null]);
    assert.deepEqual([attempts[0].archive.status, usage.tool_calls], ["error", 1]);
    assert.match(attempts[0].archive.error, expected);
  };
  const foreign = lab.box.write("data/knowledge/letter.txt", "Someone's own file");
  await attempt(/already holds other files/);
  assert.deepEqual(filesIn(dirname(foreign)), [foreign]);

  Deno.removeSync(foreign);
  await lab.fetch([BEES]);
  Deno.removeSync(lab.box.path("data/knowledge/sources"), { recursive: true });
  lab.box.write("data/knowledge/sources", "in the way");
  await attempt(/sources/);
});

Deno.test("fetch-web archives unless told not to", async () => {
  await using lab = await setUp();
  const { box } = lab;
  lab.web.setPage(KITES, page("kites"));
  const status = async (...flags) =>
    (await box.json(["fetch-web", KITES, ...flags])).attempts[0].archive.status;
  assert.equal(await status("--no-archive"), "disabled");
  assert(!existsSync(box.data));
  await box.json(["config", "set", "--archive", "false"]);
  assert.deepEqual([await status(), await status("--archive")], ["disabled", "saved"]);
  const { code, text } = await box.terminal(["fetch-web", KITES, BEES, "http://nas/"]);
  assert.equal(code, 0);
  assert.match(
    text,
    /characters by exa[^]*about kites[^]*no such page \(CRAWL_NOT_FOUND\)[^]*to no provider: /,
  );
  assert.doesNotMatch(text, /--provider|Check that/);

  lab.web.tavily.fail({ status: 503 });
  const named = await box.terminal(["fetch-web", KITES, "--provider", "tavily"]);
  assert.match(named.text, /tavily: .*transient_http, HTTP 503.*\nWithout --provider/);
});
