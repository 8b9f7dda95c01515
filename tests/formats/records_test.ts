import assert from "node:assert/strict";
import {
  BREAD,
  csv,
  databaseBytes,
  HISTORY_URL,
  HTML,
  KNOTS,
  netscape,
  ROWS,
  TIDES,
  zip,
} from "./fixtures.ts";
import { OMNIVORE, workbook } from "./service_fixtures.ts";
import { read, refused, rowsOf, urlsOf } from "./support.ts";

const titlesOf = (tree) => rowsOf(tree).map(({ title }) => title);

Deno.test("columns are known by their names in the main languages", async () => {
  const headers = [
    "Titel,Adresse,Ordner,Schlagwörter,Notizen",
    "Titre,Lien,Dossier,Mots clés,Commentaire",
    "Título,Enlace,Carpeta,Etiquetas,Notas",
    "Название,Ссылка,Папка,Теги,Заметка",
    "タイトル,リンク,フォルダ,タグ,メモ",
    "제목,주소,폴더,태그,메모",
    "標題,網址,資料夾,標籤,備註",
  ];
  for (const header of headers) {
    const tree = await read(`${header}\nRye,${BREAD.url},Kitchen,food,Feed it\n`, "a.csv");
    const row = {
      title: "Rye",
      url: BREAD.url,
      folder: ["Kitchen"],
      tags: ["food"],
      note: "Feed it",
    };
    assert.deepEqual([rowsOf(tree), tree.warnings], [[row], []], header);
  }
});

Deno.test("without a named title or URL the likeliest column is taken, and that is said", async () => {
  const rows = ROWS.map(({ title, url }, at) => [`A-${at}`, "yes", title, url]);
  const tree = await read(csv([["Code", "Seen", "Resource", "Where"], ...rows]), "a.csv");
  assert.deepEqual(titlesOf(tree), ROWS.map(({ title }) => title));
  assert.match(tree.warnings[0], /"Where" was taken.*--column url=NAME/);
  assert.match(tree.warnings[1], /"Resource" was taken.*--column title=NAME/);
  assert.deepEqual(tree.columns.ignored, ["Code", "Seen"]);
});

Deno.test("records are found by ID, in lists that are named for folders, and as bare URLs", async () => {
  const link = ({ title, url }) => ({ title, url });
  const places = async (value) =>
    rowsOf(await read(value)).map(({ url, folder }) => [url, ...folder]);
  assert.deepEqual(await places({ list: { 7: link(TIDES), 9: link(KNOTS) } }), [[TIDES.url], [
    KNOTS.url,
  ]]);
  assert.deepEqual(await places({ Boats: [link(TIDES)], "Password tools": [link(BREAD)] }), [
    [TIDES.url, "Boats"],
    [BREAD.url, "Password tools"],
  ]);
  assert.deepEqual(await places([TIDES.url, KNOTS.url]), [[TIDES.url], [KNOTS.url]]);
});

Deno.test("a record without a URL, an unknown field and an unreadable date are all named", async () => {
  const tree = await read([
    { url: TIDES.url, title: "a", stars: 5, created: "last spring" },
    { url: "/relative", title: "b" },
    { title: "c" },
  ]);
  assert.deepEqual(tree.skipped.map(({ position }) => position), ["[1]", "[2]"]);
  assert.deepEqual(tree.columns.ignored, ["stars"]);
  assert.match(tree.warnings[0], /"last spring" \(\[0\]\)/);
});

const page = { url: HISTORY_URL, title: "Seen" };
const NO_BOOKMARKS = {
  "an extension's history": [{ ...page, visitCount: 3, lastVisitTime: 1e12 }],
  "Takeout's history": { "Browser History": [{ ...page, time_usec: 1e15 }] },
  "Safari's history": { metadata: { data_type: "history" }, history: [page] },
  "a browser's session": { windows: [{ tabs: [{ entries: [{ ...page, docshellUUID: "1" }] }] }] },
  "logins": [{ ...page, username: "ada", password: "hunter2" }],
  "logins with a nested password": [{ ...page, login: { password: "hunter2" } }],
  "logins with lists of URLs": {
    items: [{ name: "Bank", login: { password: "hunter2", uris: [{ uri: HISTORY_URL }] } }],
  },
  "logins with lists of fields": {
    items: [{ details: { loginFields: [{ value: "hunter2" }] }, overview: { urls: [page] } }],
  },
  "npm's lock file": {
    lockfileVersion: 3,
    packages: { "node_modules/a": { resolved: HISTORY_URL, funding: [{ url: HISTORY_URL }] } },
  },
  "Composer's lock file": {
    packages: [{ name: "a/b", version: "1.0", homepage: HISTORY_URL, keywords: ["c"] }],
  },
  "servers' settings": { servers: { a: { url: HISTORY_URL }, b: { url: HISTORY_URL } } },
  "an editor's settings": { theme: "dark", schemas: [{ name: "a", url: HISTORY_URL }] },
  "hooks with keys": [{ name: "a", url: HISTORY_URL, token: "hunter2" }],
  "an API's links": { id: 1, total: 2, related: [{ rel: "self", href: HISTORY_URL }] },
  "a log": `${JSON.stringify({ ...page, method: "GET" })}\n`.repeat(2),
  "Chromium's history": databaseBytes(
    `CREATE TABLE urls (url, title, visit_count); INSERT INTO urls VALUES ('${HISTORY_URL}', 'Seen', 1)`,
  ),
  "a workbook of logins": zip(workbook({ A: [["url", "Password"], [HISTORY_URL, "hunter2"]] })),
};

Deno.test("history, passwords, lock files and settings are refused, and nothing of them is quoted", async (t) => {
  for (const [kind, content] of Object.entries(NO_BOOKMARKS)) {
    await t.step(kind, async () => {
      await refused(read(content), /^(?!.*(?:hunter2|visited\.example)).*(?:not read|no known)/s);
      const tree = await read(zip({ "bookmarks.html": HTML, other: content }));
      assert.deepEqual([rowsOf(tree), tree.skipped.map(({ position }) => position)], [ROWS, [
        "other",
      ]]);
    });
  }
});

Deno.test("of a Takeout, only the bookmarks and saved lists are read", async () => {
  const tree = await read(zip({
    "Takeout/archive_browser.html": '<html><ul><li><a href="https://help.example/">Help</a></ul>',
    "Takeout/Chrome/Bookmarks.html": netscape(`<DT><A HREF="${TIDES.url}">a</A>`),
    "Takeout/Chrome/History.json": { "Browser History": [page] },
    "Takeout/Saved/Places.csv": `Title,Note,URL\nb,,${BREAD.url}\n`,
    "Takeout/YouTube/subscriptions.csv": `Channel Id,Channel Url\n1,${HISTORY_URL}\n`,
  }));
  assert.deepEqual([urlsOf(tree), tree.skipped.length], [[TIDES.url, BREAD.url], 3]);
});

Deno.test("the links in Omnivore's pages never pass for its bookmarks", async () => {
  const tree = await read(zip({ ...OMNIVORE, "content/stray.html": HTML }));
  assert.deepEqual(urlsOf(tree), ROWS.map(({ url }) => url));
  assert.deepEqual(tree.skipped.map(({ position }) => position).sort(), [
    "content/stray.html",
    "highlights/page-0.md",
  ]);
});

Deno.test("several sheets are folders, and one without links is named", async () => {
  const tree = await read(zip(workbook({
    Boats: [["Name", "Link"], ["Tides", { text: "open", link: TIDES.url }]],
    Costs: [["Rope", 12]],
    Kitchen: [["url"], [BREAD.url]],
  })));
  assert.deepEqual(rowsOf(tree), [
    { title: "Tides", url: TIDES.url, folder: ["Boats"] },
    { title: "", url: BREAD.url, folder: ["Kitchen"] },
  ]);
  assert.deepEqual(tree.skipped.map(({ position }) => position), ["Costs"]);
});

Deno.test("XBEL that is cut short, or lists recently used files, is refused", async () => {
  const entry = `<xbel><bookmark href="${BREAD.url}">`;
  await refused(read(entry), /ends before/);
  await refused(read(`${entry}<bookmark:applications/></bookmark></xbel>`), /recently used/);
});

Deno.test("a broken quote in an HREF costs neither that bookmark nor the next", async () => {
  for (const href of ['"URL', 'URL"', '"URL""']) {
    const broken = `<DT><A HREF=${href.replace("URL", KNOTS.url)} ADD_DATE="1700000000">a</A>`;
    const tree = await read(netscape(`${broken}\n<DT><A HREF="${BREAD.url}">b</A>`));
    assert.deepEqual([urlsOf(tree), titlesOf(tree)], [[KNOTS.url, BREAD.url], ["a", "b"]], href);
  }
});

Deno.test("#tags beside a Markdown link are its tags, and C# and #12 are none", async () => {
  const { url } = BREAD;
  const tree = await read(
    `- [a](${url}) #food #slow-rise\n- #面包 [b](${url}) - for C# and issue #12\n` +
      `- [c](${url})\n  #below\n- [d](${url}) - a #rye loaf\n- [e](${url}#top)\n- [f](notes/f.md)\n`,
    "links.md",
  );
  assert.deepEqual(rowsOf(tree).map(({ title, tags, note }) => [title, tags, note]), [
    ["a", ["food", "slow-rise"], undefined],
    ["b", ["面包"], "for C# and issue #12"],
    ["c", ["below"], undefined],
    ["d", ["rye"], "a #rye loaf"],
    ["e", undefined, undefined],
  ]);
  assert.deepEqual(tree.skipped, [
    { position: "line 7", reason: "Its link notes/f.md is relative, not a full URL." },
  ]);
});

Deno.test("a warning about one of many files names it, and there are not too many", async () => {
  const clips = Array.from(
    { length: 25 },
    (_, at) => [`${at + 10}.md`, `---\nurl: ${BREAD.url}\ncreated: once\n---\n`],
  );
  const { warnings } = await read(zip(Object.fromEntries(clips)));
  assert.match(warnings[0], /^10\.md: .*"once"/);
  assert.deepEqual(warnings.slice(20), ["And 5 more warnings."]);
});
