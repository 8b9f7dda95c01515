import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { exists } from "../../src/base/storage/files.ts";
import { HOSTILE } from "../research/report/invented.ts";
import { Sandbox } from "../support/sandbox.ts";
import { FINDINGS, pageWrite } from "../support/wiki.ts";
import { edit, filesIn, wikiIn } from "./fixture.ts";

const parser = new MarkdownIt({ html: true });
parser.validateLink = () => true;

const tokensOf = (markdown) =>
  parser.parse(markdown, {}).flatMap((at) => [at, ...at.children ?? []]);
const linksOf = (markdown) =>
  tokensOf(markdown).filter(({ type }) => type === "link_open").map((at) => at.attrGet("href"));
const markdownIn = (root) => Object.entries(filesIn(root)).filter(([path]) => path.endsWith(".md"));

Deno.test("every link in the folder is relative and works, and each quote links to its URL", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box, [FINDINGS[0], { ...FINDINGS[1], kind: "external_report" }]);
  await wiki.write("wren", { claims: ["c2"] });
  await wiki.write("heron");
  const links = [{ page_id: "wren", relation: "its rival" }];
  const { artifacts } = await wiki.write("heron", { claims: ["c2", "c1"], links }, 1);

  const files = markdownIn(wiki.root);
  assert.equal(files.length, 7);
  for (const [path, markdown] of files) {
    for (const link of linksOf(markdown).filter((link) => !link.startsWith("https://"))) {
      const found = link.startsWith("#")
        ? markdown.includes(`\n### ${link.slice(1).toUpperCase()}\n`)
        : exists(join(dirname(path), decodeURIComponent(link)));
      assert(found && !link.startsWith("/"), `${link} in ${path}`);
    }
    assert(!markdown.includes(box.root));
  }
  const page = wiki.read("pages/heron.md");
  for (const { url, title, quote } of FINDINGS) {
    assert(page.includes(`> ${quote}\n>\n> — [${title}](${url})`));
  }
  assert.match(page, /wren\.example\/faq\) · \*\*secondary/);
  assert.doesNotMatch(page, /heron\.example\/docs\) · \*\*secondary/);
  assert.match(page, /\[About wren\]\(\.\.\/pages\/wren\.md\): its rival/);
  assert.match(
    Deno.readTextFileSync(artifacts.markdown_file),
    /\[About wren\]\(.*wren\/1-\w+\.md\)/,
  );
  assert.match(page, /\[revision 1\]\(\.\.\/revisions\/heron\/1-/);
});

Deno.test("the catalog lists topics, then entities, by title; the log lists each write", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("a", { title: "Aardvark", kind: "entity" });
  await wiki.write("b", { title: "Zebra" });
  await wiki.write("c", { title: "émus", text: "🌱".repeat(130) });
  await wiki.write("b", { title: "Zebras", claims: ["c1", "c2"] }, 1);
  assert.deepEqual(wiki.read("index.md").match(/^(## |\| \[).*/gm), [
    "## Topics",
    `| [émus](pages/c.md) | c | 1 | 2031-03-04 | 1 | ${"🌱".repeat(120)} |`,
    "| [Zebras](pages/b.md) | b | 2 | 2031-03-04 | 2 | Heron is safe. |",
    "## Entities",
    "| [Aardvark](pages/a.md) | a | 1 | 2031-03-04 | 1 | Heron is safe. |",
  ]);
  assert.deepEqual(
    wiki.read("log.md").match(/^## .*/gm),
    ["Aardvark (r1)", "Zebra (r1)", "émus (r1)", "Zebras (r2)"]
      .map((title) => `## [2031-03-04] write | ${title}`),
  );
});

Deno.test("titles, notes and quotes stay text in every file", async () => {
  await using box = new Sandbox();
  const line = HOSTILE.replaceAll("\n", " ");
  const finding = {
    url: "javascript:alert(1)",
    quote: HOSTILE,
    title: line,
    kind: "external_report",
  };
  const wiki = await wikiIn(box, [finding]);
  await wiki.write("target", { title: line });
  const write = pageWrite("page", wiki.research_id, {
    title: line,
    text: HOSTILE,
    links: [{ page_id: "target", relation: HOSTILE }],
    review: { method: "human", reviewer: line, note: HOSTILE },
  });
  write.page.sections[0].heading = line;
  await wiki.call("wiki_write", { ...write, change_note: HOSTILE });

  for (const [path, markdown] of markdownIn(wiki.root)) {
    const tokens = tokensOf(markdown);
    assert.deepEqual(tokens.filter(({ type }) => /^(html|image|fence|code)/.test(type)), [], path);
    assert.equal(
      tokens.filter(({ type, tag }) => type === "heading_open" && tag === "h1").length,
      1,
    );
    assert.deepEqual(linksOf(markdown).filter((link) => link.includes(":")), [], path);
    assert(tokens.some(({ type, content }) => type === "text" && content.includes("<script>")));
    assert(!markdown.includes("[[Wiki]]"));
  }
});

Deno.test("half a surrogate pair, which no file can hold, is not taken for an edit", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("heron", { title: "Cut \ud83c", text: "Cut \ud83c" });
  assert.deepEqual(await wiki.codes(), []);
  assert.deepEqual((await wiki.write("heron", {}, 1)).warnings, []);
});

Deno.test("what somebody typed into a page's copy survives the next write", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("heron");
  assert.deepEqual((await wiki.write("heron", { text: "Second." }, 1)).warnings, []);
  edit(wiki.path("pages/heron.md"), (text) => `${text}My own thought.\n`);
  const { warnings } = await wiki.write("heron", { text: "Third." }, 2);
  const [kept] = warnings[0].match(/pages\/heron\.edited-\w+\.md/);
  assert.match(wiki.read(kept), /My own thought/);
  assert.match(wiki.read("pages/heron.md"), /Third\./);
});

Deno.test("a checkout with Windows line endings is the same Wiki", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("heron");
  for (const path of Object.keys(filesIn(wiki.root))) {
    edit(path, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`);
  }
  assert.deepEqual(await wiki.codes(), []);
  assert.deepEqual((await wiki.write("heron", {}, 1)).warnings, []);
});

Deno.test("files for readers that could not be written are made up by the next write", async () => {
  await using box = new Sandbox();
  const wiki = await wikiIn(box);
  await wiki.write("first");
  Deno.mkdirSync(wiki.path("pages/heron.md"));
  const written = await wiki.write("heron");
  assert.equal(written.revision, 1);
  assert.match(written.warnings[0], /behind until the next write/);
  assert.deepEqual(await wiki.codes(), ["catalog_stale"]);

  Deno.removeSync(wiki.path("pages/heron.md"));
  await wiki.write("wren");
  assert.match(wiki.read("pages/heron.md"), /^# About heron/);
  assert.deepEqual(wiki.read("log.md").match(/About \w+/g), [
    "About first",
    "About heron",
    "About wren",
  ]);
  assert.deepEqual(await wiki.codes(), []);
});
