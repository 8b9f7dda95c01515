import assert from "node:assert/strict";
import { HTML, netscape, POCKET_HTML, ROWS } from "./fixtures.ts";
import { read, refused, rowsOf, urlsOf } from "./support.ts";

const link = (name, more = "") => `<DT><A HREF="https://${name}.example/"${more}>${name}</A>`;
const entries = (...lines) => read(netscape(lines.join("\n")));

Deno.test("a description belongs to the one entry before it", async () => {
  const { items } = await entries(
    ...["<DT><H3>Folder</H3>", "<DD>Of the folder", "<DL><p>", link("a"), "</DL><p>"],
    ...[link("b"), "<DD>One<br>\ntwo<br>three", "<HR>", "<DD>Of nothing", link("c")],
    ...['<DT><A HREF="place:sort=8">Recent</A>', "<DD>Of the query"],
  );
  assert.deepEqual(items.map(({ note }) => note), ["Of the folder", "One\ntwo\nthree", undefined]);
  assert.equal(items[0].children[0].note, undefined);
});

Deno.test("markup in a description is no bookmark and swallows none", async () => {
  const strays = ["<script>", "<textarea>", "<title>", "<plaintext>", "<!--", '<img alt="', "<b"];
  for (const stray of strays) {
    const tree = await entries(
      ...["<DT><H3>Folder</H3>", "<DL><p>", link("a")],
      ...[`<DD>See <a href="https://inner.example/">this</a> ${stray}`, "</DL><p>", link("b")],
    );
    const [a, b] = rowsOf(tree);
    assert.deepEqual(urlsOf(tree), ["https://a.example/", "https://b.example/"], stray);
    assert.match(a.note, /^See this/);
    assert.deepEqual([b.folder, b.note], [[], undefined], stray);
  }
});

Deno.test("entities are decoded once, and a bare & is left alone", async () => {
  const { items } = await entries(
    '<DT><A HREF="https://a.example/?a=1&amp;b&copy=1&reg_id=2">&amp;lt; &#x1F980; Vec<T></A>',
  );
  assert.deepEqual(items, [{
    title: "&lt; 🦀 Vec<T>",
    url: "https://a.example/?a=1&b&copy=1&reg_id=2",
  }]);
});

Deno.test("a bookmarklet keeps the markup in its code", async () => {
  const url = "javascript:document.write('<dl><dt>x</dt></dl>')";
  const { items } = await entries(`<DT><A HREF="${url}">Run</A>`, link("b"));
  assert.deepEqual(items.map((item) => item.url), [url, "https://b.example/"]);
});

Deno.test("each dialect's own fields reach the note and the tags", async () => {
  const { items } = await entries(
    link("vivaldi", ' DESCRIPTION="From an attribute"'),
    link("firefox", ' SHORTCUTURL="ff" TAGS=" two words ,,b,b"'),
    link("linkding", ' TAGS="linkding:bookmarks.archived"'),
    "<DD>Summary[linkding-notes]My own[/linkding-notes]",
  );
  assert.deepEqual(items.map(({ note, tags }) => [note, tags]), [
    ["From an attribute", undefined],
    ["Keyword: ff", [{ text: "two words" }, { text: "b" }]],
    ["Summary\n\nMy own", undefined],
  ]);
});

Deno.test("entries that are no pages are reported by line", async () => {
  const tree = await entries(
    ...[link("a"), '<DT><A HREF="place:type=6">Tags</A>', "<DT><A>No address</A>"],
    '<DT><A HREF="http://bookmark.placeholder.url/">---</A>',
    ...['<DT><A HREF="https://open-quote.example/>Broken</A>', link("b")],
  );
  assert.deepEqual(urlsOf(tree), ["https://a.example/", "https://b.example/"]);
  assert.deepEqual(tree.skipped.map(({ position, reason }) => `${position}: ${reason}`), [
    "line 7: It is a saved Firefox query, not a page.",
    "line 8: It has no URL.",
    "line 9: It is a Vivaldi separator.",
    "line 10: Its <A> tag never ends; a quote may be missing.",
  ]);
});

Deno.test("folders may be empty, nameless, repeated or hold a slash", async () => {
  const folder = (name, ...inner) => [`<DT><H3>${name}</H3>`, "<DL><p>", ...inner, "</DL><p>"];
  const tree = await entries(
    ...folder("A/B", link("a")),
    ...folder("A/B", ...folder("", link("b"))),
    "<DT><H3>Without a list</H3>",
    link("c"),
  );
  assert.deepEqual(rowsOf(tree).map((row) => row.folder), [["A/B"], ["A/B", ""], []]);
  assert.equal(tree.items.length, 4);
});

Deno.test("an export that stops after an inner folder is half written; a snippet is not", async () => {
  const indented = HTML.replaceAll("</DL>", "  </DL>");
  await refused(
    read(indented.slice(0, indented.indexOf("<DT><H3>Kitchen"))),
    /before its last <\/DL>/,
  );
  assert.deepEqual(urlsOf(await read(`<DL>${link("a")}`)), ["https://a.example/"]);
});

Deno.test("a list left open in the middle of an export costs a warning, not the import", async () => {
  const tree = await read(HTML.replace("</DL><p>\n", ""));
  assert.equal(rowsOf(tree).length, 3);
  assert.match(tree.warnings[0], /lacks a <\/DL>/);
});

Deno.test("a heading over a list is a folder, unless it only says what has been read", async () => {
  const tree = await read(
    `${POCKET_HTML}<h1>Essays</h1><ol><li><a href="/about">About</a><li><a href="https://a.example/">A`
      .concat("</a></ol>"),
  );
  assert.deepEqual(rowsOf(tree).map(({ folder }) => folder), [...ROWS.map(() => []), ["Essays"]]);
  assert.deepEqual(tree.skipped, [{ position: "line 9", reason: "Its link is not a full URL." }]);
});

Deno.test("a canvas card's fake first link becomes its description", async () => {
  const page =
    '<style>p {}</style><div class="desc-content"><div>读 &amp; 写</div><div>Two</div></div>';
  const fake = `<DT><A HREF="data:text/html;charset=utf-8,${
    encodeURIComponent(page)
  }">A-1-说明</A>`;
  const tree = await entries(fake, link("a"), fake);
  assert.deepEqual([tree.title, tree.description, tree.items.length], ["A-1", "读 & 写\nTwo", 2]);
});

Deno.test("an emoji escaped in halves is whole again", async () => {
  const titles = ["&#xD83D;&#xDE00;", "&#55357;&#56832;", "&#55000;&#56832;"];
  const { items } = await entries(...titles.map((title) => link("a").replace(">a<", `>${title}<`)));
  assert.deepEqual(items.map(({ title }) => title), ["😀", "😀", "\ud6d8\ufffd"]);
});

Deno.test("a link that leads nowhere is skipped and reported", async () => {
  const hrefs = ['"/docs"', '"#top"', "“https://b.example/”", '"//c.example/"'];
  const tree = await entries(...hrefs.map((href) => `<DT><A HREF=${href}>Title</A>`));
  assert.deepEqual(urlsOf(tree), ["//c.example/"]);
  assert.deepEqual(tree.skipped.map(({ reason }) => /curly/.test(reason)), [false, false, true]);
});

Deno.test("linkding's mark for the archive is no tag, however it is spaced", async () => {
  const tree = await entries(link("a", ' TAGS="bread, linkding:bookmarks.archived"'));
  assert.deepEqual(rowsOf(tree)[0].tags, ["bread"]);
});

Deno.test("a link in a page's script is no bookmark, and a stray <script> hides none", async () => {
  const item = (name, title = name) => `<li><a href="https://${name}.example/">${title}</a></li>`;
  const script = `<script>write('<a href="https://advert.example/">x</a>')</script>`;
  const tree = await read(`<html>${script}<ul>${item("a", "On <script>")}${item("b")}</ul></html>`);
  assert.deepEqual(rowsOf(tree).map(({ title }) => title), ["On <script>", "b"]);
});

Deno.test("a large file gives the same in UTF-16, and with any kind of line end", async () => {
  const lines = Array.from({ length: 1500 }, (_, at) => [
    link(`颜色${at}`),
    ...at % 3 === 0 ? [`<DD>A note\nof ${"two 🎨 ".repeat(at % 40)}lines`] : [],
    ...at % 100 === 0 ? ["<DT><A>No URL</A>", "  <DT><H3>Folder</H3>", "<DL><p>", "</DL><p>"] : [],
  ]).flat();
  const text = netscape(lines.join("\n"));
  const whole = await read(new Uint8Array(Buffer.from(`\ufeff${text}`, "utf16le")));
  assert.deepEqual([urlsOf(whole).length, whole.skipped.length], [1500, 15]);
  for (const lineEnd of ["\n", "\r\n", "\r\r\n", "\r"]) {
    assert.deepEqual(await read(text.replaceAll("\n", lineEnd)), whole);
  }
  await refused(read(text.slice(0, -500)), /half written/);
});
