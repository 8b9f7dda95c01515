import assert from "node:assert/strict";
import { BREAD, csv, FILES, HTML, netscape, RAINDROP, ROWS } from "./fixtures.ts";
import { SERVICE_FILES } from "./service_fixtures.ts";
import { bytesOf, read, refused, rowsOf } from "./support.ts";

const utf16 = (text) => new Uint8Array(Buffer.from(text, "utf16le"));

/** Encodes by running the decoder backwards over every one- and two-byte sequence needed. */
function legacy(text, charset) {
  const decoder = new TextDecoder(charset);
  const codes = new Map();
  for (let code = 0xffff; code >= 0; code--) {
    const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
    if (code > 0xff && charset.startsWith("windows")) continue;
    codes.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  return Uint8Array.from([...text].flatMap((character) => codes.get(character)));
}

const WAYS_TO_SAVE = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "CR": (text) => text.replaceAll("\n", "\r"),
  "UTF-16LE": (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "UTF-16BE": (text) => new Uint8Array(Buffer.from(utf16(`\ufeff${text}`)).swap16()),
  "UTF-16 without a mark": utf16,
  "empty lines around it": (text) => `\n\n${text}\n\n`,
  "no final line end": (text) => text.trimEnd(),
};

const TEXT_FILES = [...FILES, ...SERVICE_FILES].filter(({ content }) =>
  typeof content === "string"
);

Deno.test("every text format gives the same bookmarks however it was saved", async () => {
  for (const { name, content, rows } of TEXT_FILES) {
    for (const [way, save] of Object.entries(WAYS_TO_SAVE)) {
      const tree = await read(save(content), name);
      assert.deepEqual(
        [rowsOf(tree), tree.skipped, tree.warnings],
        [rows, [], []],
        `${name}, ${way}`,
      );
    }
  }
});

Deno.test("an export pasted with its code fence is read", async () => {
  for (
    const { name, content, rows } of TEXT_FILES.filter(({ name }) => !/\.(md|txt)$/.test(name))
  ) {
    assert.deepEqual(rowsOf(await read(`\`\`\`text\n${content}\n\`\`\`\n`, name)), rows, name);
  }
});

Deno.test("windows-1252 is read with a warning, also under a stale UTF-8 declaration", async () => {
  for (const { name, content, rows } of TEXT_FILES) {
    const tree = await read(legacy(content, "windows-1252"), name);
    assert.deepEqual(rowsOf(tree), rows, name);
    assert.match(tree.warnings.join(), /read as windows-1252/);
  }
});

Deno.test("a declared charset is honoured", async () => {
  const titles = { gb2312: "全文检索", Shift_JIS: "しおり一覧", "windows-1251": "Закладки" };
  for (const [charset, title] of Object.entries(titles)) {
    const html = netscape(`<DT><A HREF="${BREAD.url}">${title}</A>`).replace("UTF-8", charset);
    const tree = await read(legacy(html, charset));
    assert.deepEqual([tree.items[0].title, tree.warnings], [title, []]);
  }
});

Deno.test("UTF-8 under a stale declaration of another charset is still UTF-8", async () => {
  assert.deepEqual(rowsOf(await read(HTML.replace("UTF-8", "windows-1252"))), ROWS);
});

Deno.test("whatever goes wrong with a table in a legacy encoding, that is named", async () => {
  const tables = {
    gbk: ["标题", "网址", "全文检索"],
    "windows-1251": ["Имя", "Ссылка", "Закладки"],
  };
  for (const [charset, [titleColumn, urlColumn, title]] of Object.entries(tables)) {
    const table = (text) => read(legacy(text, charset), "links.csv");
    const { warnings } = await table(`title,url\n${title},${BREAD.url}`);
    assert.match(warnings[0], /not UTF-8.*GBK and windows-1251.*save it as UTF-8/);
    await refused(table(`${titleColumn},${urlColumn}\n${title},${BREAD.url}`), /not UTF-8/);
    await refused(table(`title,url\n${title},`), /no bookmarks.*not UTF-8/);
  }
});

Deno.test("one broken character spoils only itself", async () => {
  const bytes = bytesOf(HTML.replace("marins", "marin~"));
  bytes[bytes.indexOf("~".charCodeAt(0))] = 0xe4;
  const tree = await read(bytes);
  assert.deepEqual(rowsOf(tree).map(({ title }) => title), [
    ROWS[0].title,
    "Nœuds marin\ufffd",
    BREAD.title,
  ]);
  assert.match(tree.warnings[0], /bytes that are not UTF-8/);
});

Deno.test("UTF-32, and JSON with a comment, are refused by name", async () => {
  await refused(read(new Uint8Array([0xff, 0xfe, 0, 0, 0x75, 0, 0, 0])), /UTF-32/);
  await refused(read('// mine\n[{"href": "https://a.example/"}]'), /line 1.*comment/);
});

Deno.test("a table gives the same bookmarks as a spreadsheet or a person would save it", async () => {
  const [header, ...body] = RAINDROP;
  const tables = {
    "semicolons": csv(RAINDROP, ";"),
    "tabs": csv(RAINDROP, "\t"),
    "a sep= line": `sep=;\n${csv(RAINDROP, ";")}`,
    "spaces after commas": csv(RAINDROP, ", "),
    "capitals": csv([header.map((name) => ` ${name.toUpperCase()} `), ...body]),
    "title rows": csv([["My links", "link"], ['Exported "today"'], [], ...RAINDROP]),
    "empty rows": csv(RAINDROP.flatMap((row) => [row, [], header.map(() => "")])),
    "other column order": csv(RAINDROP.map((row) => row.toReversed())),
    "empty columns": csv(RAINDROP.map((row) => ["", ...row, ""])),
    "short rows": csv([header, ...body.map((row) => row.slice(0, 8))]),
  };
  for (const [way, table] of Object.entries(tables)) {
    const tree = await read(table);
    assert.deepEqual([rowsOf(tree), tree.skipped, tree.warnings], [ROWS, [], []], way);
  }
});

Deno.test("HTML gives the same bookmarks in any letter case, quoting and layout", async () => {
  const inTags = (change) => HTML.replace(/<[^<>]+>/g, change);
  const pages = {
    "lower case": inTags((tag) => tag.replace(/<\/?\w+|\s\w+=/g, (name) => name.toLowerCase())),
    "single quotes": inTags((tag) => tag.replaceAll('"', "'")),
    "an attribute a line": inTags((tag) => tag.replace(/ (?=\w+=")/g, "\n  ")),
    "one line": HTML.replaceAll("\n<", "<"),
    "closed elements": HTML.replace(/<\/A>(?!\n<DD>)/g, "</A></DT>").replace(
      "in red",
      "in red</DD>",
    ),
    "no doctype": HTML.slice(HTML.indexOf("<DL>")),
  };
  for (const [way, page] of Object.entries(pages)) {
    assert.deepEqual(rowsOf(await read(page)), ROWS, way);
  }
});

Deno.test("spaces at line ends, unbreakable spaces and a wrong name change no bookmark", async () => {
  const { url } = BREAD;
  const files = {
    "clip.md": `--- \nsource: ${url} \ntitle: a \ntags: [b, c] \n--- \nText `,
    "links.md": `[a](${url})\u00a0#b\u00a0#c`,
    "list.jsonl": JSON.stringify([{ url, title: "a", tags: ["b", "c"] }], null, 2),
  };
  for (const [name, content] of Object.entries(files)) {
    const rows = rowsOf(await read(content, name));
    assert.deepEqual(rows, [{ title: "a", url, folder: [], tags: ["b", "c"] }], name);
  }
});
