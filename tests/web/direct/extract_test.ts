import assert from "node:assert/strict";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { WorkerClient } from "../../../src/base/threads.ts";
import { dayOf } from "../../../src/web/direct/extract/dates.ts";
import { LIMITS } from "../../../src/web/direct/limits.ts";
import { extractPage } from "../../../src/web/direct/mod.ts";
import { CHECKOUT, SAMPLES, sampleTest } from "../../support/program.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { article } from "../../support/sites.ts";

const PROSE = "<p>Rye has little gluten, so the dough stays sticky however long it is kneaded.</p>";

function extractor(box) {
  const context = box.context();
  return (content, contentType, url) =>
    extractPage(context, { bytes: Buffer.from(content), contentType, url });
}

/** A PDF of one page. Readers rebuild the table of offsets that it lacks. */
function pdf(content) {
  const stream = deflateSync(content, { level: 1 });
  return Buffer.concat([
    Buffer.from(`%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 5 0 R
  /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Title(On rye)/Author(A. Baker)/CreationDate(D:20240531101500Z)>> endobj
5 0 obj <</Filter/FlateDecode/Length ${stream.length}>> stream\n`),
    stream,
    Buffer.from("\nendstream endobj\ntrailer <</Root 1 0 R/Info 4 0 R>>\n%%EOF"),
  ]);
}

const PDF_TEXT = "BT /F 12 Tf 50 700 Td (Rye is dense.) Tj ET";

Deno.test("a page becomes Markdown with its title, author and date, and without its frame", async () => {
  await using box = new Sandbox();
  const body = `${PROSE}<h2>Method</h2><ul><li>Mix <a href="../sour">the sour</a></li></ul>` +
    '<pre><code>bake --hot</code></pre><p><img src="data:image/png;base64,AAAA" alt="A loaf">' +
    '<a href="data:text/plain,BBBB">Take the recipe</a> with you.</p>';
  const head = '<meta name="author" content="A. Baker">' +
    '<meta property="article:published_time" content="2024-05-31T23:30:00-08:00">' +
    '<link rel="canonical" href="https://bread.example/rye">';
  const html = article("Rye bread", body, head);
  const { page: { text, ...facts }, declaredUrl } = await extractor(box)(
    html,
    undefined,
    "https://bread.example/a/b",
  );
  assert.deepEqual(facts, {
    kind: "html",
    title: "Rye bread",
    author: "A. Baker",
    published: "2024-05-31",
    cut: false,
  });
  assert.equal(declaredUrl, "https://bread.example/rye");
  assert.match(text, /## Method\n\n- Mix \[the sour\]\(https:\/\/bread\.example\/sour\)/);
  assert.match(text, /```\nbake --hot\n```/);
  assert.match(text, /Take the recipe with you/);
  assert.doesNotMatch(text, /About us|rights reserved|data:/);
});

const paragraphs = (topic, count) =>
  Array.from(
    { length: count },
    (_, at) => `<p>${`Of ${topic}, point ${at} is worth a sentence. `.repeat(8)}</p>`,
  )
    .join("");

Deno.test("a thread keeps its replies, an index its links, and a table its rows", async () => {
  await using box = new Sandbox();
  const extract = extractor(box);
  const textOf = async (html) =>
    (await extract(html, "text/html", "https://bread.example/")).page.text;

  const replies = ["salt", "steam", "seeds"]
    .map((topic) => `<div class="comment">${paragraphs(topic, 1)}</div>`).join("");
  const thread = `<main itemscope itemtype="https://schema.org/DiscussionForumPosting">` +
    `<article>${paragraphs("crust", 2)}</article>${replies}</main>`;
  assert.match(await textOf(thread), /crust.*salt.*steam.*seeds/s);

  const cards = Array.from(
    { length: 30 },
    (_, at) => `<li><a href="/${at}"><h2>Loaf ${at}</h2></a>`,
  );
  assert.match(
    await textOf(`<p>All our loaves, in order.</p><ul>${cards.join("")}</ul>`),
    /\[Loaf 29\]\(https:\/\/bread\.example\/29\)/,
  );

  const facts = "<dl><dt>Levain</dt><dd>A <u>young</u> sour.</dd></dl>" +
    "<table><tr><th>Flour</th><th>Water</th></tr><tr><td>Rye</td><td>80</td></tr></table>";
  const text = await textOf(article("Terms", paragraphs("water", 2) + facts));
  assert.match(text, /Levain\s+A young sour\..*\| Rye \| 80 \|/s);

  assert.match(
    await textOf(`<div id=app></div><noscript>${paragraphs("oats", 2)}</noscript>`),
    /oats/,
  );
});

Deno.test("the same text comes out however the page was written or encoded", async () => {
  await using box = new Sandbox();
  const extract = extractor(box);
  const gbk = Buffer.from("c3e6b0fc", "hex");
  const around = (before, bytes) => Buffer.concat([Buffer.from(`${before}<p>`), bytes]);
  const forms = [
    [around("", gbk), "text/html; charset=GB2312"],
    [around(`<!--${" ".repeat(2000)}--><meta charset="gbk">`, gbk), "text/html"],
    [Buffer.from("\ufeff<p>面包", "utf16le"), "text/html; charset=gbk"],
    ["<!doctype html><title>T</title><p>面包"],
    ["<html><head><title>T</title><body><p>面包"],
    ["<html><head></head><body></body></html><p>面包"],
    [gbk, "text/plain; charset=gbk"],
    [around('<meta charset="gbk">', gbk), "text/html; charset=utf-8"],
  ];
  for (const [at, [content, type]] of forms.entries()) {
    assert.equal((await extract(content, type)).page?.text, "面包", `form ${at}`);
  }
  for (const type of ["text/html", "text/plain"]) {
    assert.equal((await extract(Buffer.from("Pain doré", "latin1"), type)).page.text, "Pain doré");
  }
});

Deno.test("Markdown and plain text are kept as written, without control characters", async () => {
  await using box = new Sandbox();
  const { page } = await extractor(box)("# Rye\r\n\r\nUse <b>\x1b[31m.\r\n", "text/markdown");
  assert.deepEqual(page, { kind: "text", title: "Rye", text: "# Rye\n\nUse <b>[31m.", cut: false });
});

Deno.test("a PDF gives its text and facts; a damaged one and a bomb cost only themselves", async () => {
  await using box = new Sandbox();
  const extract = extractor(box);
  assert.deepEqual(await extract("%PDF-1.4 and no more"), { problem: "unreadable" });
  const bomb = Buffer.alloc(LIMITS.pdfStreamBytes * 2, " ");
  bomb.write(PDF_TEXT, bomb.length - 100);
  assert.deepEqual(await extract(pdf(bomb)), { problem: "unreadable" });
  assert.deepEqual((await extract(pdf(PDF_TEXT))).page, {
    kind: "pdf",
    title: "On rye",
    author: "A. Baker",
    published: "2024-05-31",
    text: "Rye is dense.",
    cut: false,
  });
});

Deno.test("a page of too many tags is cut, and one nested too deeply costs only itself", async () => {
  await using box = new Sandbox();
  const extract = extractor(box);
  const { page } = await extract(
    `<html><body>${PROSE}${"<!-- <p> -->".repeat(LIMITS.tags)}<p>The end.`,
  );
  assert.deepEqual([page.cut, /sticky/.test(page.text), /end/.test(page.text)], [
    true,
    true,
    false,
  ]);
  assert.deepEqual(await extract("<div>".repeat(50_000), "text/html"), { problem: "too_complex" });
  assert.match((await extract(PROSE, "text/html")).page.text, /sticky/);
});

Deno.test("a PDF as large as the limit allows is read", async () => {
  await using box = new Sandbox();
  const small = pdf(PDF_TEXT);
  const padding = Buffer.alloc(LIMITS.pdfBytes - small.length, " ");
  assert.equal((await extractor(box)(Buffer.concat([small, padding]))).page?.text, "Rye is dense.");
});

Deno.test("a date is read as pages write it, or not at all", () => {
  const forms = [
    "2024-05-31T01:00+09:00",
    "2024/5/31",
    "2024年5月31日",
    "May 31st, 2024",
    "31 May 2024",
  ];
  assert.deepEqual(forms.map(dayOf), forms.map(() => "2024-05-31"));
  assert.deepEqual(["yesterday", "2024-02-30", "0001-01-01", "3"].filter(dayOf), []);
});

sampleTest("the bundled parser reads CJK PDFs that embed no character map", async () => {
  const bundled = new URL(`file://${CHECKOUT}/dist/workers/sandbox.js`);
  using parser = new WorkerClient(bundled, { read: "inherit" });
  const textOf = async (name) =>
    (await parser.ask({ bytes: Deno.readFileSync(join(SAMPLES, "pages", name)) })).page.text;
  assert.equal(await textOf("noembed-sjis.pdf"), "あいうえお");
  assert.match(await textOf("XiaoBiaoSong.pdf"), /^目\s*录/);
});
