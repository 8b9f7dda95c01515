import assert from "node:assert/strict";
import { gzipSync } from "fflate";
import { readBookmarkFile } from "../../src/formats/read.ts";
import { Sandbox } from "../support/sandbox.ts";
import {
  BREAD,
  CHROMIUM,
  csv,
  FILES,
  HTML,
  netscape,
  POCKET,
  RAINDROP,
  ROWS,
  without,
  zip,
} from "./fixtures.ts";
import { bytesOf, itemsOf, read, refused, rowsOf, urlsOf } from "./support.ts";

Deno.test("every format gives its bookmarks with their folders, tags, notes and dates", async () => {
  for (const { format, name, content, rows } of FILES) {
    const tree = await read(content, name);
    assert.deepEqual(rowsOf(tree), rows, name);
    assert.deepEqual([tree.format, tree.skipped, tree.warnings], [format, [], []], name);
  }
});

Deno.test("the content decides the format, not the name", async () => {
  for (const { format, content } of FILES.filter(({ format }) => format !== "markdown")) {
    for (const name of ["download", "notes.md", "links.txt", "wrong.csv"]) {
      assert.equal((await read(content, name)).format, format, `${format} as ${name}`);
    }
  }
});

Deno.test("a file that was cut short is refused, wherever the cut falls", async () => {
  const closed = FILES.filter(({ name }) => !/\.(csv|md)$/.test(name));
  for (const { name, content } of closed) {
    const bytes = bytesOf(content);
    for (const share of [0, 0.3, 0.45, 0.6, 0.75, 0.9]) {
      const part = bytes.subarray(0, Math.floor(bytes.length * share));
      await refused(read(part, name), /half written|not yet written|damaged/);
    }
  }
});

Deno.test("an unknown or empty file is refused with the list of what is read", async () => {
  const files = [
    ["Dear diary, see https://a.example/", /no known bookmark format/],
    [new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0, 1]), /no known bookmark format/],
    ["<html><p>Just a <a href='https://a.example/'>page</a>", /no known bookmark format/],
    [{ name: "a package" }, /JSON, but of no known/],
    [" \n", /is empty/],
    [netscape("<DT><H3>Nothing</H3>"), /holds no bookmarks/],
    ["url,title\nnone,Title\n", /holds no bookmarks. 1 record had to be skipped; line 2/],
  ];
  for (const [content, cause] of files) {
    await refused(read(content), new RegExp(`${cause.source}.*These are read: bookmark HTML`));
  }
});

Deno.test("a file that is one step from an export is refused with that step", async () => {
  const gbkHeader = Uint8Array.of(0xcd, 0xf8, 0xd6, 0xb7, ...bytesOf(`\n${BREAD.url}`));
  const files = [
    ["links.xlsx", zip({ "xl/workbook.xml": "<workbook/>" }), /no sheet with a header row/],
    ["links.ods", zip({ "content.xml": "<document/>" }), /is a spreadsheet.*as CSV/],
    ["links.docx", zip({ "word/document.xml": "<document/>" }), /Save it as plain text/],
    ["export.csv.gz", gzipSync(bytesOf(csv(POCKET))), /Unpack it, and sync the file inside.$/],
    [
      "links.csv",
      `${BREAD.url},ada@mail.example,hunter2`,
      /no header row that names a url column.*tags.$/,
    ],
    ["export.canvas", { nodes: [], edges: [] }, /only the layout.*Sync the folder/],
    ["links.csv", gbkHeader, /no header row.*It is not UTF-8/],
  ];
  for (const [name, content, step] of files) await refused(read(content, name), step);
});

Deno.test("a missing path, a folder and a device are refused before any reading", async () => {
  await using box = new Sandbox();
  await refused(readBookmarkFile(box.path("absent.html")), /does not exist/);
  await refused(readBookmarkFile(box.root), /not a regular file/);
  if (Deno.build.os !== "windows") await refused(readBookmarkFile("/dev/zero"), /not a regular/);
});

Deno.test("a file of secrets is not read, even through a link named .txt", async () => {
  await using box = new Sandbox();
  const secrets = box.write(".env", "url:\nDATABASE=https://admin:hunter2@db.example/\n");
  Deno.symlinkSync(secrets, box.path("links.txt"));
  await refused(
    readBookmarkFile(box.path("links.txt")),
    /^(?!.*hunter2).*no known bookmark format/,
  );
  const logins =
    "name,url,username,password,note\nBank,https://bank.example/,me,hunter2,PIN 1234\n";
  await refused(read(logins, "logins.txt"), /^(?!.*hunter2).*password column/);
});

Deno.test("a record that is no bookmark is reported with its place, and the rest go in", async () => {
  const damaged = structuredClone(CHROMIUM);
  damaged.roots.other.children.unshift(null, { type: "url", name: "No URL" });
  damaged.roots.other.children.push({ type: "folder", name: "Odd", children: "none" });
  const tree = await read(damaged);
  assert.deepEqual(urlsOf(tree), ROWS.map(({ url }) => url));
  assert.deepEqual(tree.skipped, [
    { position: "roots.other.children[0]", reason: "It is not a record." },
    { position: "roots.other.children[1]", reason: "It has no URL." },
    { position: "roots.other.children[3].children", reason: "It is not a list." },
  ]);
});

Deno.test("a repeated ID is given once, and both bookmarks are kept", async () => {
  const twice = structuredClone(CHROMIUM);
  twice.roots.other.children.push(twice.roots.other.children[0]);
  const copies = itemsOf(await read(twice)).filter(({ url }) => url === BREAD.url);
  assert.deepEqual(copies.map(({ id }) => id), ["bread", undefined]);
});

Deno.test("the CSV parts in a ZIP make one tree, and other members are reported", async () => {
  const [header, tides, knots, bread] = RAINDROP;
  const tree = await read(zip({
    "export/part_1.csv": csv([header, knots, bread, ["1", "No URL"]]),
    "export/part_0.csv": csv([header, tides]),
    "export/annotations.json": [{ url: BREAD.url, highlights: [] }],
    "export/passwords.csv": "Title,URL,Password\nBank,https://bank.example/,hunter2\n",
    "__MACOSX/export/._part_0.csv": "junk",
  }));
  assert.deepEqual(rowsOf(tree), ROWS);
  assert.deepEqual(tree.items.map(({ title }) => title), ["Sailing", "Kitchen"]);
  assert.deepEqual(
    tree.skipped.map(({ position }) => position),
    ["export/annotations.json", "export/part_1.csv: line 4", "export/passwords.csv"],
  );
  assert.match(tree.skipped[0].reason, /seems to be no list of bookmarks/);
});

Deno.test("a ZIP may mix formats and repeat a file, and IDs stay unique", async () => {
  const tree = await read(zip({ a: CHROMIUM, b: CHROMIUM, c: csv(POCKET), d: zip({ e: HTML }) }));
  const ids = itemsOf(tree).flatMap(({ id }) => id ?? []);
  assert.equal(tree.format, "zip");
  assert.equal(rowsOf(tree).length, 9);
  assert.deepEqual(rowsOf(tree).slice(-3), without("folder", "note"));
  assert.equal(new Set(ids).size, ids.length);
  assert.deepEqual(tree.skipped.map(({ position }) => position), ["d"]);
});
