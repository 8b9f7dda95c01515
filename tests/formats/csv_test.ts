import assert from "node:assert/strict";
import { BREAD, csv, RAINDROP } from "./fixtures.ts";
import { itemsOf, read, refused, rowsOf, urlsOf } from "./support.ts";

Deno.test("a bad row is reported by its line, and takes no other row with it", async () => {
  const tree = await read([
    "title,url",
    '"Two\nlines",https://a.example/',
    '"Never closed,https://lost.example/',
    "Plain,https://b.example/",
    '"With ""quotes""",https://c.example/',
    'A 5" disk,https://d.example/',
    "One, two,https://shifted.example/",
    "\n \nNo address,",
    "Typed,www.e.example/page",
    '"Cut off',
  ].join("\n"));
  assert.deepEqual(
    rowsOf(tree).map(({ title }) => title),
    ["Two\nlines", "Plain", 'With "quotes"', 'A 5" disk', "Typed"],
  );
  assert.deepEqual(tree.skipped.map(({ position, reason }) => `${position}: ${reason}`), [
    "line 4: It has a quote that is never closed.",
    "line 8: It has 3 cells, and the header 2. A cell may need quotes.",
    "line 11: Its URL column holds no URL.",
    "line 13: It has a quote that is never closed.",
  ]);
});

Deno.test("a table of one's own is mapped by its column names", async () => {
  const tree = await read(csv([
    ["Name", "Link", "Category", "Labels", "Comments", "Description", "Date added", "Rating"],
    ["A", "file:///a.pdf", "Work/Papers", "x; y|z", "Mine", "Theirs", "2024-01-31", "5"],
  ]));
  assert.equal(tree.format, "csv");
  assert.deepEqual(rowsOf(tree), [{
    title: "A",
    url: "file:///a.pdf",
    folder: ["Work", "Papers"],
    note: "Mine\n\nTheirs",
    tags: ["x", "y", "z"],
    added: "2024-01-31T00:00:00.000Z",
  }]);
  assert.equal((await read("URL\nhttps://a.example/\n")).items.length, 1);
});

Deno.test("a URL may have any scheme or none, but prose is no URL", async () => {
  const urls = [
    ...["view-source:https://a.example/", "spotify:track:1", "javascript:alert('a b')"],
    ...["file:///my papers/a.pdf", "com.example.app://open"],
  ];
  const typed = ["192.168.1.1/admin", "b.example:8080/x", "www.c.example"];
  const tree = await read(
    csv([["Page URL"], ...[...urls, ...typed, "Note: see above"].map((url) => [url])]),
  );
  assert.deepEqual(urlsOf(tree), [...urls, ...typed.map((address) => `https://${address}`)]);
  assert.deepEqual(tree.skipped.map(({ position }) => position), ["line 10"]);
});

Deno.test("tags may be a list in JSON or as Python prints it", async () => {
  const cells = ['["a", "b, c"]', "['a', 'b, c']", "[draft], a"];
  const tree = await read(csv([["url", "tags"], ...cells.map((tags) => [BREAD.url, tags])]));
  assert.deepEqual(rowsOf(tree).map(({ tags }) => tags), [
    ["a", "b, c"],
    ["a", "b, c"],
    ["[draft]", "a"],
  ]);
});

Deno.test("a table of logins or of history is refused", async () => {
  await refused(read(`名称,网址,密码,备注\nBank,${BREAD.url},x,PIN`), /looks like saved logins/);
  await refused(read(`title,url,visitCount\nA,${BREAD.url},3`), /looks like browsing history/);
});

Deno.test("Instapaper's states are no folders, and its folders do not nest", async () => {
  const rows = ["Unread", "Starred", "Art/Design"].map((
    name,
  ) => ["https://a.example/", "", "", name]);
  const tree = await read(csv([["URL", "Title", "Selection", "Folder"], ...rows]));
  assert.deepEqual(rowsOf(tree).map(({ folder }) => folder), [[], [], ["Art/Design"]]);
});

Deno.test("Raindrop's IDs are kept, and a row number is not taken for one", async () => {
  const idsOf = async (table) => itemsOf(await read(table)).flatMap(({ id }) => id ?? []);
  assert.deepEqual(await idsOf(csv(RAINDROP)), ["100", "101", "102"]);
  assert.deepEqual(await idsOf("id,url\n1,https://a.example/\n"), []);
});
