import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import MarkdownIt from "markdown-it";
import { csvLine } from "../../src/formats/csv/write.ts";
import { readContent } from "../../src/formats/detect.ts";
import { writeBookmarks } from "../../src/formats/write.ts";

const url = "https://lamps.example/";
const write = (format, items) => writeBookmarks(format, [{ title: "Lamps", items }], new Date());
const read = (name, text) =>
  readContent({ name, origin: name, bytes: new TextEncoder().encode(text) });

Deno.test("no CSV cell starts like a formula, and our reader gives each back", async () => {
  const titles = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "'=1", "''-1", "'plain", "a=1"];
  const items = titles.map((title) => ({
    title,
    children: [{ title, url, note: title, tags: [{ text: title }] }],
  }));
  const { content, warnings } = await write("csv", items);
  assert.deepEqual(parse(content, { bom: true }).flat().filter((c) => /^[=+\-@＝]/.test(c)), []);
  assert.deepEqual([(await read("a.csv", content)).items, warnings], [items, []]);
  assert.equal(csvLine(["\t=1", 'say "hi"', "a;b", ""]), `"'\t=1","say ""hi""","a;b",`);
});

Deno.test("titles, tags and notes stay text in HTML and Markdown", async () => {
  const text = `</A><script>"x"</script> [a](javascript:b) ![i](https://i.example/) &amp;`;
  const bookmark = { title: text, url: `${url}"><b>)`, note: `${text}\n# h`, tags: [{ text }] };
  const items = [{ title: text, children: [bookmark, { title: "run", url: "javascript:run()" }] }];

  const { content: html } = await write("html", items);
  assert.doesNotMatch(html, /<script|<b>/);
  assert.deepEqual((await read("a.html", html)).items, items);

  const { content: markdown, warnings } = await write("md", items);
  const page = new MarkdownIt({ html: true }).render(markdown);
  assert.deepEqual(page.match(/<\w+/g).join(""), "<h1<ul<li<a<blockquote<p<br<li");
  assert.match(warnings.join(), /written as text, not as links: 1 item, "run"/);
});

Deno.test("each format warns of what it cannot hold, and of nothing else", async () => {
  const tags = [{ text: "oil, gas" }, { text: "wick", color: "red" }];
  const bookmark = { title: "Two\nlines", url, tags, addedAt: 1_700_000_000_500 };
  const items = [
    { title: "Shed", note: "Locked", addedAt: 1_700_006_400_000, children: [bookmark] },
    { title: "Shed", children: [{ title: "Old", url: "/relative", addedAt: 500 }] },
    { title: "Spare", children: [] },
  ];
  const inRows = ["Folders' own notes", "Folders' own dates", "Tag colours", "Folders of one name"];
  const expected = {
    html: ["Tag colours", "A comma", "A line break", "Dates were cut", "Dates that", "URLs that"],
    csv: [...inRows, "URLs that", "Empty folders"],
    jsonl: [...inRows, "Empty folders"],
    md: ["Folders' own dates", "Dates were cut to the day", "Tag colours", "URLs other"],
    canvas: ["Dates that"],
  };
  for (const [format, starts] of Object.entries(expected)) {
    const { warnings } = await write(format, items);
    assert.deepEqual(warnings.map((line, at) => line.slice(0, starts[at]?.length)), starts, format);
  }
  assert.match((await write("html", items)).content, /TAGS="oil gas,wick">Two lines</);
});

Deno.test("a broken line of JSON Lines is skipped by its number, and the rest is read", async () => {
  const text = `{"url":"${url}","folder_path":["a/b"]}\r\n\r\n{"url":"ht\n{"url":"${url}2"}`;
  const { format, items, skipped } = await read("a.jsonl", text);
  assert.deepEqual([format, items.map(({ title, url }) => url ?? title)], ["jsonl", [
    "a/b",
    `${url}2`,
  ]]);
  assert.deepEqual(skipped.map(({ position }) => position), ["line 3"]);
});
