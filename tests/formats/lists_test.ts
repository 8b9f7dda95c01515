import assert from "node:assert/strict";
import { read, rowsOf, urlsOf } from "./support.ts";

Deno.test("Markdown gives its inline, reference, bracketed, HTML and bare links", async () => {
  const tree = await read(
    `<div align="center"><img src="https://logo.example/a.png"></div>

[**Bold** \`code\`](https://a.example/文档?x=%41) - why it matters

- [ ] [Named][ref] and <https://c.example/>
- [![badge](https://badge.example/b.svg)](https://d.example/)
- <a href="https://e.example/?a&amp;b">Anchor</a>
- [Relative](../notes.md), [here](#top), \`https://inline-code.example/\`

| url | title |
| --- | --- |
| https://f.example/ | Cell |

\`\`\`
https://fenced.example/
\`\`\`

    https://indented.example/

[ref]: https://b.example/
`,
    "links.md",
  );
  assert.deepEqual(rowsOf(tree).map(({ title, url, note }) => [title, url, note]), [
    ["Bold code", "https://a.example/文档?x=%41", "why it matters"],
    ["Named", "https://b.example/", undefined],
    ["", "https://c.example/", undefined],
    ["", "https://d.example/", undefined],
    ["Anchor", "https://e.example/?a&b", undefined],
    ["Cell", "https://f.example/", undefined],
  ]);
});

Deno.test("a bare URL keeps its own punctuation and drops the sentence's", async () => {
  const lines = {
    "(see https://a.example/Rust_(fungus)).": "https://a.example/Rust_(fungus)",
    "见https://b.example/文档。然后": "https://b.example/文档",
    "（https://c.example/），": "https://c.example/",
    "**https://d.example/__init__.py**": "https://d.example/__init__.py",
    "https://e.example/?a[]=1&copy;=2, then": "https://e.example/?a[]=1&copy;=2",
    '"HTTP://localhost:8080/#/route"': "HTTP://localhost:8080/#/route",
    "\t\tfile:///papers/a.pdf": "file:///papers/a.pdf",
  };
  const tree = await read(Object.keys(lines).join("\n\n"), "links.txt");
  assert.deepEqual([tree.format, urlsOf(tree)], ["url-list", Object.values(lines)]);
});

Deno.test("text on one side of a bare URL is its title", async () => {
  const text =
    "https://a.example/ | First\nSecond - https://b.example/\nSee https://c.example/ now";
  assert.deepEqual(rowsOf(await read(text, "tabs.txt")).map(({ title }) => title), [
    "First",
    "Second",
    "",
  ]);
});

const entriesOf = (tree) => rowsOf(tree).map(({ title, url, note = "" }) => [title, url, note]);

Deno.test("a title may stand before brackets, or on the line above its one URL", async () => {
  const paragraphs = [
    "First (https://a.example/)",
    "Second\nhttps://b.example/\nThird:\nhttps://c.example/",
    "A group\nhttps://d.example/\nhttps://e.example/",
  ];
  const tree = await read(paragraphs.join("\n\n"), "links.txt");
  assert.deepEqual(rowsOf(tree).map(({ title }) => title), ["First", "Second", "Third", "", ""]);
});

Deno.test("a table's row gives its link a title and a note", async () => {
  const table = `| # | Name | Link | Why |
|-|-|-|-|
| 1 | Rye | https://a.example/ | Dense |
| 2 |[Spelt](https://b.example/)|| Nutty |
| 3 | Two | https://c.example/ | https://d.example/ |`;
  assert.deepEqual(entriesOf(await read(table, "links.md")), [
    ["Rye", "https://a.example/", "Dense"],
    ["Spelt", "https://b.example/", "Nutty"],
    ["", "https://c.example/", ""],
    ["", "https://d.example/", ""],
  ]);
});

Deno.test("links are not lost to a missing scheme, a comma or a rule of tildes", async () => {
  const text = "Rye: www.a.example/rye.\nme@www.mail.example\n~~~~~\n[B](www.b.example)\n" +
    "https://c.example/,https://d.example/?at=1,2\n\n[E]: www.e.example";
  assert.deepEqual(entriesOf(await read(text, "links.txt")), [
    ["Rye", "https://www.a.example/rye", ""],
    ["B", "https://www.b.example", ""],
    ["", "https://c.example/", ""],
    ["", "https://d.example/?at=1,2", ""],
    ["E", "https://www.e.example", ""],
  ]);
});

Deno.test("a definition counts once, used or not, unless it is an image's", async () => {
  const text = `[Used][a] ![badge][b] and a note[^1]

[a]: https://a.example/
[b]: https://badge.example/b.svg
[^1]: https://c.example/
[Never used]: <https://d.example/> "Hover"
[a]: https://e.example/
[local]: ../notes.md`;
  assert.deepEqual(entriesOf(await read(text, "links.md")), [
    ["Used", "https://a.example/", ""],
    ["", "https://c.example/", ""],
    ["Never used", "https://d.example/", ""],
    ["a", "https://e.example/", ""],
  ]);
});

Deno.test("a code fence that is never closed is reported, since it hides the links below", async () => {
  const text = "https://a.example/\n```\nhttps://code.example/\n```\n```\n\nhttps://b.example/";
  for (const end of ["", "\n"]) {
    const tree = await read(text + end, "links.md");
    assert.deepEqual(urlsOf(tree), ["https://a.example/"]);
    assert.deepEqual(tree.skipped.map(({ position }) => position), ["line 5"]);
  }
});

Deno.test("headings nest as folders, and those without links are left out", async () => {
  const tree = await read(
    "---\ntags: notes\n---\nhttps://top.example/\n\n---\n# A\n## Prose\ntext\n### B\nhttps://b.example/\n---\n" +
      "## C\nhttps://c.example/\n\nD\n===\nhttps://d.example/\n# Empty\n",
    "notes.markdown",
  );
  assert.deepEqual(rowsOf(tree).map(({ folder }) => folder), [[], ["A", "Prose", "B"], ["A", "C"], [
    "D",
  ]]);
  assert.equal(tree.items.length, 3);
});

Deno.test("a list is not mistaken for JSON, HTML or a table", async () => {
  const starts = [
    '["Quoted"](https://a.example/)',
    "<ul><li><a href='https://a.example/'>A</a></ul>",
    "url\nhttps://a.example/",
    "Title, link, more\nhttps://a.example/",
  ];
  for (const start of starts) {
    const tree = await read(`${start}\n\n[B](https://b.example/)`, "links.md");
    assert.deepEqual(urlsOf(tree), ["https://a.example/", "https://b.example/"], start);
  }
});
